"""k-means against scikit-learn, and what every clustering method shares."""

import numpy as np
import pytest
from sklearn import cluster, metrics
from sklearn.utils.estimator_checks import check_estimator

from patrec import KMeans, PatrecError
from patrec.estimators.clusterer import Clusterer, Partition
from patrec.estimators.registry import catalogue
from patrec.tables import builtin

X = builtin.load("iris").X


@pytest.mark.parametrize("rows", [[0, 1, 2], [0, 60, 120], [5, 6, 70, 71, 140]])
def test_from_one_start_k_means_ends_where_scikit_learn_does(rows):
    points = X + np.random.default_rng(0).normal(0, 1e-3, X.shape)  # no ties
    ours = KMeans(len(rows), start=points[rows]).fit(points)
    theirs = cluster.KMeans(len(rows), init=points[rows], n_init=1, tol=0).fit(points)
    np.testing.assert_array_equal(ours.labels_, theirs.labels_)
    np.testing.assert_allclose(ours.centres_, theirs.cluster_centers_)
    assert ours.cost_ == pytest.approx(theirs.inertia_)
    np.testing.assert_array_equal(ours.predict(points + 0.3), theirs.predict(points + 0.3))


def test_restarts_find_the_best_partition_whatever_the_offset():
    theirs = cluster.KMeans(3, n_init=20, random_state=0).fit(X)
    assert KMeans(3).fit(X).cost_ == pytest.approx(theirs.inertia_)
    assert metrics.adjusted_rand_score(KMeans(3).fit_predict(X + 1e9), theirs.labels_) == 1


def test_the_cost_never_rises_and_the_last_step_is_the_fit():
    model = KMeans(3, start=X[:3])
    steps = list(model.steps(X))
    costs = [step.measures["Cost"] for step in steps]
    assert len(costs) > 3
    assert costs == sorted(costs, reverse=True)
    np.testing.assert_array_equal(
        steps[-1].shares(np.arange(len(X))).argmax(axis=1), model.fit_predict(X)
    )
    assert steps[-1].groups == ["Cluster 1", "Cluster 2", "Cluster 3"]
    np.testing.assert_array_equal(steps[0].result.marks()[0].points, X[:3])
    assert catalogue("clustering")["k-means"] is KMeans


def test_too_few_different_points_leave_a_note():
    model = KMeans(3).fit([[0], [0], [1], [1]])
    assert (model.cost_, model.notes_) == (0, ("Only 2 of the 3 clusters have points.",))


def test_a_method_that_cannot_place_new_rows_says_so():
    class Alternate(Partition):
        def labels(self):
            return np.arange(len(X)) % 2

    class ByTurns(Clusterer):
        title = "By turns"

        def _fit(self, sample):
            return Alternate()

    assert ByTurns().fit_predict(X).sum() == 75
    with pytest.raises(PatrecError, match="fit_predict"):
        ByTurns().fit(X).predict(X)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda: KMeans(5).fit(X[:4]), "too few rows"),
        (lambda: KMeans(3, start=X[:2]).fit(X), "k = 3 rows of 4 features"),
        (lambda: KMeans(0).fit(X), "Clusters must be"),
        (lambda: KMeans().fit(X[:0]), "no rows, so there is nothing"),
        (lambda: KMeans().predict(X), "Call fit first"),
    ],
)
def test_mistakes_are_named(action, cause):
    with pytest.raises(PatrecError, match=cause):
        action()


@pytest.mark.filterwarnings("ignore:Estimator .* does not inherit")
def test_k_means_passes_scikit_learn_s_checks():
    expected = {"check_estimators_unfitted": "it wants scikit-learn's own exception class"}
    results = check_estimator(KMeans(), expected_failed_checks=expected, on_skip=None, on_fail=None)
    assert not {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
