import math
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.datasets import load_iris

import patrec as pr
from patrec import plot
from patrec.lab.scenario.examples import example
from patrec.lab.scenario.methods import StepSpec
from patrec.lab.scene.marks import Handle, Path, Points
from patrec.lab.views.projection.angles import TITLES


@pytest.fixture
def start(drive):
    return lambda name: drive(replace(example(name), view="projection"))


def own_error(lab):
    return lab.table("Errors")[lab.results.focus.title]["True"].text


def test_each_methods_optimum_is_the_worked_examples(start):
    rows = start("criteria").table("Directions")
    errors = {name: row["True error"].text for name, row in rows.items() if name != "Your line"}
    assert list(errors.values()) == ["7.51%", "12.87%", "7.86%", "7.49%"]
    assert rows["Fisher"]["Angle"].text == f"{math.degrees(math.atan(0.319767 / 1.26938)):.1f}°"
    assert rows["Fisher"]["Fisher"].text == f"{2 * 1.26938 + 1.5 * 0.319767:.3f}"  # d'V
    assert rows["Prior-weighted"]["Angle"].text == rows["Least squares"]["Angle"].text == "15.4°"


def test_each_criterion_is_drawn_best_at_its_own_methods_angle(start):
    curves = {path.label: path.xy for path in start("criteria").marks(Path, 2) if path.label}
    peaks = [xy[xy[:, 1].argmax(), 0] for xy in curves.values()]
    assert peaks == pytest.approx([14.139, 15.449, 15.449], abs=0.01)


def test_dragging_makes_the_users_rule_and_the_results_give_its_exact_error(start):
    lab = start("bayes").drag("direction", 5, 2).drag("threshold", 2.5, 0)
    assert [spec.name for spec in lab.scenario.rules] == ["bayes", "linear"]
    assert dict(lab.scenario.rules[1].options) == {"V": (1, 0), "v0": -2.5}
    exact = f"{(norm.sf(1.5) + norm.sf(0.5)) / 2:.2%}"
    assert own_error(lab) == lab.table("Directions")["Your line"]["True error"].text == exact
    assert {h.id: h.x for h in lab.marks(Handle, 1)} == {"threshold": 2.5}


def test_feature_steps_leave_the_users_line_in_the_features_shown(drive):
    lab = drive(replace(example("bayes"), view="projection", steps=(StepSpec("standard"),)))
    assert own_error(lab.use("Angle of V", "0")) == f"{norm.sf(1):.2%}"


def test_turning_keeps_the_threshold_as_far_from_the_centre(start):
    lab = start("bayes").use("Angle of V", "0").use("Threshold of your line", "2.5")
    assert lab.drag("angle", 90, 0).scenario.rules[1].options["v0"] == -2.5
    lab.use("Angle of V", "45").use("Set your line to", "threshold")
    assert own_error(lab) == "7.86%"


@pytest.mark.parametrize(("method", "error"), [("fisher", "7.51%"), ("least-error", "7.49%")])
def test_the_users_line_can_be_set_to_a_methods(start, method, error):
    assert own_error(start("criteria").use("Set your line to", method)) == error


def test_the_tip_of_v_is_inside_the_plot_at_every_angle(start):
    lab = start("exponential")
    for angle in (0, 90, 180, -90):
        plot = next(lab.lab.render(lab.drag("angle", angle, 0).scenario)).picture.plots[0]
        tip = plot.marks[-1]
        assert plot.x.low < tip.x < plot.x.high
        assert plot.y.low < tip.y < plot.y.high


def test_the_densities_along_v_are_the_projected_gaussians(start):
    lab = start("criteria").use("Angle of V", "0")
    first, second = (path.xy for path in lab.marks(Path, 1) if len(path.xy) == 160)
    assert first[:, 1] == pytest.approx(0.3 * norm.pdf(first[:, 0], 1, 1), abs=1e-3)
    assert second[:, 1] == pytest.approx(0.7 * norm.pdf(second[:, 0], 3, 0.5**0.5), abs=1e-3)


def test_in_three_dimensions_the_plane_is_named_and_holds_both_distance_rules(start):
    lab = start("mahalanobis")
    assert "Plane of Fisher's V and m₂ − m₁" in lab.scene.picture.plots[0].title
    rows = lab.table("Directions")
    assert rows["Your line"]["True error"].text == "25.20%"
    assert rows["Fisher"]["True error"].text == "20.84%"
    assert own_error(lab.use("Set your line to", "fisher")) == "20.84%"


def test_a_table_in_wild_units_is_judged_on_its_training_rows(drive):
    rows = "".join(
        f"{1e9 + a},{b * 1e-6},{name}\n"
        for name, shift in (("p", 0), ("q", 3))
        for a, b in ((0, shift), (4, shift + 4), (8, shift + 9), (2, shift + 1))
    )
    lab = drive().use("Open data", files=[("t.csv", f"a,b,class\n{rows}".encode())])
    lab.use("View", "projection").use("Set your line to", "fisher")
    assert lab.table("Directions")["Your line"]["Training error"].text == "0.0%"
    assert lab.table("Errors")[lab.results.focus.title]["Training"].text == "0.0%"


def test_matplotlib_draws_the_four_panels():
    axes = plot.figure(replace(example("criteria"), view="projection")).axes
    assert [each.get_xlabel() for each in axes] == ["x₁", "V′x", "Angle of V", "Angle of V"]
    assert np.mean(axes[3].get_xlim()) == 0


def two_irises(drive, test=False):
    X = load_iris().data[50:].tolist()
    rows = [",".join([*map(str, x), "ab"[i // 50]]) for i, x in enumerate(X)]
    files = [("train.csv", "\n".join(rows[:: 1 + test]).encode())]
    files += [("test.csv", "\n".join(rows[1::2]).encode())] * test
    return drive().use("Open data", files=files).use("View", "projection")


@pytest.mark.parametrize("name", ["bernoulli", "exponential", "moons", "criteria"])
@pytest.mark.parametrize("method", ["prior-weighted", "least-error"])
def test_a_line_has_one_true_error_and_it_is_not_below_the_best_possible(start, name, method):
    lab = start(name).use("Set your line to", method)
    rows, best = lab.table("Directions"), lab.table("Errors")["Best possible"]["True"].text
    errors = {name: row["True error"].text for name, row in rows.items()}
    assert errors[TITLES[method]] == errors["Your line"] == own_error(lab)
    shares = {name: float(text.removesuffix("%")) for name, text in errors.items()}
    assert min(shares.values()) == shares["Least error"] >= float(best.removesuffix("%"))


def test_the_best_line_on_binary_features_is_the_bayes_rule(start):
    assert start("bernoulli").table("Directions")["Least error"]["True error"].text == "20.00%"


def test_a_line_set_on_a_tables_rows_has_one_error_and_is_not_tested_on_them(drive):
    lab = two_irises(drive).use("Set your line to", "least-error")
    rows, own = lab.table("Directions"), lab.table("Errors")[lab.results.focus.title]
    assert rows["Least error"]["Training error"].text == own["Training"].text
    assert rows["Your line"]["Training error"].text == own["Training"].text
    assert own["Test"].text == "–"
    assert list(lab.table("Comparison")) == ["1. LDA"]
    assert "no row is left to test it" in lab.notes()
    assert lab.use("View", "roc").table("ROC")[lab.results.focus.title]["Test AUC"].text == "–"


def test_a_test_file_does_test_that_line(drive):
    lab = two_irises(drive, test=True).use("Set your line to", "least-error")
    assert lab.table("Errors")[lab.results.focus.title]["Test"].detail.endswith(" of 50")


@pytest.mark.parametrize("name", ["rings", "same-mean"])
def test_between_equal_means_no_criterion_has_a_best_angle(start, name):
    lab = start(name)
    assert list(lab.table("Directions")) == ["Your line", "Least error"]
    assert lab.table("Directions")["Your line"]["Fisher"].text == "0"
    assert not lab.marks(Points, 2)
    assert all(np.ptp(path.xy[:, 1]) == 0 for path in lab.marks(Path, 2) if path.label)
    assert "no criterion prefers any angle" in lab.notes()
    assert lab.table("Directions")["Least error"]["Angle"].text == "any"


def test_a_rule_designed_for_rings_takes_no_direction_from_rounding():
    assert not pr.Fisher().design(example("rings").source.problem).coef_.any()
