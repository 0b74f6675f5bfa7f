"""True errors where the classes are named 1, 2, 3, and so are not numbered as they are named."""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import norm

import patrec as pr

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
