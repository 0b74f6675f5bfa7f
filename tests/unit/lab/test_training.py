import numpy as np
import pytest
from scipy.stats import multivariate_normal

import patrec as pr
from patrec import plot
from patrec.lab.scenario.examples import example
from patrec.lab.scenario.methods import RuleSpec
from patrec.lab.scenario.scenario import Painting
from patrec.lab.scene.marks import Handle, Path, Points
from tests.scenarios import varied


@pytest.fixture
def start(drive):
    return lambda name, **rest: drive(varied(example(name), view="training", **rest))


def labelled(lab, kind, label):
    return [mark for mark in lab.marks(kind) if mark.label == label]


def test_the_perceptron_corrects_the_marked_point_and_stops_when_all_are_right(start):
    # Standardised, the points are (-1, -1) and (1, 1); adding (1, 1, 1) gives z1 + z2 + 1 = 0.
    lab = start("bayes", painting=Painting(((0, 0), (4, 4)), (0, 1))).use("Step", "0")
    assert labelled(lab, Points, "corrected next")[0].xy.tolist() == [[4, 4]]
    assert "Update 0: 1 of 2 points are wrong." in lab.notes()
    (boundary,) = labelled(lab.use("Step", "1"), Path, "Perceptron")
    sums = boundary.xy.sum(axis=1)
    assert sums[np.isfinite(sums)] == pytest.approx(2)
    assert "The classes are separated" in lab.notes()
    assert not labelled(lab, Points, "corrected next")


def test_the_player_learns_its_length_and_the_best_step_is_the_fitted_rule(start):
    lab = start("opening")
    player = next(control for control in lab.scene.toolbar if control.kind == "player")
    assert player.slider.high == 1000
    sample = lab.results.data.training
    wrong = (pr.Perceptron().fit(sample.X, sample.y).predict(sample.X) != sample.y).sum()
    assert f"its best had {wrong}." in lab.drag("step", 5000, 0).notes()
    assert lab.marks(Handle, 1)[0].x == 1000


def test_em_with_one_component_has_the_likelihood_of_each_classs_own_gaussian(start):
    lab = start("opening").use("Method", "mixture-bayes").use("Components of this run", "1")
    assert lab.results.focus.spec.name == "mixture-bayes"
    X, y = lab.results.data.training.X, lab.results.data.training.y
    total = sum(
        multivariate_normal(rows.mean(0), np.cov(rows.T, bias=True)).logpdf(rows).sum()
        for rows in (X[y == 0], X[y == 1])
    )
    assert lab.marks(Handle, 1)[0].y == pytest.approx(total / len(y))


def test_em_never_lowers_the_likelihood_and_shares_out_every_point(start):
    lab = start("opening").use("Method", "mixture-bayes").use("Step", "0")
    history = lab.marks(Path, 1)[1].xy[:, 1]
    assert len(history) > 3
    assert (np.diff(history) >= 0).all()
    inks = [(len(mark.xy), mark.style.fill / 0.9) for mark in lab.marks(Points)]
    assert sum(count * share for count, share in inks) == pytest.approx(300)
    assert any(count and share < 1 for count, share in inks)


def test_more_features_are_trained_in_a_named_plane_and_one_feature_on_a_line(start):
    assert "two features alone" in start("mahalanobis").scene.picture.plots[0].title
    lab = start("loss").use("Method", "mixture-bayes").use("Components of this run", "1")
    cuts = labelled(lab, Path, "Mixture Bayes (components 1)")[0].xy[::3, 0]
    assert np.abs(cuts - 0.153).min() < 0.1


@pytest.mark.parametrize("method", ["perceptron", "mixture-bayes"])
def test_matplotlib_draws_the_step_beside_its_history(start, method):
    figure = plot.figure(start("xor").use("Method", method).scenario)
    history = {"perceptron": "Training error", "mixture-bayes": "Log likelihood per point"}
    assert [axes.get_ylabel() for axes in figure.axes] == ["x₂", history[method]]


def test_until_a_method_is_chosen_logistic_regression_does_not_displace_the_perceptron(start):
    lab = start("opening", rules=(RuleSpec("logistic"),))
    assert lab.control("Method").text == "perceptron"


def test_a_table_without_labels_shows_its_mixture_and_its_centres_and_chooses_nothing(drive):
    X = np.random.default_rng(0).normal(size=(60, 2)).round(2) + np.arange(60)[:, None] % 2 * 9
    text = "a,b\n" + "\n".join(f"{a:.2f},{b:.2f}" for a, b in X)
    lab = drive().use("Open data", files=[("t.csv", text.encode())]).use("View", "training")
    assert [title for _, title in lab.control("Method").choices] == ["Mixture Bayes", "k-means"]
    assert "wins" not in lab.notes()
    assert "m_" in lab.formulas()
    lab.use("Method", "clustering.k-means").use("Clusters of this run", "2")
    (centres,) = labelled(lab, Points, "centres")
    expected = [X[k::2].mean(axis=0) for k in (0, 1)]
    np.testing.assert_allclose(np.sort(centres.xy, axis=0), expected)
