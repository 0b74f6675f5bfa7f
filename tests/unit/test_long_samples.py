"""Working a block of rows at a time loses no accuracy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import patrec as pr
from patrec.distributions.em import em_steps
from patrec.estimators.moments import SampleMoments
from patrec.estimators.sample import Sample

ROWS = 60_000


def test_moments_of_sorted_rows_survive_an_offset_and_keep_a_constant_exact():
    rng = np.random.default_rng(0)
    Z = np.sort(rng.integers(-500, 500, (ROWS, 4)), axis=0) * [1, 2**-30, 2**30, 0]
    offset, y = np.array([1e9, 0, 0, 0.1]), np.arange(ROWS) % 2
    moments = SampleMoments(Sample.of(Z + offset, y))
    assert_allclose(moments.means[1], Z[1::2].mean(axis=0) + offset, 1e-12)
    assert_allclose(moments.covariances[1], np.cov(Z[1::2].T, bias=True), 1e-9)
    assert_allclose(moments.variances[1], Z[1::2].var(axis=0), 1e-9)


@pytest.mark.parametrize("covariance", ["full", "diagonal", "spherical"])
def test_each_step_of_em_describes_its_own_mixture(covariance):
    X = pr.Stream(0).normal(ROWS, 2) * [1, 30] + 1e6
    X[::3] += 900
    for step in em_steps(X, 2, covariance):
        assert step.log_likelihood == pytest.approx(step.mixture.logpdf(X).sum(), 1e-9)
        assert_allclose(step.responsibilities, step.mixture.responsibilities(X), atol=1e-8)
    smaller = step.mixture.components[step.mixture.weights.argmin()]
    assert np.trace(smaller.cov) == pytest.approx(X[::3].var(axis=0).sum(), 1e-8)
