"""Probabilities that are held as logarithms."""

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Array

LOWEST = -1e300
"""Stands for ln 0 in scores, so that the difference of two scores is always a number."""


def log(values: ArrayLike) -> Array:
    """The natural logarithm, with ln 0 = -inf and no warning."""
    with np.errstate(divide="ignore"):
        result: Array = np.log(np.asarray(values))
    return result


def softmax(logs: Array, axis: int = 0) -> tuple[Array, Array]:
    """exp(logs) scaled to sum to one along an axis, and the log of what it summed to."""
    logs = logs.swapaxes(0, axis)
    top = np.maximum(logs.max(axis=0), LOWEST)
    shares = logs - top
    np.exp(shares, out=shares)
    total = shares.sum(axis=0)
    shares /= np.maximum(total, 1)  # the total is at least 1, unless every term is zero
    return shares.swapaxes(0, axis), top + log(total)
