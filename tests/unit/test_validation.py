"""Splits, scores and cross-validation."""

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics, model_selection, pipeline, preprocessing
from sklearn.neighbors import NearestCentroid

from patrec import LDA, QDA, Euclidean, PatrecError
from patrec.evaluation import splits
from patrec.evaluation.repeats import repeated_rows
from patrec.evaluation.scores import Score, compare, paired_test, wilson_interval
from patrec.evaluation.validation import cross_validate, validation_steps
from patrec.features import Forward, Pipeline, Rank, Standardise
from patrec.tables import builtin

WINE = builtin.load("wine")
X, y = WINE.X, WINE.y


def test_folds_are_even_in_every_class_and_depend_only_on_the_seed():
    fold = splits.k_fold(y, 7, seed=3).fold
    counts = np.array([np.bincount(fold[y == k], minlength=7) for k in range(3)])
    assert np.ptp(counts, axis=1).max() == np.ptp(counts.sum(axis=0)) == 1
    np.testing.assert_array_equal(splits.k_fold(np.array(list("zyx"))[y], 7, seed=3).fold, fold)
    assert np.mean(splits.k_fold(y, 7, seed=4).fold == fold) < 0.3


def test_a_hold_out_takes_its_share_of_each_class():
    train, test = splits.hold_out(y, 0.25).rows(0)
    assert np.bincount(y[test]).tolist() == [15, 18, 12]
    assert sorted([*train, *test]) == list(range(178))


def test_cross_validation_agrees_with_scikit_learn():
    split = splits.k_fold(y, 5)
    oracle = pipeline.make_pipeline(preprocessing.StandardScaler(), NearestCentroid())
    expected = model_selection.cross_val_predict(
        oracle, X, y, cv=model_selection.PredefinedSplit(split.fold)
    )
    score = cross_validate(Pipeline([Standardise()], Euclidean()), X, y, split)
    np.testing.assert_array_equal(score.decisions, expected)
    np.testing.assert_array_equal(score.confusion[:, :3], metrics.confusion_matrix(y, expected))
    precision, recall, *_ = metrics.precision_recall_fscore_support(y, expected, average=None)
    np.testing.assert_allclose(
        [(c.precision, c.recall) for c in score.per_class], np.c_[precision, recall]
    )


def test_each_fold_is_a_step_and_the_model_is_left_unfitted():
    model = LDA()
    steps = list(validation_steps(model, X, y, splits.k_fold(y, 2)))
    assert [(step.tested, step.progress) for step in steps] == [(89, 0.5), (178, 1)]
    assert not hasattr(model, "classes_")


@pytest.mark.parametrize("selection", [Rank(10), Forward(5)])
def test_selection_on_pure_noise_scores_at_chance(selection):
    honest, leaky, labels = [], [], np.arange(60) % 2
    for seed in range(8):
        noise = np.random.default_rng(seed).normal(size=(60, 300))
        honest.append(cross_validate(Pipeline([selection], LDA()), noise, labels).error)
        leaky.append(cross_validate(LDA(), selection.fit_transform(noise, labels), labels).error)
    assert np.mean(honest) == pytest.approx(0.5, abs=0.08)
    assert np.mean(leaky) < 0.25


@pytest.mark.parametrize("kind", [LDA, QDA])
def test_leave_one_out_takes_the_shortcut_and_gives_what_refitting_does(kind):
    table, split = X[:, :3], splits.leave_one_out(y)
    (quick,) = validation_steps(kind(), table, y, split)
    refitted = cross_validate(Pipeline([], kind()), table, y, split)
    np.testing.assert_array_equal(quick.decisions, refitted.decisions)


def test_a_class_with_one_row_is_an_error_and_no_crash():
    table, labels = [[0], [1], [2], [5], [6], [7], [20]], list("bbbccca")
    for model in (LDA(), Euclidean(), LDA(loss=1 - np.eye(3))):
        score = cross_validate(model, table, labels)
        assert (score.errors, score.per_class[0].recall) == (1, 0)


@pytest.mark.parametrize(("count", "trials"), [(0, 9), (3, 150), (108, 1000), (7, 7)])
def test_the_interval_is_wilson_s(count, trials):
    expected = stats.binomtest(count, trials).proportion_ci(method="wilson")
    assert wilson_interval(count, trials) == pytest.approx(tuple(expected))


def test_rules_are_ranked_and_compared_by_mcnemar_s_test():
    near, linear = (cross_validate(kind(), X[:, :4], y) for kind in (Euclidean, LDA))
    wins = int(np.sum((linear.decisions == y) & (near.decisions != y)))
    losses = int(np.sum((linear.decisions != y) & (near.decisions == y)))
    ranked = compare([("near", near), ("linear", linear), ("again", linear)])
    assert [(entry.name, entry.rank) for entry in ranked] == [
        ("linear", 1),
        ("again", 1),
        ("near", 3),
    ]
    assert ranked[2].p_value == pytest.approx(3 * stats.binomtest(wins, wins + losses).pvalue)
    with pytest.raises(PatrecError, match="same rows"):
        paired_test(near, cross_validate(LDA(), X, y, splits.hold_out(y)))


def mistaken(first, second, loss=((0, 1, 0), (1.2, 0, 0))):
    """Two scores, each wrong on rows of its own: so many of the first class and of the second."""
    truth = np.repeat([0, 1, 0, 1], [*first, *second])
    own = np.arange(len(truth)) < sum(first)
    return [Score(("a", "b"), truth, truth ^ wrong, np.array(loss), True) for wrong in (own, ~own)]


@pytest.mark.parametrize("counts", [[(2, 2), (0, 0)], [(5, 1), (1, 3)], [(2, 1), (2, 0)]])
def test_a_few_unequal_losses_get_the_exact_permutation_test(counts):
    first, second = mistaken(*counts)
    exact = stats.permutation_test((first.losses - second.losses,), sum, permutation_type="samples")
    assert paired_test(first, second) == pytest.approx(exact.pvalue)


def test_many_differences_get_the_binomial_or_the_normal_tail():
    exact = stats.binomtest(5200, 10_200).pvalue
    assert paired_test(*mistaken((5200, 0), (5000, 0))) == pytest.approx(exact)
    z = (50 + 1.2 * 50) / np.sqrt(650 + 1.2**2 * 650)
    assert paired_test(*mistaken((350, 350), (300, 300))) == pytest.approx(2 * stats.norm.sf(z))


def test_scores_on_different_tables_of_one_length_are_not_compared():
    with pytest.raises(PatrecError, match="same rows"):
        paired_test(mistaken((3, 1), (0, 0))[0], mistaken((1, 3), (0, 0))[0])


def test_an_empty_test_set_and_a_cost_in_words_are_refused():
    with pytest.raises(PatrecError, match="no rows to test"):
        cross_validate(LDA(), X, y, splits.given_test(len(y), 0))
    with pytest.raises(PatrecError, match="must be a number"):
        cross_validate(LDA(), X, y, reject_cost="low")


def test_training_error_gets_no_interval_and_no_rank():
    score = cross_validate(LDA(), X, y, splits.on_training(y))
    assert (score.errors, score.interval, score.per_class[0].recall_interval) == (0, None, None)
    with pytest.raises(PatrecError, match="Training error cannot rank"):
        compare([("lda", score)])


@pytest.mark.parametrize("model", [LDA(), Pipeline([Standardise()], LDA())])
def test_doubtful_rows_are_rejected_and_priced(model):
    table, split = X[:, :2], splits.given_test(89, 89)
    order = np.r_[0:178:2, 1:178:2]
    doubtful = LDA().fit(table[::2], y[::2]).predict_proba(table[1::2]).max(axis=1) < 0.8
    score = cross_validate(model, table[order], y[order], split, reject_cost=0.2)
    assert score.rejected == doubtful.sum() > 0
    assert score.risk == pytest.approx((score.errors + 0.2 * score.rejected) / 89)


def test_a_long_job_can_be_left_after_any_piece():
    table, labels = np.random.default_rng(0).normal(size=(50_000, 20)), np.arange(50_000) % 2
    model = Pipeline([Standardise()], QDA())
    steps = validation_steps(model, table, labels, splits.leave_one_out(labels))
    assert next(steps).progress == 1 / 50_000


def test_copies_on_both_sides_of_a_split_are_counted():
    table = np.array([[1.0, 2], [3, 4], [3, 4], [1, 2], [5, 6], [5, 6]])
    assert repeated_rows(table, splits.given_test(3, 3)) == 1
