import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from patrec.course.files import catalogue
from patrec.course.lesson import load
from patrec.course.publish import course_files
from patrec.errors import PatrecError
from patrec.lab import Lab, dumps, write
from patrec.lab.quiz import marking
from patrec.lab.quiz.expressions import FUNCTIONS, Scope
from patrec.lab.quiz.quantities import QUANTITIES
from patrec.lab.scenario import codec
from patrec.lab.scenario.examples import example
from patrec.lab.scenario.scenario import File, Tables
from patrec.lab.scene.blocks import Action
from tests.scenarios import varied

MANUAL = (Path(__file__).parents[3] / "docs" / "writing-lessons.md").read_text("utf-8")
HEAD = '# Title\n\nSummary.\n\n## Step\n\n```lab\nstart = "bayes"\n```\n\n'  # Ten lines.


@pytest.fixture
def lesson(tmp_path):
    def read(rest, head=HEAD):
        (tmp_path / "one.md").write_text(head + rest, "utf-8")
        return load(tmp_path / "one.md", Lab())

    return read


def second(*lines):
    """A second step, whose first field is on line 13."""
    return "\n".join(["## Next", "```lab", *lines, "```"])


def asking(*lines):
    """A question, whose first field is on line 12."""
    return "\n".join(["```question", *lines, "```"])


def verdict(question, reply="", scenario=None):
    attempt = json.dumps({"key": question.key, "reply": reply}, default=codec.encode)
    return marking.answer(attempt, Lab().results(scenario or example("bayes")))


def test_the_manuals_lesson_builds_with_its_thumbnails(tmp_path, monkeypatch):
    text = re.search(r"`````markdown\n(.*?)`````", MANUAL, re.DOTALL)[1]
    (tmp_path / "01-ripe-fruit.md").write_text(text, "utf-8")
    only = {"ripe-fruit": catalogue([tmp_path])["ripe-fruit"]}
    monkeypatch.setattr("patrec.course.publish.catalogue", lambda folders: only)
    files = course_files([tmp_path], tmp_path / "store")
    (listing,) = json.loads(files["lessons/index.json"])
    assert (listing["title"], listing["added"]) == ("Ripe or not", True)
    assert [len(ids) for ids in listing["steps"]] == [1, 2]
    light, dark = (files[f"lessons/ripe-fruit/{theme}.webp"] for theme in ("light", "dark"))
    assert light[8:12] == dark[8:12] == b"WEBP"
    assert light != dark


def test_the_manual_names_every_quantity():
    assert [n for n in (*QUANTITIES, *FUNCTIONS) if not re.search(f"`{n}[(`]", MANUAL)] == []


def test_a_step_says_only_what_changes(lesson):
    rules = 'rules = ["bayes", {name = "knn", k = 3}]'
    first, then = lesson(second("priors = [1, 3]", "class.2.cov = 2", rules)).steps
    assert first.scenario == example("bayes")
    assert then.scenario.probe == (1.8, 1.8)
    assert [each.prior for each in then.scenario.source.classes] == [0.25, 0.75]
    assert then.scenario.source.classes[1].distribution.mean == (3, 3)
    assert then.scenario.source.classes[1].distribution.cov == ((2, 0), (0, 2))
    assert (then.scenario.focus, then.scenario.rules[1].options["k"]) == (1, 3)


def test_new_classes_begin_afresh_and_a_saved_scenario_can_be_the_start(lesson, tmp_path):
    assert (
        lesson(second("classes = [{p = [0.1]}, {p = [0.6]}]", 'view = "patterns"'))
        .steps[1]
        .scenario.probe
        is None
    )
    (tmp_path / "saved.json").write_text(dumps(example("rings")))
    assert lesson(second('start = "saved.json"')).steps[1].scenario == example("rings")


def test_numbers_come_from_the_steps_scenario_in_text_and_in_tex(lesson):
    text = r"{{joint(1)}} {{before(joint(1))}} $\frac{{{bayes_error()}}}{2}$ costs \$5"
    step = lesson(second("priors = [1, 5]") + "\n" + text).steps[1]
    now, _, earlier, _, formula, rest = step.body[0]["children"]
    assert (now["children"], earlier["children"]) == (["0.0140"], ["0.0420"])  # Exercise 1.3.1
    assert (formula["tex"], rest) == (r"\frac{{5.29\%}}{2}", " costs $5")


def test_markup_and_names_stay_text(lesson):
    named = second(r"class.1.name = '\href{x}{<b>}'")
    body = lesson(named + "\n<script>alert(1)</script> ${{choice(bayes)}}$").steps[1].body
    text, formula = body[0]["children"]
    assert text == "<script>alert(1)</script> "
    assert "\\" not in formula["tex"]


def test_a_file_from_windows_reads_the_same(lesson, tmp_path):
    rest = asking("ask: Two", "  lines", "answer: posterior(1)")
    clean = lesson(rest)
    (tmp_path / "one.md").write_text(HEAD + rest, "utf-8-sig", newline="\r\n")
    assert load(tmp_path / "one.md", Lab()) == clean


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("Fine\nand {{posterior(3)}}", "line 12: There is no class “3”"),
        ("$$a\nb$$ and\n{{nonsense()}}", "line 13: There is no quantity “nonsense”"),
        ("{{true_error(lda)}}", "line 11: The classifier “lda” is not ticked"),
        ("{{density()}}", r"Write it as density\(k, x\)"),
        ("{{density(1, [1])}}", "A point here is 2 numbers"),
        ("{{1 / 0}}", "no finite value"),
        ("{{ln(0)}}", "no finite value"),
        ("{{before(1)}}", "nothing to go back to"),
        ("{{posterior(1)", "has no }}"),
        ("{{probe().real}}", "is not a quantity"),
        ("{{print(1)}}", "no quantity “print”"),
        ("{{choice(bayes) == 'clas 1'}}", "“clas 1” is not one of class 1, class 2"),
        ("{{choice(bayes) != 0}}", "“0” is not one of"),
        ("{{probe() == 1.8}}", "cannot be compared"),
        ("{{9 ** 9 ** 9}}", "is not a quantity"),
        ("{{'a' * 999}}", "not a single number"),
        ("{{" + "-" * 290 + "1}}", "nested too deeply"),
        ("{{" + "1+" * 200 + "1}}", "up to 300 characters"),
        ("A\n[link](javascript:alert(1))", "line 12: A link must begin with"),
        ("<JaVaScRiPt:alert(1)>", "A link must begin with"),
        ("[a][b]\n\n[b]: data:text/html,x", "A link must begin with"),
        ("![a](https://example.org/a.png)", "no images"),
        ("```claims\n1 < 2\nbayes_error() > 0.5\n```", "line 13: The lab does not bear out"),
        ("```lab\nseed = 1\n```", "line 12: A step sets up the lab once"),
        ("```Lab\nseed = 1\n```", "line 12: A step sets up the lab once"),
        ("```questoin\nask: A\n```", "line 11: Begin a question with"),
        (second("seed = 1", "probe = oops"), "line 14: This is not TOML"),
        (
            second("seed = 1", "colour = 1", "test_size = 5"),
            "line 14, colour: .* not a known field",
        ),
        (second("seed = 1", "class.1.cov = [[1, 2], [2, 1]]"), "line 14, class: .*positive def"),
        (second("class.3.mean = [1, 1]"), "line 13, class: There is no class “3”"),
        (second('rules = [{name = "knn", k = 0}]'), "line 13, rules: .*whole number"),
        (second("rules = 3"), "line 13, rules: .*must be a list"),
        (second("classes = []"), "line 13, classes: .*1 to 8 classes"),
        (second("classes = [{name = 'a'}]"), "line 13, classes: A class needs one of"),
        (second("probe = [1, 2, 3]"), "line 13, probe: The probe needs 2 numbers"),
        (second("training_size = 1_000_000_000"), "line 13, training_size"),
        (second("seed = 2020-01-01"), "line 13, seed"),
        (second("probe = [nan, 1]"), "line 13, probe"),
        (second("probe = " + "[" * 5000), "nested too deeply"),
        (second("a." * 40_000 + "a = 1"), "nested too deeply"),
        (second('start = "../one.json"'), "line 13, start: .* lesson's own folder"),
        (second('data = "fish.csv"'), "line 13, data: Open “fish.csv” in the page"),
        (second('view = "patterns"'), "does not suit"),
        ("## More\n" * 30, "up to 30 steps"),
        pytest.param("x" * 100_000, "up to 100 kB", id="long"),
        (asking("ask: A"), "line 12: A question needs ask, and one of"),
        (asking("ask: A", "anser: 1"), "line 13: Begin the line with one of"),
        (asking("ask: A", "answer: probe()"), "line 13, answer: An answer must be one number"),
        (asking("ask: A", "right: B"), "line 13, right: This goes with wrong"),
        (asking("ask: A", "answer: 1", "hint: {{x}}"), "line 14, hint"),
        (asking("ask: A", "until: prior(1) > 0.6"), "line 13, until: Add a change"),
        (asking("ask: A", "until: prior(1) > 0.6", "change: seed = 1"), "does not bear out"),
        (asking("ask: A", "until: prior(1) > 0.1", "change: seed = 1"), "holds already"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named_by_file_line_and_field(lesson, rest, message):
    with pytest.raises(PatrecError, match=f"^one.md.*{message}"):
        lesson(rest)


def test_a_lesson_needs_a_title_a_summary_and_a_lab(lesson):
    with pytest.raises(PatrecError, match="line 1: Begin with"):
        lesson("Just text.", head="")
    with pytest.raises(PatrecError, match="line 5: The first step must give one of"):
        lesson("# T\n\nS\n\n## One\n", head="")


def test_lessons_are_ordered_by_number_and_may_replace_patrecs(tmp_path):
    with pytest.raises(PatrecError, match="must be a folder with"):
        catalogue([tmp_path])
    for name in ("week 10.md", "week 2.md", "README.md", "7-gaussian.md"):
        (tmp_path / name).touch()
    found = catalogue([tmp_path])
    assert list(found)[-2:] == ["week-2", "week-10"]
    assert found["gaussian"].parent == tmp_path
    assert catalogue([tmp_path, tmp_path]) == found
    (tmp_path / "3-intro.md").touch()
    assert list(catalogue([tmp_path]))[-4:] == ["intro", "gaussian", "week-2", "week-10"]
    (tmp_path / "1-week-2.md").touch()
    with pytest.raises(PatrecError, match="are both called “week-2”"):
        catalogue([tmp_path])


def test_a_number_is_marked_however_it_is_typed(lesson):
    (question,) = lesson(asking("ask: A", "answer: bayes_error()")).steps[0].questions
    for reply in ("7.9", "7,86 %", "0.079", " 7.9% "):  # Example 1.3.2: 0.0786496
        assert verdict(question, reply)["right"] is True
    for reply in ("8.5", "0.079%", "790%", "0"):
        assert verdict(question, reply)["right"] is False
    assert verdict(question, "eight")["right"] is None


@pytest.mark.parametrize(
    ("answer", "within", "shown"),
    [
        ("posterior(1)", "0.01", "0.69"),
        ("posterior(1)", "0.00001", "0.68997"),
        ("bayes_error()", "0.001%", "7.865%"),
        ("1234.56", "0.01", "1234.56"),
        ("rows() * 5000", "0", "1500000"),
    ],
)
def test_show_me_gives_enough_digits_to_be_right(lesson, answer, within, shown):
    text = asking("ask: A", f"answer: {answer}", f"within: {within}")
    (question,) = lesson(text).steps[0].questions
    assert question.solution == shown
    assert verdict(question, shown)["right"] is True


def test_the_same_question_in_another_step_is_answered_separately(lesson):
    question = asking("ask: Which class?", "answer: choice(bayes)")
    steps = lesson("\n".join([question, second("probe = [0, 0]"), question])).steps
    assert len({step.questions[0].id for step in steps}) == 2


def test_a_question_keeps_the_id_under_which_browsers_hold_its_answer():
    (question,) = load(catalogue()["bayes-rule"], Lab()).steps[0].questions
    assert question.id == "12277615b7"


def test_dropping_features_reaches_a_goal_and_reshaping_the_classes_or_the_rule_does_not(lesson):
    text = asking("ask: A", "until: true_error(qda) < 0.2", "change: features = 2")
    start = second("features = 12", 'rules = ["qda"]', "training_size = 40", "probe = false")
    step, lab = lesson(f"{start}\n{text}").steps[1], Lab()
    fewer = lab.edit(step.scenario, Action("dimension", "3"))
    apart = lab.edit(step.scenario, Action("class.1.mean", "30" + "\t0" * 11))
    shrunk = lab.edit(step.scenario, Action("rule.0.shrinkage", "1"))
    assert "“Shrinkage” of QDA alone" in verdict(step.questions[0], "", shrunk)["message"]
    assert verdict(step.questions[0], "", fewer)["right"] is True
    assert "the class distributions alone" in verdict(step.questions[0], "", apart)["message"]


def test_a_saved_scenario_brings_its_table_or_the_lesson_is_refused(lesson, tmp_path):
    table, lab = b"length,kind\n1,a\n2,a\n3,a\n7,b\n8,b\n9,b\n", Lab()
    file = File("fish.csv", lab.library.add(table))
    saved = varied(example("bayes"), source=Tables((file,)), rules=(), probe=None, view="table")
    (tmp_path / "fish.json").write_text(write(saved, lab.library), "utf-8")
    assert lesson(second('start = "fish.json"')).tables == [file]
    (tmp_path / "fish.json").write_text(dumps(saved), "utf-8")
    with pytest.raises(PatrecError, match=r"line 13, start: .*“fish\.csv” is missing"):
        lesson(second('start = "fish.json"'))


def test_a_numbered_list_goes_on_after_a_formula(lesson):
    first, _, rest = lesson("1. One\n\n$$x$$\n\n2. Two").steps[0].body
    assert (first.get("start"), rest["start"]) == (None, 2)


def test_a_goal_is_marked_on_the_live_scenario_and_not_by_changing_the_problem(lesson):
    text = asking("ask: A", "until: choice(bayes) == 2", "change: priors = [1, 5]")
    (question,) = lesson(text).steps[0].questions
    start = example("bayes")
    assert verdict(question, scenario=start)["right"] is False
    assert verdict(question, scenario=codec.put(start, ("source", "classes", 1, "prior"), 2.0))[
        "right"
    ]
    moved = codec.put(start, ("source", "classes", 1, "distribution", "mean"), (2.0, 2.0))
    assert "leaves the class distributions alone" in verdict(question, scenario=moved)["message"]
    assert "not ticked" in verdict(question, scenario=replace(start, rules=()))["message"]


@pytest.mark.parametrize(
    ("name", "expression", "expected"),
    [
        ("bayes", "density(1, [1.2, 1.3])", 0.149139),
        ("mahalanobis", "euclidean_distance(2)", 0.565685),
        ("mahalanobis", "mahalanobis_distance(2)", 0.991780),
        ("mahalanobis", "true_error(euclidean)", 0.2520179),
        ("criteria", "V(least_squares, 1)", 0.507301),
        ("criteria", "v0(3)", -8.384446),
        ("loss", "bayes_risk()", 0.161332),
        ("loss", "(rate(bayes, 1, 2) + rate(bayes, 2, 1)) / 2", 0.264860),
        ("bayes", "choice(bayes) == 'class 1' and 2 != choice(bayes)", True),
        ("bayes", "posterior(1, [2.1, 1.9]) * 3 == 0.1 * 15", True),
        ("criteria", "V(least-squares, 1)", 0.507301),
        ("loss", "mean(2) == 1", True),
        ("loss", "auc(bayes)", 0.841345),
        ("loss", "posterior(2, [0.5])", 0.5),
    ],
)
def test_quantities_agree_with_the_worked_examples(name, expression, expected):
    value = Scope(Lab().results(example(name))).value(expression)
    assert value == pytest.approx(expected, abs=2e-6)


def test_a_belief_is_in_the_class_that_is_named_although_the_sample_lacks_another(lesson):
    classes = "classes = [{mean = [0]}, {mean = [5]}, {mean = [10]}]"
    lab = second(
        classes, "priors = [0, 1, 1]", 'rules = ["lda"]', "probe = [5]", 'view = "densities"'
    )
    text = "{{round(belief(lda, 1))}} {{round(belief(lda, 2))}} {{round(belief(lda, 3))}}"
    beliefs = lesson(f"{lab}\n{text}").steps[1].body[0]["children"][::2]
    assert [each["children"] for each in beliefs] == [["0"], ["1"], ["0"]]


@pytest.mark.parametrize(("method", "tested"), [("hold-out", "45"), ("k-fold", "150")])
def test_the_test_rows_of_a_table_are_those_that_its_validation_tests(lesson, method, tested):
    lab = second('data = "iris"', f'validation.method = "{method}"')
    (count,) = lesson(lab + "\n{{test_rows()}}").steps[1].body[0]["children"]
    assert count["children"] == [tested]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "claims") for typed in ("claim", "Cliams", "claims:", "{claims}")),
        *((typed, "lab") for typed in ("labs", "lba", "lap", "lab toml")),
        *((typed, "lab cover") for typed in ("lab-cover", "lab covr", "cover")),
        ("questoin", "question"),
    ],
)
def test_a_mistyped_fence_is_refused_with_the_name_that_was_meant(lesson, typed, meant):
    with pytest.raises(PatrecError, match=f"line 11: .* called “{typed}”.*```{meant} or"):
        lesson(f"```{typed}\nseed = 3\n```")


@pytest.mark.parametrize("language", ["", "text", "matlab", "scilab", "latex", "toml", "plain"])
def test_a_fence_of_code_is_shown_as_it_is(lesson, language):
    (step,) = lesson(f"```{language}\nseed = 3\n```").steps
    assert step.body == [{"tag": "pre", "children": ["seed = 3\n"]}]


def test_names_in_any_script_have_their_own_addresses_and_plain_folders(tmp_path, monkeypatch):
    for name in ("U\u0308bung eins", "Урок 1", "Тема 1", "03 第一課"):
        (tmp_path / f"{name}.md").write_text(f"{HEAD}[Next](?lesson=тема-1)", "utf-8")
    own = {name: path for name, path in catalogue([tmp_path]).items() if path.parent == tmp_path}
    monkeypatch.setattr("patrec.course.publish.catalogue", lambda folders: own)
    monkeypatch.setattr("patrec.course.thumbnails.thumbnails", lambda scenario, lab: {})
    files = course_files([tmp_path], tmp_path / "store")
    index = json.loads(files["lessons/index.json"])
    aliases = {listing["name"]: listing["alias"] for listing in index}
    assert aliases == {"übung-eins": "u-bung-eins", "урок-1": "", "тема-1": "", "第一課": ""}
    assert all(name.isascii() for name in files)
    for listing in index:
        lesson = json.loads(files[f"lessons/{listing['folder']}/lesson.json"])
        assert lesson["name"] == listing["name"]
