import numpy as np
import pytest
from scipy import optimize, stats

from patrec import Exponential, Gaussian, Mixture, PatrecError, Problem
from patrec.theory.linear import best_threshold, criteria, linear_error
from tests.unit.error_oracles import random_problem


@pytest.mark.parametrize("seed", range(40))
def test_no_threshold_on_a_fine_grid_beats_the_best_one(seed):
    rng = np.random.default_rng(seed)
    means, prior = rng.normal(size=2) * 2, rng.uniform(0.02, 0.98)
    deviations = (
        10 ** rng.uniform(-1, 0.5, 2) if seed % 4 else np.array([1, 1 + 1e-13 * (seed % 8)])
    )

    def error(v0):
        wrong = (
            stats.norm.sf(-v0, means[0], deviations[0]),
            stats.norm.cdf(-v0, means[1], deviations[1]),
        )
        return prior * wrong[0] + (1 - prior) * wrong[1]

    found = best_threshold(means, deviations**2, [prior, 1 - prior])
    assert error(found) <= error(np.linspace(-40, 40, 20001)).min() + 1e-14


def test_a_constant_rule_wins_when_no_finite_threshold_does():
    assert best_threshold([0, 0.5], [4, 1], [0.9, 0.1]) == -np.inf
    assert best_threshold([0, 0.5], [1, 4], [0.0, 1.0]) == np.inf


def test_classes_without_spread_are_still_split():
    assert best_threshold([3, 8], [0, 0], [0.5, 0.5]) == -5.5
    assert 3 < -best_threshold([3, 8], [0, 1], [0.5, 0.5]) < 3.001


def test_the_error_on_a_mixture_is_the_weighted_error_on_its_parts():
    first = Mixture([Gaussian([0], [[1]]), Gaussian([-3], [[4]])], [0.25, 0.75])
    expected = 0.4 * (0.25 * stats.norm.sf(1) + 0.75 * stats.norm.sf(2)) + 0.6 * stats.norm.sf(3)
    problem = Problem([first, Gaussian([4], [[1]])], [0.4, 0.6])
    assert linear_error([2], -2, problem) == pytest.approx(expected, rel=1e-12)
    assert linear_error([0], 1, problem) == pytest.approx(0.4)


def test_criteria_match_their_definitions_at_any_length_of_v():
    problem, V = random_problem("plain", 0, 2, 3), np.array([1, -2, 0.5])
    e = np.array([V @ g.mean for g in problem.distributions])
    s2 = np.array([V @ g.cov @ V for g in problem.distributions])
    P = problem.priors
    mse = optimize.minimize(
        lambda w: P @ ((w[0] * e + w[1] - [-1, 1]) ** 2 + w[0] ** 2 * s2), [0, 0]
    )
    found = criteria(-7 * V, problem)
    assert found.fisher == pytest.approx((e[0] - e[1]) ** 2 / s2.sum())
    assert found.prior_weighted == pytest.approx(P @ (e - P @ e) ** 2 / (P @ s2))
    assert found.mse == pytest.approx(mse.fun)


def test_the_closed_form_refuses_what_it_does_not_cover():
    with pytest.raises(PatrecError, match="class 1 is neither"):
        linear_error([1], 0, Problem([Exponential([1]), Exponential([2])]))
    with pytest.raises(PatrecError, match="two classes, not 3"):
        criteria([1], random_problem("plain", 0, 3, 1))
    with pytest.raises(PatrecError, match="give a Problem"):
        criteria([1], np.eye(2))
    with pytest.raises(PatrecError, match="not NaN"):
        linear_error([1], np.nan, random_problem("plain", 0, 2, 1))
    with pytest.raises(PatrecError, match="each of 2 features"):
        linear_error([1], 0, random_problem("plain", 0, 2, 2))
