import math
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.metrics import roc_auc_score

from patrec import plot, true_error
from patrec.estimators.registry import catalogue
from patrec.lab.results import validation
from patrec.lab.scenario.codec import Settings
from patrec.lab.scenario.examples import example
from patrec.lab.scenario.methods import RuleSpec, StepSpec
from patrec.lab.scenario.scenario import Painting
from patrec.lab.scene.marks import Handle, Path
from patrec.numerals import percent
from tests.scenarios import varied

GAP = math.sqrt(8)  # The Mahalanobis distance between the means of Example 1.3.2.


@pytest.fixture
def start(drive):
    return lambda name, **rest: drive(varied(example(name), view="roc", **rest))


def point(lab):
    (handle,) = lab.marks(Handle)
    return handle.x, handle.y


def rates(ratio):
    cut = GAP / 2 + math.log(ratio) / GAP
    return norm.sf(cut), norm.sf(cut - GAP)


def test_the_areas_are_the_closed_form_and_scikit_learns(start):
    lab = start("bayes")
    row, test = lab.table("ROC")["Bayes"], lab.results.data.test
    assert row["True AUC"].text == f"{norm.cdf(2):.4f}"
    assert row["Test AUC"].text == f"{roc_auc_score(test.y, test.X.sum(axis=1)):.4f}"


def test_the_operating_point_follows_the_priors_the_loss_and_the_typed_threshold(start):
    lab = start("bayes")
    assert point(lab) == pytest.approx(rates(1))
    assert point(lab.use("Prior of class 1", "1/6")) == pytest.approx(rates(0.2))
    assert point(lab.use("Loss", "1 4; 2 0")) == pytest.approx(rates(0.2 * 3 / 2))
    assert lab.control("Likelihood-ratio threshold").text == "0.3"
    assert point(lab.use("Likelihood-ratio threshold", "4")) == pytest.approx(rates(4))


def test_the_point_is_what_the_rule_really_does(start):
    row = start("loss").table("ROC")["Bayes"]
    assert row["False alarms"].text == f"{norm.sf(0.153426, 0, 0.5**0.5):.1%}"
    assert row["Detections"].text == f"{norm.sf(0.153426, 1, 0.5**0.5):.1%}"


def test_dragging_the_point_sets_the_loss_that_puts_it_there(start):
    lab = start("bayes").drag("operating", *rates(0.1))
    assert lab.scenario.source.loss[0][1] == pytest.approx(0.1, rel=0.01)
    assert point(lab) == pytest.approx(rates(0.1), abs=1e-3)


def test_the_line_of_equal_risk_touches_the_bayes_curve_from_above(start):
    lab = start("criteria", loss=((0, 5), (1, 0)))
    paths = {path.label: path.xy for path in lab.marks(Path)}
    risk = np.array([0.3 * 5, -0.7])
    one_end, other = paths["equal risk"] @ risk
    assert one_end == pytest.approx(other)
    assert (paths["Bayes, true"] @ risk).min() == pytest.approx(one_end, abs=1e-3)


def test_a_rule_without_posteriors_stays_put_and_has_no_handle(start):
    lab = start("bayes", rules=(RuleSpec("euclidean", "truth"),), loss=((0, 9), (1, 0)))
    assert lab.table("ROC")["Euclidean (truth)"]["False alarms"].text == "7.9%"
    assert not lab.marks(Handle)


def test_a_ratio_test_follows_the_loss_or_else_has_its_own_option_dragged(start):
    def alone(name, **options):
        rules = (RuleSpec(name, "truth", options=Settings(options)),)
        return start("bayes", rules=rules, loss=((0, 3), (1, 0)))

    assert point(alone("likelihood-ratio")) == pytest.approx(rates(3))
    for lab in (alone("likelihood-ratio", threshold=1.0), alone("neyman-pearson")):
        assert point(lab.drag("operating", *rates(0.1))) == pytest.approx(rates(0.1), abs=1e-3)
        assert lab.scenario.source.loss == ((0, 3), (1, 0))


@pytest.mark.parametrize(("steps", "cost"), [((), 0), ((), 3), ((StepSpec("standard"),), 0.3)])
def test_each_operating_point_has_the_rates_of_the_rule_that_is_tested(drive, steps, cost):
    X, y = example("criteria").source.problem.sample(300)
    rows = [f"{a},{b},{'ab'[k]}" for (a, b), k in zip(X.tolist(), y, strict=True)]
    files = [
        ("train.csv", "\n".join(rows[::2]).encode()),
        ("test.csv", "\n".join(rows[1::2]).encode()),
    ]
    names = [
        name for name, kind in catalogue().items() if kind.can_fit and name != "exponential-bayes"
    ]
    for opened in (files, files[:1]):
        lab = drive().use("Open data", files=opened).use("Loss", f"0 {cost}; 1 0")
        lab.scenario = replace(
            lab.scenario, view="roc", steps=steps, rules=(*map(RuleSpec, names),)
        )
        shown = lab.table("ROC")
        for entry in lab.results.entries:
            counts = validation.validated(lab.results, entry).latest.confusion[:, :2]
            expected = [percent(rate) for rate in counts[:, 1] / counts.sum(axis=1)]
            row = shown[entry.title]
            assert [row["False alarms"].text, row["Detections"].text] == expected, entry.title


def test_dragging_the_point_of_a_vote_sets_a_loss_under_which_the_vote_has_those_rates(start):
    lab = start("criteria", rules=(RuleSpec("knn"),)).drag("operating", 0.1, 0.85)
    confusion = true_error(lab.results.focus.rule.classifier, lab.scenario.source.problem).confusion
    assert point(lab) == pytest.approx(confusion[:, 1], abs=0.01)
    assert point(lab) == pytest.approx((0.1, 0.85), abs=0.06)


def test_a_loss_that_rewards_mistakes_is_explained(start):
    assert "costs less than the right decision" in start("bayes", loss=((1, 0), (0, 1))).notes()


def test_a_test_file_gives_the_counted_curve(drive):
    files = [
        ("train.csv", b"x,class\n0,a\n1,a\n3,b\n4,b\n"),
        ("test.csv", b"x,class\n1,a\n2,a\n2,b\n3,b\n"),
    ]
    lab = drive().use("Open data", files=files).use("View", "roc")
    assert lab.table("ROC")["LDA"]["Test AUC"].text == "0.8750"
    assert point(lab.drag("operating", 0.5, 1)) == (0.5, 1)


@pytest.mark.parametrize("method", ["k-fold", "hold-out", "leave-one-out"])
def test_one_neighbour_on_a_table_of_noise_is_no_better_than_guessing(drive, method):
    X = np.random.default_rng(0).normal(size=(400, 2))
    table = "\n".join(f"{a},{b},{'ab'[k % 2]}" for k, (a, b) in enumerate(X.tolist())).encode()
    lab = drive().use("Open data", files=[("t.csv", table)]).use("Method of testing", method)
    lab.use("k-NN", "true").use("k of k-NN", "1").use("View", "roc")
    assert float(lab.table("ROC")["k-NN (k 1)"]["Test AUC"].text) == pytest.approx(0.5, abs=0.1)


def test_matplotlib_draws_a_square_with_every_curve_in_the_legend():
    figure = plot.figure(replace(example("opening"), view="roc"))
    assert figure.axes[0].get_aspect() == 1
    labels = {text.get_text() for text in figure.legends[0].get_texts()}
    assert {"Bayes, true", "LDA, true", "LDA, test points", "equal risk"} <= labels


def test_each_rule_shows_its_own_threshold(start):
    rules = RuleSpec("bayes"), RuleSpec("neyman-pearson", "truth"), RuleSpec("fisher")
    lab = start("bayes", rules=rules, focus=1)
    own = math.exp(GAP * (norm.isf(0.05) - GAP / 2))
    assert [row["Threshold"].text for row in lab.table("ROC").values()] == [
        "1.00",
        f"{own:.2f}",
        "–",
    ]
    assert "Likelihood-ratio threshold" not in [c.name for c in lab.scene.toolbar]
    assert point(lab.use("False-alarm rate of the operating point", "0.2"))[0] == pytest.approx(0.2)


def test_a_fitted_rules_threshold_has_the_priors_of_its_sample(start):
    painting = Painting(((0, 0), (1, 2), (2, 0), (3, 3), (4, 5)), (0, 0, 0, 1, 1))
    lab = start("bayes", rules=(RuleSpec("lda"),), painting=painting)
    assert lab.control("Likelihood-ratio threshold").text == "1.5"
    assert lab.use("Likelihood-ratio threshold", "3").scenario.source.loss == ((0, 2), (1, 0))
