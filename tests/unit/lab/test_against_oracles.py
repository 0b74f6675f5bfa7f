"""What the views show where features meet, against scikit-learn, SciPy and plain counting."""

import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.pipeline import make_pipeline

from patrec.errors import PatrecError
from patrec.evaluation.draws import draw
from patrec.lab.drawing.stepping import refined
from patrec.lab.jobs import Job
from patrec.lab.scenario.codec import Settings
from patrec.lab.scenario.examples import example
from patrec.lab.scenario.methods import RuleSpec, StepSpec
from patrec.lab.scenario.scenario import Painting
from patrec.lab.scene.marks import Handle, Path, Points
from patrec.lab.scene.scene import Picture
from patrec.lab.views.learning import sweeps
from tests.scenarios import varied

LDA = (RuleSpec("lda"),)
OWN = RuleSpec("linear", options=Settings({"V": (1.0, 0.0), "v0": -1.0}))


def oracle():
    return LinearDiscriminantAnalysis(solver="lsqr")


def line(lab, label, plot=0):
    xy = np.vstack([path.xy for path in lab.marks(Path, plot) if path.label == label])
    return xy[np.isfinite(xy[:, 0])]


def number(cell):
    return float(cell.text.rstrip("%")) / (100 if "%" in cell.text else 1)


def test_a_refit_and_a_slice_of_swapped_features_are_scikit_learns(drive):
    lab = drive(replace(example("criteria"), rules=LDA, focus=0)).use("Features", "4")
    lab.use("Mean vector of class 2", "3 1.5 1 -2").use("Probe", "0 1 2 3")
    lab.use("Across", "4").use("Up", "1")
    X, y = lab.results.data.training.X, lab.results.data.training.y
    refitted = oracle().fit(X[:, [3, 0]], y)
    assert refitted.decision_function(line(lab, "LDA")) == pytest.approx(0, abs=1e-8)
    cut = line(lab.use("Boundaries", "slice"), "LDA")
    points = np.column_stack([cut[:, 1], np.tile([1, 2], (len(cut), 1)), cut[:, 0]])
    assert oracle().fit(X, y).decision_function(points) == pytest.approx(0, abs=1e-8)


def test_features_chosen_among_many_do_not_stay_swapped_when_two_are_left(drive):
    lab = drive(replace(example("criteria"), rules=(OWN,), focus=0)).use("Features", "3")
    assert "Your own line (v0 -1) is not drawn" in lab.use("Across", "2").notes()
    lab.use("Features", "2").use("View", "panels")
    assert lab.scene.picture.plots[0].x.label == "x₁"
    assert line(lab, "Your own line (v0 -1)")[:, 0] == pytest.approx(1)


def test_a_rule_that_skips_the_steps_is_not_drawn_in_their_features(drive):
    rules = (*LDA, OWN, RuleSpec("qda", "truth"))
    scenario = replace(example("criteria"), rules=rules, focus=0, steps=(StepSpec("pca"),))
    lab = drive(scenario).use("View", "features").use("Feature plot", "regions")
    assert {path.label for path in lab.marks(Path)} - {""} == {"LDA"}


def test_loss_rejection_and_a_class_with_no_points_give_the_simulated_risk(drive):
    loss = np.array([[0, 2, 1], [1, 0, 4], [3, 1, 0]])
    start = example("three-classes")
    X, y = start.source.problem.sample(200)
    X, y = X[y != 1], y[y != 1]
    painting = Painting(tuple(map(tuple, X.tolist())), tuple(y.tolist()))
    lab = drive(varied(start, rules=LDA, focus=0, painting=painting, reject_cost=0.25))
    lab.use("Loss", "0 2 1; 1 0 4; 3 1 0")
    risk, error, rejected, fitted = 0, 0, 0, oracle().fit(X, y)
    for k, (P, p) in enumerate(
        zip((0.5, 0.3, 0.2), start.source.problem.distributions, strict=True)
    ):
        points = multivariate_normal(p.mean, p.cov).rvs(100_000, random_state=k)
        risks = fitted.predict_proba(points) @ loss[np.ix_([0, 2], [0, 2])]
        chosen, declines = 2 * risks.argmin(axis=1), risks.min(axis=1) > 0.25
        risk += P * np.where(declines, 0.25, loss[k, chosen]).mean()
        error += P * (~declines & (chosen != k)).mean()
        rejected += P * declines.mean()
    row = lab.table("Errors")["LDA"]
    assert (number(row["True"]), number(row["Risk"])) == pytest.approx((error, risk), abs=0.004)
    shown = float(re.search(r"LDA rejects ([\d.]+)%", lab.notes())[1])
    assert shown == pytest.approx(100 * rejected, abs=0.4)


def test_a_tables_learning_curve_fits_its_steps_on_each_draw_and_tests_on_other_rows(drive):
    lab = drive().use("Examples", "wine")
    steps, settings = (StepSpec("pca", options=Settings({"components": 2})),), {"learning_draws": 2}
    lab.scenario = replace(lab.scenario, rules=LDA, steps=steps, settings=Settings(settings))
    sweep, rows = sweeps.against_size(lab.results), lab.results.data.training
    *_, curve = next(iter(sweep.jobs.values()))
    for repeat, place in np.ndindex(curve.unseen.shape):
        sample = draw((rows.X, rows.y), sweep.values[place], repeat)
        assert not {*map(tuple, sample.X)} & {*map(tuple, sample.judge[0])}
        model = make_pipeline(PCA(2), oracle()).fit(sample.X, sample.y)
        assert curve.unseen[repeat, place] == pytest.approx(1 - model.score(*sample.judge))


@pytest.mark.parametrize("view", ["map", "densities", "panels", "projection", "training"])
def test_a_painted_point_is_in_view_however_far_out(drive, view):
    painting = Painting(((0.0, 0.0), (1.0, 1.0), (2.0, 0.5), (90.0, -40.0)), (0, 0, 1, 1))
    plot = drive(varied(example("opening"), painting=painting, view=view)).scene.picture.plots[0]
    assert plot.x.low < 0 < 90 < plot.x.high
    assert view == "densities" or plot.y.low < -40


def test_the_mean_of_a_class_too_rare_to_have_points_is_in_view(drive):
    lab = drive().use("Prior of class 2", "0").use("Mean vector of class 2", "30 0")
    (mean,) = (handle for handle in lab.marks(Handle) if handle.name == "Mean of class 2")
    assert not any(len(points.xy) for points in lab.marks(Points) if points.label == "class 2")
    assert mean.x < lab.scene.picture.plots[0].x.high


def test_a_picture_shows_what_a_job_found_even_if_something_else_advanced_it():
    own, shared = Job(iter([None, None, None])), Job(iter(["rough", "fine"]))
    pictures = refined(lambda: Picture(hint=str(shared.latest)), [], [own, shared])
    assert next(pictures).hint == "None"
    assert list(shared) == ["rough", "fine"]
    assert [picture.hint for picture in pictures][-1] == "fine"


def test_a_table_without_classes_has_no_results_to_download(drive):
    lab = drive().use("Open data", files=[("t.csv", b"a,b\n1.5,2.1\n3.2,4.7\n5.1,0.3\n")])
    assert "at least two classes" in lab.notes()
    with pytest.raises(PatrecError, match="no results"):
        lab.use("Results as CSV")
