"""A simulated figure is the least possible one plus an excess, so it is never below it."""

import numpy as np
import pytest
from scipy.stats import multivariate_normal

import patrec as pr
from patrec.evaluation import curves
from tests.unit.error_oracles import BlackBox, random_problem

COVARIANCES = [[2, 0.9], [0.9, 1.2]], [[0.5, -0.35], [-0.35, 1.1]]


def apart(first, second):
    return pr.Problem(list(map(pr.Gaussian, (first, second), COVARIANCES)))


def test_a_small_error_of_k_nn_is_that_of_a_sum_over_a_fine_grid():
    problem = apart([-4, 0], [3.5, 0.6])
    rule = pr.KNN().fit(*problem.sample(300))
    grid = np.stack(np.meshgrid(np.arange(-4, 6, 0.02), np.arange(-6, 9, 0.02)), -1).reshape(-1, 2)
    first, second = (multivariate_normal(p.mean, p.cov).pdf(grid) for p in problem.distributions)
    expected = np.where(rule.predict(grid), first, second).sum() * 0.02**2 / 2
    found = pr.true_error(rule, problem)
    assert expected == pytest.approx(0.00024, abs=1e-5)
    assert found.value == pytest.approx(expected, rel=0.1)
    assert abs(found.value - expected) <= found.tolerance < 1e-4


@pytest.mark.parametrize("kind", [pr.KNN, pr.Parzen])
@pytest.mark.parametrize("gap", [2.6, 7.5, 10, 16])
def test_no_distance_puts_a_simulated_error_below_the_bayes_error(kind, gap):
    problem = apart([0, 0], [gap, 0.6])
    found = pr.true_error(kind().fit(*problem.sample(300)), problem, 1e-3)
    assert found.method.startswith("simulation")
    assert found.value >= pr.bayes_error(problem).value > 0


@pytest.mark.parametrize("seed", range(4))
def test_a_rule_that_is_nearly_bayes_stays_above_a_floor_that_is_simulated_too(seed):
    plain = random_problem("plain", seed, 3, 4)
    problem = pr.Problem(plain.distributions, plain.priors, [[0, 1, 1], [1.1, 0, 1], [1, 1, 0]])
    found = pr.true_error(pr.QDA().fit(*problem.sample(30_000)), problem, 0.01)
    assert found.error >= pr.bayes_error(problem, 0.01).value
    assert found.risk >= pr.bayes_risk(problem, 0.01).value


@pytest.mark.parametrize("seed", range(6))
def test_every_figure_of_a_simulation_is_within_its_own_tolerance(seed):
    plain = random_problem("unequal priors" if seed % 2 else "plain", seed, 2, 4)
    problem = pr.Problem(plain.distributions, plain.priors, [[0, 3], [1, 0]])
    rule = pr.LDA().design(random_problem("plain", seed + 50, 2, 4))
    exact, found = pr.true_error(rule, problem), pr.true_error(BlackBox(rule), problem, 3e-3)
    assert found.method.startswith("simulation")
    assert abs(found.error - exact.error) <= found.error_tolerance <= 3e-3
    assert abs(found.risk - exact.risk) <= found.risk_tolerance <= 0.01
    assert (np.abs(found.confusion - exact.confusion) <= found.confusion_tolerance).all()
    assert found.confusion_tolerance.max() < 0.1


def test_the_excess_takes_under_half_of_the_points_that_counting_took():
    problem = apart([0, 0], [2.6, 0.6])
    found = pr.true_error(pr.KNN().fit(*problem.sample(300)), problem)
    assert found.tolerance <= 1e-3
    assert int(found.method.split()[2].replace(",", "")) < 128_800 / 2


def test_a_curve_repeats_and_no_point_of_it_is_below_the_bayes_error():
    problem = apart([-4, 0], [3.5, 0.6])
    first, again = (curves.learning_curve(pr.KNN(), problem, [20, 300], 3) for _ in range(2))
    np.testing.assert_array_equal(first.unseen, again.unseen)
    assert first.unseen.min() >= pr.bayes_error(problem).value
