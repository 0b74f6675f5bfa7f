"""What the steps of EM, k-means and the searches hold."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose

import patrec as pr
from patrec.estimators.sample import Sample

PROBLEM = pr.Problem([pr.Gaussian([0, 0], np.eye(2)), pr.Gaussian([2, 1], np.eye(2))])


def test_a_step_of_em_shares_each_point_among_its_own_class_s_components():
    X, y = PROBLEM.sample(200)
    *early, last = pr.MixtureBayes(components=3).steps(X, np.array(["a", "b"])[y])
    assert last.groups[:3] == ["a, component 1", "b, component 1", "a, component 2"]
    for k, mixture in enumerate(last.mixtures):
        assert_allclose(
            last.shares(np.arange(len(y)))[y == k, k::2], mixture.responsibilities(X[y == k])
        )
        assert not last.shares(np.arange(len(y)))[y != k, k::2].any()
    logs = np.choose(y, [mixture.logpdf(X) for mixture in last.mixtures])
    assert last.measures == {"Log likelihood per point": pytest.approx(logs.mean())}
    assert ["EM stops" in step.caption for step in (early[-1], last)] == [False, True]
    means = {mark.group: mark.mean for mark in last.result.joint.marks()}
    assert_allclose(means[3], last.mixtures[1].components[1].mean)


@pytest.mark.parametrize("method", [pr.MixtureBayes(3), pr.KMeans(6, restarts=1)], ids=repr)
def test_the_steps_of_a_run_together_keep_little_more_than_the_sample(method):
    X, y = PROBLEM.sample(20_000)
    tracemalloc.start()
    try:
        steps = list(method.steps(X, y))
        assert all(step.shares(np.arange(9)).any() and step.measures for step in steps)
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len(steps) > 12
    assert kept < 4 * X.nbytes


def test_rows_without_labels_have_no_class_to_name():
    assert Sample.unlabelled([[1], [2]]).task.name(0) == "the data"
    with pytest.raises(pr.PatrecError, match=r"LDA needs rows of two classes.* have no labels"):
        pr.LDA().fit([[1], [2]])
