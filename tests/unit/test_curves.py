import numpy as np
import pytest
from scipy.stats import norm
from sklearn.neighbors import NearestCentroid

import patrec as pr
from patrec.errors import PatrecError
from patrec.evaluation import curves
from patrec.evaluation.directions import Directions, angle_of, unit
from patrec.evaluation.draws import draw
from patrec.features import Pipeline, Standardise

ROUND = pr.Problem([pr.Gaussian([1, 1], np.eye(2)), pr.Gaussian([3, 3], np.eye(2))])
CRITERIA = pr.Problem(
    [pr.Gaussian([1, 0], [[1, 0.6], [0.6, 1.5]]), pr.Gaussian([3, 1.5], [[0.5, -0.3], [-0.3, 2]])],
    priors=[0.3, 0.7],
)


def test_each_trial_is_the_nearest_mean_rule_of_its_own_sample():
    curve = curves.learning_curve(pr.Euclidean(), ROUND, [6, 40], repeats=3, seed=4)
    for repeat, place in np.ndindex(3, 2):
        X, y = ROUND.sample([6, 40][place], seed=4, stream=2 + repeat)
        first, second = X[y == 0].mean(axis=0), X[y == 1].mean(axis=0)
        V, middle = (second - first) / np.linalg.norm(second - first), (first + second) / 2
        exact = (norm.cdf(V @ (1 - middle)) + norm.cdf(V @ (middle - 3))) / 2
        assert curve.unseen[repeat, place] == pytest.approx(exact)
        assert curve.training[repeat, place] == np.mean(((X - middle) @ V > 0) != y)


def test_a_band_is_the_tenth_percentile_the_mean_and_the_ninetieth():
    curve = curves.learning_curve(pr.LDA(), ROUND, [8, 30], repeats=14)
    low, high = np.quantile(curve.unseen, [0.1, 0.9], axis=0)
    assert curve.band(curve.unseen) == pytest.approx(np.array([low, curve.unseen.mean(0), high]))


def test_partial_curves_fill_one_draw_at_a_time_and_stay_as_they_were():
    steps = list(dict.fromkeys(curves.learning_steps(pr.LDA(), ROUND, [10, 20, 40], repeats=2)))
    assert [np.isfinite(step.unseen).sum() for step in steps] == list(range(7))
    assert (steps[3].progress, steps[-1].progress) == (0.5, 1)
    assert np.isnan(steps[2].band(steps[2].unseen)[1]).tolist() == [False, False, True]


def test_too_few_points_leave_a_gap_with_its_reason_and_no_rule_at_all_is_refused():
    curve = curves.learning_curve(pr.QDA(), ROUND, [4, 40], repeats=3)
    assert np.isnan(curve.band(curve.unseen)[1]).tolist() == [True, False]
    assert "shrinkage" in curve.refusal.lower()
    with pytest.raises(PatrecError, match=r"(?i)shrinkage"):
        curves.learning_curve(pr.QDA(), ROUND, [4])


def test_trunks_problem_peaks_as_his_formula_says():
    m = 1 / np.sqrt(np.arange(1, 401))
    problem = pr.Problem([pr.Gaussian(sign * m, np.eye(400)) for sign in (-1, 1)])
    curve = curves.dimension_curve(pr.Euclidean(), problem, [1, 20, 400], size=10, repeats=12)
    one, some, all_ = curve.unseen.mean(axis=0)
    assert some < one
    assert some < all_
    # With many features, h has mean r and variance r + d/n, plus d/n² from the estimated midpoint.
    r = m @ m
    assert all_ == pytest.approx(norm.sf(r / np.sqrt(r * 1.1 + 400 / 10 + 400 / 100)), abs=0.03)


@pytest.mark.parametrize(
    ("classes", "error"),
    [
        (ROUND.distributions, 0.0786496),
        ([pr.Bernoulli([0.2, 0.5, 0.3]), pr.Bernoulli([0.8, 0.6, 0.7])], 0.2),
        ([pr.Exponential([1, 2]), pr.Exponential([3, 0.5])], 0.2212372),
    ],
)
def test_noise_features_leave_the_bayes_error_alone(classes, error):
    noisy = curves.with_noise(pr.Problem(classes), 3)
    assert noisy.dimension == classes[0].dimension + 3
    result = pr.bayes_error(noisy)
    assert result.value == pytest.approx(error, abs=result.tolerance + 1e-6)


def test_a_sweep_sets_the_option_on_a_copy_even_inside_a_pipeline():
    plain, piped = pr.LDA(), Pipeline([Standardise()], pr.LDA())
    sample = draw(CRITERIA, 50)
    expected = [
        pr.true_error(pr.LDA(shrinkage=s).fit(sample.X, sample.y), CRITERIA).value for s in (0, 1)
    ]
    for classifier in (plain, piped):
        curve = curves.option_curve(classifier, CRITERIA, "shrinkage", [0, 1], 50, repeats=1)
        assert curve.unseen[0] == pytest.approx(expected)
    assert plain.shrinkage == piped.classifier.shrinkage == 0


def test_a_tables_draws_keep_proportions_nest_and_never_test_what_they_learnt():
    X, y = np.arange(100.0)[:, None], np.repeat(["b", "a"], [80, 20])
    small, large, other = draw((X, y), 10), draw((X, y), 70), draw((X, y), 70, repeat=1)
    assert np.bincount(small.y).tolist() == [2, 8]
    assert (large.X[:10] == small.X).all()
    assert sorted([*large.X[:, 0], *large.judge[0][:, 0]]) == list(range(100))
    assert set(other.X[:, 0]) != set(large.X[:, 0])
    with pytest.raises(PatrecError, match="1 to 70 rows"):
        draw((X, y), 71)


def test_labels_that_mean_nothing_are_learnt_by_heart_and_fail_when_held_out():
    X, y = pr.Gaussian([0, 0], np.eye(2)).sample(200), np.arange(200) % 2
    curve = curves.learning_curve(pr.KNN(k=1), (X, y), [140], repeats=10)
    assert curve.training.max() == 0
    assert curve.unseen.mean() == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize("source", [ROUND, ROUND.sample(60)], ids=["truth", "table"])
def test_another_librarys_model_has_the_curve_of_the_same_rule_here(source):
    theirs, ours = (
        curves.learning_curve(model, source, [10, 30], repeats=2).unseen
        for model in (NearestCentroid(), pr.Euclidean())
    )
    np.testing.assert_allclose(theirs, ours, atol=0.01)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((pr.LDA, ROUND, [10]), r"such as LDA\(\)"),
        ((pr.LDA(), ROUND, 10), "a list of values"),
        ((pr.LDA(), ROUND, ["ten"]), "must be real numbers"),
        ((pr.LDA(), ROUND.sample(60), [10.5]), "whole number"),
        ((pr.LDA(), pr.read_table("iris"), [10]), r"given as \(X, y\)"),
    ],
)
def test_a_mistaken_argument_is_named(arguments, cause):
    with pytest.raises(PatrecError, match=cause):
        curves.learning_curve(*arguments, repeats=1)


def test_turning_v_finds_the_line_of_least_error_and_fishers_peak():
    *_, turn = Directions(CRITERIA).turn_steps(-60)
    assert turn.best.error == pytest.approx(0.0748832, abs=1e-6)
    peak = turn.angles[turn.criteria[0].argmax()]
    assert peak == pytest.approx(angle_of([1.269380, 0.319767]), abs=0.75)


def test_the_best_cut_of_a_sample_respects_ties_and_may_point_either_way():
    Z, y = np.array([[0, 0], [1, 0], [1, 0], [2, 0], [4, 0]]), np.array([1, 1, 0, 1, 0])
    line = Directions(CRITERIA, (Z, np.eye(2)[:, y])).best_along(unit(0))
    assert (line.V[0], line.v0, line.error) == (-1, 3, 0.2)
