"""Means that are equal, but for rounding."""

import numpy as np

from patrec.arrays import Array


def levelled(means: Array, variances: Array) -> Array:
    """The means, a row for each class, with any gap from the first closed if it is only rounding.

    Rings about one centre have means 1e-17 apart. A direction taken from that gap is noise.

    >>> levelled(np.array([[0.3, 0], [0.1 + 0.2, 1]]), np.ones((2, 2))).tolist()
    [[0.3, 0.0], [0.3, 1.0]]
    """
    rounding = 4e-15 * (np.abs(means) + np.sqrt(np.abs(variances))).max(axis=0)
    return np.where(np.abs(means - means[0]) <= rounding, means[0], means)
