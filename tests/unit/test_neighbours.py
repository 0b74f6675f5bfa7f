"""Every way of searching gives what measuring all the distances gives."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist

import patrec as pr
from patrec.evaluation.decider import Decider
from patrec.numerics.choosing import grid_points
from patrec.numerics.shortlists import KDTree, Scan

AWKWARD = {
    "plain": lambda X: X,
    "ties": np.round,
    "one point": lambda X: 0 * X + 3,
    "offset": lambda X: X + 1e12,
    "tiny": lambda X: X * 1e-39,
    "huge": lambda X: X * 1e39,
    "mixed units": lambda X: X * np.logspace(-8, 8, X.shape[1]),
    "outliers": lambda X: np.where(X > 2.8, 1e40, X),
    "far clusters": lambda X: X + 1e7 * (X[:, :1] > 0),
}


def shares(X, y, Q, k):
    squares = cdist(Q, X, "sqeuclidean")
    reach = np.sort(squares)[:, k - 1 : k]
    inside, last = squares < reach, squares == reach
    left = (k - inside.sum(axis=1)) / last.sum(axis=1)
    return (inside + last * left[:, None]) @ np.eye(3)[y] / k


@pytest.mark.parametrize("search", [KDTree, Scan])
@pytest.mark.parametrize("kind", AWKWARD)
@pytest.mark.parametrize(("n", "d", "k"), [(1, 1, 1), (13, 2, 13), (700, 3, 60), (4500, 5, 4)])
def test_a_shortlist_holds_every_neighbour_once(search, kind, n, d, k):
    rng = np.random.default_rng(n)
    X, Q = (AWKWARD[kind](rng.normal(size=(rows, d))) for rows in (n, 300))
    Q[0] = 1e99
    squares, listed = cdist(Q, X, "sqeuclidean"), np.zeros((len(Q), n), dtype=int)
    for rows, counts, found, measured in search(X).shortlists(Q, k):
        np.add.at(listed, (rows.repeat(counts), found), 1)
        assert_allclose(measured, squares[rows.repeat(counts), found], 1e-14)
    assert listed.max() == 1
    assert listed[squares <= np.sort(squares)[:, k - 1 : k]].all()


@pytest.mark.parametrize("kind", AWKWARD)
@pytest.mark.parametrize(("n", "k", "side"), [(6, 1, 37), (300, 40, 37), (2000, 5, 37), (90, 5, 9)])
def test_the_map_has_the_votes_of_its_nodes(kind, n, k, side):
    rng = np.random.default_rng(n)
    y = np.arange(n) % 3
    X = AWKWARD[kind](rng.normal(size=(n, 2)) + y[:, None])
    xs, ys = AWKWARD[kind](np.linspace([-3, 5], [5, -3], side)).T
    rule, nodes = pr.KNN(k).fit(X, y), grid_points(xs, ys[:-3])
    expected = shares(X, y, nodes, k)
    assert_allclose(rule.predict_proba(nodes), expected, atol=1e-8)
    votes = np.exp(rule.rule_.joint.grid_scores(xs, ys[:-3])).reshape(3, -1)
    assert_allclose(votes.T / k, expected, atol=1e-8)
    assert (rule.grid_scores(xs, ys[:-3]).argmax(axis=0).ravel() == rule.predict(nodes)).all()


@pytest.mark.parametrize("k", [1, 2])
def test_the_map_places_a_boundary_between_its_nodes(k):
    xs = np.linspace(0, 1, 11)
    g = pr.KNN(k).fit([[0, 0], [1.04, 0]], [0, 1]).grid_scores(xs, [0.3])[:, 0]
    assert np.interp(0, (g[1] - g[0])[5:7], xs[5:7]) == pytest.approx(0.52, abs=0.005)


def test_k_nn_and_parzen_describe_themselves_through_feature_steps():
    X, y, names = [[0], [1], [4], [6]], [0, 0, 1, 1], ["a", "b"]
    votes, note, _ = pr.Pipeline([pr.MinMax()], pr.KNN(3)).fit(X, y).rule_.formula(names)
    assert "of the 3 nearest" in votes.tex
    assert note == "Here x is what the feature steps give."
    rule = pr.Pipeline([pr.MinMax()], pr.Parzen(0.25)).fit(X, y).rule_
    assert "{0.25}^2 I" in rule.formula(names)[0].tex
    assert (rule.fitted()[0].symbol, rule.fitted()[0].value) == ("h", 0.25)


def test_changing_the_training_array_afterwards_changes_nothing():
    X, y = np.array([[0.0], [3.0]]), np.array([0, 1])
    rule = pr.KNN(1).fit(X, y)
    X[:], y[:] = X[::-1].copy(), 0
    assert rule.predict([[0], [3]]).tolist() == [0, 1]


@pytest.mark.parametrize("kind", [pr.KNN, pr.Parzen])
def test_a_pipeline_can_reject_and_is_known_to_keep_its_rows(kind):
    problem = pr.Problem([pr.Gaussian(0, 1), pr.Gaussian(1, 1)])
    X, y = problem.sample(200)
    model = pr.Pipeline([pr.Standardise()], kind()).fit(X, y)
    cautious = pr.Reject(model, 0.3)
    assert ((cautious.predict(X) == -1) == (model.predict_proba(X).max(axis=1) < 0.7)).all()
    assert Decider(cautious, problem).rows == 200
