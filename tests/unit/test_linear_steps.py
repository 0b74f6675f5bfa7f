"""The steps and pauses of the Gaussian and linear methods."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import patrec as pr


def overlapping(rows, features, classes):
    y = np.arange(rows) % classes
    return np.random.default_rng(0).normal(size=(rows, features)) + 0.2 * y[:, None], y


def test_a_perceptron_step_measures_and_points_out_its_mistakes():
    X, y = overlapping(60, 2, 2)
    steps = list(pr.Perceptron(updates=300).steps(X, y))
    errors = [np.mean(step.result.scores(X).argmax(axis=1) != y) for step in steps]
    assert len(steps) == 301
    assert_allclose([step.measures["Training error"] for step in steps], errors)
    assert_allclose([step.measures["best so far"] for step in steps], np.minimum.accumulate(errors))
    assert all(step.rows["corrected next"][0] in step.rows["wrong now"] for step in steps[:-1])
    assert steps[-1].caption.endswith(f"its best had {round(60 * min(errors))}.")
    assert (steps[-1].point, steps[-1].progress) == (None, 1)


def test_newtons_steps_lower_the_cross_entropy_to_that_of_the_fit():
    X, y = overlapping(200, 3, 3)
    costs = [step.measures["Cross-entropy"] for step in pr.Logistic().steps(X, y)]
    assert costs == sorted(costs, reverse=True)
    assert costs[-1] < costs[0]
    assert_allclose(
        costs[-1], -np.log(pr.Logistic().fit(X, y).predict_proba(X)[range(200), y]).mean()
    )


def test_a_newton_step_on_a_large_table_pauses_inside():
    work = pr.Logistic().fitting(*overlapping(7000, 64, 10))
    next(filter(None, work))
    pauses = next(count for count, step in enumerate(work) if step)
    assert pauses > 7000 * 585**2 / 2 / 3e7  # the multiplications in one Hessian


@pytest.mark.parametrize("kind", [pr.LDA, pr.QDA])
def test_estimating_and_leaving_one_out_pause_on_a_long_table(kind):
    X, y = overlapping(20_000, 40, 2)
    assert list(kind().fitting(X, y)).count(None) >= 10
    assert len(list(kind().leaving_one_out(X, y))) >= 20
