from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from patrec.lab.scene.marks import Handle, Path


def curve(lab, label, plot=0):
    (found,) = (mark.xy for mark in lab.marks(Path, plot) if mark.label == label)
    return found.T


def area(path):
    rings = np.split(path.xy, np.flatnonzero(np.isnan(path.xy[:, 0])))
    return sum(np.trapezoid(*ring[~np.isnan(ring[:, 0])].T[::-1]) for ring in rings)


def shaded(lab):
    return sum(area(mark) for mark in lab.marks(Path) if mark.style.fill)


def test_the_loss_example_has_its_threshold_and_its_error_as_an_area(drive):
    lab = drive("loss")
    assert curve(lab, "Bayes")[0, 0] == pytest.approx(0.153426, abs=1e-6)
    assert shaded(lab) == pytest.approx(0.264860, abs=1e-3)
    row = lab.table("Thresholds")["Bayes"]
    assert (row["Thresholds"].text, row["True error"].text) == ("0.1534", "26.49%")


def test_the_curves_are_the_weighted_densities_and_the_posteriors(drive):
    lab = drive("loss").use("Prior of class 1", "0.2")
    x, y = curve(lab, "class 1")
    first, second = (P * stats.norm(m, 0.5**0.5).pdf(x) for P, m in ((0.2, 0), (0.8, 1)))
    assert y == pytest.approx(first)
    assert curve(lab, "class 2", plot=1)[1] == pytest.approx(second / (first + second))
    assert len(lab.use("Posteriors", "false").scene.picture.plots) == 1


def test_one_feature_of_many_says_so_and_gives_both_errors(drive):
    lab = drive("same-mean").use("View", "densities").use("Feature", "3")
    assert "x₃ alone, rules refitted" in lab.scene.picture.plots[0].title
    tie = (8 * np.log(2) / 3) ** 0.5  # where N(0, 1) meets N(0, 4)
    assert curve(lab, "Bayes")[0, ::3] == pytest.approx([-tie, tie], abs=1e-6)
    assert lab.table("Thresholds")["Bayes"]["Full rule's"].text == "9.00%"


def test_the_shaded_area_is_the_error_among_three_classes_too(drive):
    lab = drive("three-classes").use("View", "densities")
    error = float(lab.table("Thresholds")["LDA"]["True error"].text[:-1]) / 100
    assert shaded(lab) == pytest.approx(error, abs=2e-3)


def test_dragging_changes_one_feature_keeps_correlations_and_holds_the_axis(drive):
    lab = drive().use("View", "densities")
    axis = lab.scene.picture.plots[0].x
    lab.drag("mean.0", -1.0, 0.0).drag("spread.0", -0.5, 0.0).drag("probe", 2.0, 0.0)
    spec = lab.scenario.source.classes[0].distribution
    assert (spec.mean, spec.cov[0][0], spec.cov[1][1]) == ((-1, 0), 0.25, 1.2)
    assert spec.cov[0][1] / (0.25 * 1.2) ** 0.5 == pytest.approx(0.9 / (2 * 1.2) ** 0.5)
    assert lab.scenario.probe == (2, -1.6)
    assert lab.scene.picture.plots[0].x == axis
    assert {mark.name: mark.x for mark in lab.marks(Handle)}["Spread of class 1"] == -0.5
    assert lab.use("Mean vector of class 1", "100\t0").scene.picture.plots[0].x.high > 100


def test_the_rug_has_a_tick_at_each_training_point(drive):
    lab = drive("loss").use("Training points", "20")
    rugs = [mark.xy[::3, 0] for mark in lab.marks(Path) if np.nanmax(mark.xy[:, 1], initial=-9) < 0]
    assert sorted(np.concatenate(rugs)) == sorted(lab.results.data.training.X[:, 0])


@pytest.mark.parametrize(
    ("method", "knob", "text", "expected"),
    [
        ("histogram", "Bins", "9", lambda s, x: _histogram(s, x)),
        ("Parzen", "Window width", "0.3", lambda s, x: stats.norm(s, 0.3).pdf(x[:, None]).mean(1)),
        (
            "k-NN",
            "Neighbours",
            "40",
            lambda s, x: 20 / len(s) / np.sort(abs(x[:, None] - s))[:, 39],
        ),
        ("EM", "Gaussians", "1", lambda s, x: stats.norm(s.mean(), s.std()).pdf(x)),
    ],
)
def test_each_estimate_follows_its_formula(drive, method, knob, text, expected):
    lab = drive("loss").use("Estimate", method).use(knob, text)
    sample = lab.results.data.training
    x, y = curve(lab, f"class 2, {method}")
    assert y == pytest.approx(expected(sample.X[sample.y == 1, 0], x) / 2, rel=1e-4, abs=1e-9)
    assert "Area between the estimate and the true" in lab.notes()


def _histogram(sample, x):
    return stats.rv_histogram(np.histogram(sample, 9), density=False).pdf(x)


def test_a_class_without_points_has_no_estimate_and_the_others_keep_theirs(drive):
    lab = drive("loss").use("Estimate", "Parzen").use("Prior of class 1", "0")
    assert "No estimate for class 1. It has no training points." in lab.notes()
    assert curve(lab, "class 2, Parzen")[1].max() > 0.4


def test_a_problem_with_one_feature_opens_here(drive):
    lab = drive(replace(drive("loss").scenario, view="map"))
    assert lab.control("View").text == "densities"
