"""Feature steps in the lab, and the Features tab."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.decomposition import PCA

from patrec import PatrecError, plot
from patrec.features import catalogue
from patrec.lab import dumps, loads
from patrec.lab.results import assessment
from patrec.lab.scenario.codec import Settings
from patrec.lab.scenario.methods import StepSpec
from patrec.lab.scene.marks import Path, Points, Text

PLOTS = ["scatter", "histograms", "scree", "ranking", "regions"]


@pytest.mark.parametrize("start", ["opening", "iris"])
@pytest.mark.parametrize("name", catalogue())
def test_every_tab_works_behind_every_step(drive, start, name):
    lab = drive().use("Examples", start).use("Add a feature step").use("Step 1", name)
    assert loads(dumps(lab.scenario)) == lab.scenario
    assert lab.table("Errors")["LDA"]["Test"].text.endswith("%")
    for view, _ in lab.control("View").choices:
        picture = next(lab.lab.render(replace(lab.scenario, view=view))).picture
        assert picture.plots or picture.caption


def test_the_true_error_after_a_projection_is_exact(drive):
    lab = drive().use("Add a feature step").use("Step 1", "pca").use("Components of step 1", "1")
    results = lab.results
    (X, y), rule = (results.data.training.X, results.data.training.y), results.focus.rule
    v = PCA(1).fit(X).components_[0]
    m0, m1 = ((X[y == k] @ v).mean() for k in (0, 1))
    sides = np.sign(m1 - m0) * np.array([1, -1])
    shares = [
        norm.cdf(side * (p.mean @ v - (m0 + m1) / 2) / np.sqrt(v @ p.cov @ v))
        for side, p in zip(sides, results.data.problem.distributions, strict=True)
    ]
    result = assessment.true_error(results, rule).latest
    assert result.method == "closed form"
    assert result.error == pytest.approx(np.mean(shares), abs=1e-10)


def test_a_rule_from_the_truth_takes_no_steps(drive):
    before = drive().table("Errors")["Bayes"]
    lab = drive().use("Add a feature step").use("Step 1", "rank")
    assert lab.use("Features kept of step 1", "1").table("Errors")["Bayes"] == before


def test_steps_are_checked():
    with pytest.raises(PatrecError, match="no feature step"):
        StepSpec("nothing")
    with pytest.raises(PatrecError, match="Components must be"):
        StepSpec("pca", options=Settings({"components": 0}))


@pytest.fixture
def iris(drive):
    return drive().use("Examples", "iris").use("View", "features")


def test_the_scatter_matrix_shows_the_transformed_features(iris):
    X = iris.results.data.training.X
    assert len(iris.scene.picture.plots) == 16
    iris.use("Add a feature step").use("Step 1", "pca")
    drawn = np.vstack([mark.xy for mark in iris.marks(Points, plot=2)])
    assert np.abs(drawn) == pytest.approx(np.abs(PCA(2).fit_transform(X)), abs=1e-9)
    assert len(iris.use("Features shown", "original").scene.picture.plots) == 16


def test_histograms_count_every_row(iris):
    outlines = iris.use("Feature plot", "histograms").marks(Path)
    assert [outline.xy[:, 1].sum() / 2 for outline in outlines] == [50, 50, 50]


def test_the_scree_plot_sums_the_shares_of_variance(iris):
    shares = PCA().fit(iris.results.data.training.X).explained_variance_ratio_
    (running,) = iris.use("Feature plot", "scree").marks(Points)
    assert running.xy[:, 1] == pytest.approx(shares.cumsum())


def test_the_ranking_puts_the_petals_first(iris):
    X = iris.results.data.training.X.reshape(3, 50, 4)
    m, v, pairs = X.mean(axis=1), X.var(axis=1), [(0, 1), (0, 2), (1, 2)]
    ratios = np.mean([(m[i] - m[j]) ** 2 / (v[i] + v[j]) for i, j in pairs], axis=0)
    values = [text.x for text in iris.use("Feature plot", "ranking").marks(Text)]
    assert values == pytest.approx(sorted(ratios, reverse=True), rel=1e-6)
    assert all("petal" in name for _, name in iris.scene.picture.plots[0].y.ticks[:2])


@pytest.mark.parametrize("name", PLOTS)
@pytest.mark.parametrize("size", ["1", "3"])
def test_a_tiny_sample_gives_a_finite_picture_or_a_message(drive, name, size):
    lab = drive().use("Training points", size).use("Add a feature step").use("View", "features")
    picture = lab.use("Feature plot", name).scene.picture
    assert picture.plots or picture.caption
    for axis in (axis for each in picture.plots for axis in (each.x, each.y)):
        assert -np.inf < axis.low < axis.high < np.inf


@pytest.mark.parametrize(
    ("name", "word"),
    [*zip(PLOTS, ["Fisher 2", "rows", "running sum", "Fisher ratio", "LDA"], strict=True)],
)
def test_matplotlib_draws_each_plot(iris, name, word):
    iris.use("Add a feature step").use("Step 1", "fisher").use("Feature plot", name)
    figure = plot.figure(iris.scenario)
    figure.draw_without_rendering()
    assert word in [each.get_text() for each in figure.findobj(lambda a: hasattr(a, "get_text"))]


@pytest.mark.parametrize("start", ["opening", "iris"])
def test_scaling_changes_nothing_for_lda_even_with_costs(drive, start):
    lab = drive().use("Examples", start).use("Allow rejection", "true")
    before = lab.table("Errors")["LDA"]
    assert "rejects" in "".join(cell.detail for cell in before.values()) + lab.notes()
    assert lab.use("Add a feature step").table("Errors")["LDA"] == before
