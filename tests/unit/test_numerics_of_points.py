"""The fast sums behind k-NN, Parzen, k-means and EM, each against its plain definition."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special, stats
from scipy.spatial.distance import cdist

from patrec.numerics import bumps, choosing, distances, gaussians
from patrec.numerics.nearest import Neighbours
from patrec.numerics.shortlists import kth_least

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(30_000, 3))  # more than one block
VALUES, LABELS = RANDOM.random((40, 9)), RANDOM.integers(0, 4, (40, 9))
MEANS = RANDOM.normal(size=(4, 3))


def test_arg_max_takes_the_first_largest():
    assert_array_equal(choosing.arg_max(LABELS), LABELS.argmax(axis=0))


def test_grid_points_run_along_x_first():
    points = choosing.grid_points(np.array([1, 2]), np.array([5, 6, 7]))
    assert points.tolist() == [[x, y] for y in (5, 6, 7) for x in (1, 2)]


def test_sums_and_minima_by_label():
    sums = [(VALUES * (j == LABELS)).sum(axis=1) for j in range(5)]
    least = [np.where(j == LABELS, VALUES, np.inf).min(axis=1) for j in range(5)]
    assert_allclose(choosing.sum_by_label(VALUES, LABELS, 5).T, sums)
    most = VALUES[:, 0]
    assert_array_equal(choosing.least_by_label(VALUES, LABELS, 5, most).T, np.minimum(least, most))


def test_kth_least_is_a_place_in_the_sorted_column():
    assert_array_equal(kth_least(VALUES, 3), np.sort(VALUES, axis=0)[2])


@pytest.mark.parametrize("n", [20, 300, 5000], ids=["all", "scan", "tree"])
def test_the_reach_is_the_kth_least_squared_distance(n):
    search, queries = Neighbours(X[:n], np.zeros(n, dtype=np.intp), 4), X[-200:]
    assert_allclose(search.reach(queries), np.sort(cdist(queries, X[:n], "sqeuclidean"))[:, 3])


def test_a_very_distant_centre_does_not_confuse_close_ones():
    centres = np.vstack([np.full(3, 1e12), MEANS])
    assert_array_equal(distances.nearest_centre(X, centres), cdist(X, centres).argmin(axis=1))


def test_squared_gaps():
    assert_allclose(distances.squared_gaps(X, X[5]), ((X - X[5]) ** 2).sum(axis=1))


@pytest.mark.parametrize("offset", [0, 1e8])
@pytest.mark.parametrize("count", [1, 2, 4])
def test_nearest_centres_and_their_sums(offset, count):
    labels = distances.nearest_centre(X + offset, MEANS[:count] + offset)
    assert_array_equal(labels, cdist(X, MEANS[:count]).argmin(axis=1))
    sums = [X[labels == j].sum(axis=0) for j in range(count)]
    assert_allclose(distances.cluster_sums(X, labels, count), sums)


def test_weighted_covariances_and_log_densities():
    R = np.random.default_rng(1).random((len(X), 4)) * np.exp(X @ MEANS.T / 2)
    N = R.sum(axis=0)
    means = R.T @ X / N[:, None]
    S = gaussians.weighted_covariances(X, R, N, means)
    assert_allclose(S, [np.cov(X.T, aweights=r, bias=True) for r in R.T])
    logs = [stats.multivariate_normal(*each).logpdf(X) for each in zip(means, S, strict=True)]
    assert_allclose(gaussians.log_gaussians(X, means, S).T, logs)


@pytest.mark.parametrize("unit", [2, 1e-9])
def test_a_ruler_measures_in_its_unit(unit):
    points, queries = X[:500] + 1e6, X[490:510] + 1e6
    expected = (((queries[:, None] - points) / unit) ** 2).sum(axis=2)
    assert_allclose(bumps.Ruler(points, unit).squared_distances(queries), expected, atol=1e-9)


def test_sums_of_bumps():
    assert_allclose(bumps.log_sum_exp(-5000 * VALUES), special.logsumexp(-5000 * VALUES, axis=1))
    xs, ys, points = np.linspace(-2, 2, 9), np.linspace(0, 1, 4), X[:, :2]
    plain = np.exp(-cdist(choosing.grid_points(xs, ys), points, "sqeuclidean") / 0.5).sum(axis=1)
    assert_allclose(bumps.sum_of_bumps_on_grid(xs, ys, points, 0.5), plain.reshape(4, 9))
