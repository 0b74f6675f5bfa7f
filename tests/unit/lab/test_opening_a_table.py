"""What becomes of the view, the rules and the steps when a table takes a problem's place."""

from dataclasses import replace

import pytest

from patrec.lab.results import results
from patrec.lab.scenario.codec import Settings
from patrec.lab.scenario.examples import OPENING
from patrec.lab.scenario.methods import RuleSpec, StepSpec

AMBIGUOUS = "colour,u,size\n" + "red,1.5,big\nblue,2.5,big\ngreen,4.5,wee\nred,0.5,wee\n" * 4


def table(features=2, classes=3, cell=lambda k, j: (k * k + 3 * j * k) % 11 - 2.5):
    header = [*(f"f{j}" for j in range(features)), "class"]
    rows = ([*(cell(k, j) for j in range(features)), "abc"[k % classes]] for k in range(30))
    return "".join(",".join(map(str, row)) + "\n" for row in (header, *rows))


def opened(lab, text):
    return lab.use("Open data", files=[("table.csv", text.encode())])


def names(lab):
    return [spec.name for spec in lab.scenario.rules]


@pytest.mark.parametrize(
    ("start", "text", "view"),
    [
        ("map", table(), "map"),
        ("map", table(features=1), "densities"),
        ("map", table(cell=lambda k, j: k >> j + 1 & 1), "patterns"),
        ("roc", table(classes=2), "roc"),
        ("roc", table(classes=3), "map"),
        ("sums", table(), "map"),
    ],
    ids=["map", "one feature", "bits", "tab suits", "tab does not suit", "sums"],
)
def test_a_table_that_is_understood_opens_on_a_picture_of_it(drive, start, text, view):
    assert opened(drive(replace(OPENING, view=start)), text).scene.view == view


def test_the_label_and_ignored_columns_are_named_beside_the_picture(drive):
    lab = opened(drive(), table(3, cell=lambda k, j: k * k % (7 + j) + 0.5 if j else f"n{k}"))
    assert "3 classes in “class”. The Table tab says why it ignores 1 column." in lab.notes()


def test_rules_that_refuse_the_table_are_unticked_and_the_others_kept_as_they_are(drive):
    tuned = RuleSpec("knn", options=Settings({"k": 7}))
    kept = RuleSpec("bayes"), tuned, RuleSpec("qda", "truth")
    start = replace(OPENING, rules=(RuleSpec("fisher"), *kept, RuleSpec("exponential-bayes")))
    lab = opened(drive(replace(start, focus=2)), table())
    assert lab.scenario.rules == kept
    assert lab.results.focus.spec == tuned


@pytest.mark.parametrize(("features", "rule"), [(2, "linear"), (3, "lda")])
def test_a_line_of_ones_own_stays_if_it_fits_the_features(drive, features, rule):
    line = RuleSpec("linear", options=Settings({"V": (1.0, 2.0)}))
    assert names(opened(drive(replace(OPENING, rules=(line,))), table(features, 2))) == [rule]


@pytest.mark.parametrize("example", ["bayes", "exponential"])
def test_a_table_gets_lda_if_nothing_else_is_left(drive, example):
    lab = opened(drive(example), table())
    assert names(lab) == ["bayes", "lda"]
    assert lab.results.focus.title == "LDA"


def test_no_rule_is_blamed_for_a_step_that_refuses(drive):
    steps, rules = (StepSpec("pca"),), (RuleSpec("qda"), RuleSpec("knn"))
    lab = opened(drive(replace(OPENING, steps=steps, rules=rules)), table(cell=lambda k, j: 1.5))
    assert all("Every feature is constant" in entry.refusal for entry in lab.results.entries)
    assert (lab.scenario.steps, lab.scenario.rules) == (steps, rules)


def test_rules_are_suited_when_a_doubt_is_settled_and_not_at_each_change_of_label(drive):
    lab = opened(drive(replace(OPENING, rules=(RuleSpec("fisher"), RuleSpec("lda")))), AMBIGUOUS)
    doubtful = lab.scenario
    assert names(lab.use("Label", "0")) == ["lda"]
    assert lab.scene.view == "table"
    lab.scenario = doubtful
    assert names(lab.use("Label", "2").use("Label", "0")) == ["fisher", "lda"]


def test_suiting_fits_no_rule_that_the_first_scene_would_not(drive, monkeypatch):
    lab, fitted, train = drive(), [], results.training

    def counting(spec, data, *rest):
        if data.problem is None:
            fitted.append(spec.name)
        return train(spec, data, *rest)

    monkeypatch.setattr(results, "training", counting)
    next(lab.lab.render(opened(lab, table()).scenario))
    assert fitted == ["lda"]


def test_which_rules_are_unticked_does_not_depend_on_how_long_an_edit_waits(drive, monkeypatch):
    monkeypatch.setattr("patrec.lab.lab.PATIENCE_SECONDS", 0)
    assert names(drive().use("Fisher", "true").use("Examples", "iris"))[-1] == "lda"
