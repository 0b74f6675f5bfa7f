"""Classes that are named 1, 2, 3, and so are not numbered as they are named."""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import norm

import patrec as pr
from patrec import plot
from patrec.evaluation.roc import true_roc

PROBLEM = pr.Problem([pr.Gaussian([m], [[1]]) for m in (0, 2, 4)], names=["1", "2", "3"])


def cutting(cuts, first):
    return SimpleNamespace(predict=lambda X: np.digitize(X[:, 0], cuts) + first)


@pytest.mark.parametrize("first", [0, 1])
def test_labels_from_zero_are_places_and_labels_up_to_three_are_names(first):
    error = pr.true_error(cutting([1, 3], first), PROBLEM).value
    assert error == pytest.approx(4 / 3 * norm.cdf(-1), abs=1e-4)


def test_labels_that_could_be_either_are_refused():
    with pytest.raises(pr.PatrecError, match="label 1, which could mean the class named “1” or"):
        pr.true_error(cutting([1], 1), PROBLEM)


def in_a_row(names):
    return pr.Problem([pr.Gaussian([2 * k, 0], np.eye(2)) for k in range(len(names))], names=names)


@pytest.mark.parametrize(("names", "labels"), [("12", [1, 2]), ("21", [2, 1]), ("12", [0, 1])])
def test_the_roc_curve_reads_labels_as_the_true_error_does(names, labels):
    rule = pr.Euclidean().fit([[0, 0], [2, 0]], labels)
    assert true_roc(rule, in_a_row(list(names))).auc == pytest.approx(norm.cdf(np.sqrt(2)))


def test_a_map_is_the_same_whether_the_labels_are_places_or_names():
    problem = in_a_row(["1", "2", "3"])
    X, y = problem.sample(30)

    def drawn(first):
        rules = cutting([1, 3], first), pr.LDA().fit(X, y + first)
        (axes,) = plot.regions(*rules, problem=problem, X=X, y=y + first).axes
        areas = [(p.get_facecolor(), p.get_path().vertices.tolist()) for p in axes.patches]
        return areas, [line.get_xydata().tolist() for line in axes.lines]

    assert drawn(1) == drawn(0)


@pytest.mark.parametrize(
    "use", [true_roc, lambda rule, problem: plot.regions(rule, problem=problem)]
)
def test_the_roc_curve_and_the_map_also_refuse_labels_that_could_be_either(use):
    with pytest.raises(pr.PatrecError, match="label 1, which could mean"):
        use(cutting([], 1), in_a_row(["1", "2"]))


def test_a_designed_rule_needs_no_help_where_the_names_are_numbers_out_of_order():
    classes = [pr.Gaussian([m], [[1]]) for m in (0, 2)]
    problem = pr.Problem(classes, names=["1", "0"])
    assert pr.true_error(pr.LDA().design(problem), problem).value == pytest.approx(0.158655, 1e-5)
