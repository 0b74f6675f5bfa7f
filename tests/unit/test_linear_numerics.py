"""Each fast function of the Gaussian and linear methods equals its one-line definition."""

import numpy as np
import pytest
import scipy.special
from numpy.testing import assert_allclose

from patrec.distributions.covariance import Covariance
from patrec.numerics import chunks, logs, moments, newton, products
from patrec.numerics.inverses import Inverse
from patrec.numerics.mistakes import Mistakes, Pocket, next_mistake, winners
from patrec.work import finish

random = np.random.default_rng(0)
X, W = random.normal(3, 2, (500, 14)), random.normal(size=(3, 14))
y = np.arange(len(X)) % 3


@pytest.fixture(autouse=True, params=["desktop", "browser"])
def in_small_blocks(request, monkeypatch):
    monkeypatch.setattr(products, "_HAS_BLAS", request.param == "desktop")
    monkeypatch.setattr(chunks, "BLOCK", 1000)


def test_chunks_cover_each_row_once():
    assert (np.concatenate([X[rows] for rows in chunks.blocks(len(X), 14)]) == X).all()
    assert (chunks.in_chunks(np.transpose, X, 14) == X.T).all()


def test_products_equal_their_definitions():
    assert_allclose(products.centred(X, W[0]), (X - W[0]).T)
    assert_allclose(products.matmul(X, W.T), X @ W.T)
    assert_allclose(products.inner_products(X, W), X @ W.T)
    assert_allclose(products.sum_of_squares(X), (X**2).sum())
    assert_allclose(products.squared_lengths(X), (X**2).sum(axis=0))


@pytest.mark.parametrize("axis", [0, 1])
def test_logarithms_equal_scipys(axis):
    shares, totals = logs.softmax(1000 + X, axis)
    assert_allclose(shares, scipy.special.softmax(X, axis))
    assert_allclose(totals, 1000 + scipy.special.logsumexp(X, axis))
    assert logs.log([0, 1]).tolist() == [-np.inf, 0]


def test_moments_equal_their_definitions():
    mean, D = moments.deviations(X)
    assert_allclose([mean, moments.middle(X)], [X.mean(axis=0)] * 2)
    assert_allclose(D.T, X - mean)
    assert_allclose(moments.scatter(D), D @ D.T)
    assert_allclose(moments.feature_squares(D), len(X) * X.var(axis=0))
    Z, _, spread = moments.standardised(X)
    assert_allclose(spread, X.std(axis=0))
    assert_allclose(Z, np.c_[(X - mean) / spread, np.ones(len(X))])
    mean, total = finish(moments.mean_and_squares(X, np.flatnonzero(y), moments.scatter))
    assert_allclose(mean, X[y > 0].mean(axis=0))
    assert_allclose(total / (y > 0).sum(), np.cov(X[y > 0].T, bias=True))


@pytest.mark.parametrize("diagonal", [False, True])
def test_an_inverse_acts_as_the_inverse_matrix(diagonal):
    S = np.diag(X.var(axis=0)) if diagonal else np.cov(X.T)
    S_inv = Inverse(1 / X.std(axis=0), 0) if diagonal else Covariance(S).inverse
    expected, D = np.linalg.inv(S), X - W[0]
    assert_allclose(S_inv.matrix, expected)
    assert_allclose(S_inv @ W[0], expected @ W[0])
    assert_allclose(W @ S_inv, W @ expected)
    assert_allclose(S_inv.squared_distances(X, W[0]), (D @ expected * D).sum(axis=1))


def test_mistakes_are_the_rows_where_another_class_wins():
    chosen = (X @ W.T).argmax(axis=1)
    wrong = np.flatnonzero(chosen != y)
    assert winners(W, X).tolist() == chosen.tolist()
    assert Mistakes(W, X, y).rows.tolist() == wrong.tolist()
    assert next_mistake(W, X, y, wrong[5] + 1) == (wrong[6], chosen[wrong[6]])
    assert next_mistake(W, X, y, wrong[-1] + 1) == (wrong[0], chosen[wrong[0]])
    assert next_mistake(W, X, chosen, 7) is None


def test_a_pocket_keeps_the_first_weights_with_the_fewest_mistakes():
    some = np.random.default_rng(1).normal(size=(100, *W.shape))
    offers, pocket = [0 * W, *some, *(2 * some)], Pocket()
    counts = [((X @ V.T).argmax(axis=1) != y).sum() for V in offers]
    for t, V in enumerate(offers):
        assert pocket.fewest(Mistakes(V, X, y)) == min(counts[: t + 1])
        pocket = finish(pocket.offered(Mistakes(V, X, y)))
    assert finish(pocket.best()) is offers[np.argmin(counts)]


def test_a_newton_step_solves_for_all_classes_but_the_first():
    P, R = scipy.special.softmax(X @ W.T / 9, axis=1), np.eye(14)
    H = finish(newton.softmax_hessian(P, X)) + np.kron(np.eye(3) - 1 / 3, R)
    step = finish(newton.Hessian(X, R).solve(W, P))
    assert not step[0].any()
    assert_allclose(H[14:, 14:] @ step[1:].ravel(), W[1:].ravel(), atol=1e-8)


def test_a_step_is_halved_until_it_does_not_raise_the_cost():
    def cost_at(V):
        yield None
        return (V**2).sum(), 2 * V, V

    V, cost, _, _ = finish(newton.descend(W, 12 * W, (W**2).sum(), cost_at))
    assert_allclose(V, -W / 2)
    assert_allclose(cost, (W**2).sum() / 4)


def test_whitening_by_the_overall_moments_gives_unit_covariance_and_a_column_of_ones():
    shares, classes = np.bincount(y) / len(y), [X[y == k] for k in range(3)]
    pooled = np.average([np.cov(rows.T, bias=True) for rows in classes], axis=0, weights=shares)
    mean, S = newton.overall_moments(shares, np.array([c.mean(axis=0) for c in classes]), pooled)
    Z = finish(newton.whitened(X, mean, np.linalg.inv(np.linalg.cholesky(S))))
    assert_allclose(Z.T @ Z / len(Z), np.eye(15), atol=1e-10)


def test_the_hessian_is_a_sum_of_kronecker_products():
    P = scipy.special.softmax(X @ W.T / 9, axis=1)
    terms = (
        np.kron(np.diag(p) - np.outer(p, p), np.outer(z, z)) for p, z in zip(P, X, strict=True)
    )
    assert_allclose(finish(newton.softmax_hessian(P, X)), sum(terms), atol=1e-9)


@pytest.mark.parametrize("size", [5, 128, 150])
def test_a_solver_solves(size):
    H, b = X[:size] @ X[:size].T + np.eye(size), X[:size, 0]
    assert_allclose(finish(newton.solver(H))(b), np.linalg.solve(H, b), atol=1e-10)
