"""Means and scatters of many rows, with no loss to a large offset."""

from collections.abc import Callable

import numpy as np

from patrec.arrays import Array, Labels, Matrix, Vector
from patrec.numerics.chunks import blocks
from patrec.numerics.products import centred, matmul, squared_lengths
from patrec.work import Work


def deviations(X: Matrix) -> tuple[Vector, Matrix]:
    """The mean of the rows, and their deviations from it as columns.

    Measuring from the first row keeps a large offset out of the sums, and makes the deviations of
    a constant feature exactly zero.
    """
    Z = centred(X, X[0])
    shift = np.einsum("ij->i", Z) / len(X)
    Z -= shift[:, None]
    return X[0] + shift, Z


def middle(X: Matrix) -> Vector:
    """The mean of a few rows. That of a constant feature is exact."""
    mean: Vector = X[0] + (X - X[0]).sum(axis=0) / len(X)
    return mean


def standardised(X: Matrix) -> tuple[Matrix, Vector, Vector]:
    """The rows ((x - mean) / spread, 1), the mean and the spread. A constant's spread is 1."""
    mean, D = deviations(X)
    spread = np.sqrt(feature_squares(D) / len(X))
    spread[spread == 0] = 1
    Z = np.ones((len(X), len(D) + 1), order="F")
    np.divide(D.T, spread, out=Z[:, :-1])
    return Z, mean, spread


def scatter(Z: Matrix) -> Matrix:
    """The sum of z z' over the columns."""
    return matmul(Z, Z.T)


def feature_squares(Z: Matrix) -> Vector:
    """The diagonal of the scatter."""
    return squared_lengths(Z.T)


def mean_and_squares(
    X: Matrix, rows: Labels, squares: Callable[[Matrix], Array]
) -> Work[tuple[Vector, Array]]:
    """The mean of some rows, and a sum of squares of their deviations, such as the scatter.

    It takes a block of rows at a time: the total is that within the blocks plus that between them.
    """
    means, sizes, within = list[Vector](), list[int](), np.zeros(1)
    for block in blocks(len(rows), min(X.shape[1], 64 if X.shape[1] < 400 else 256)):
        # `take` is quicker, but copies all of X each time if its rows are not contiguous.
        part = X.take(rows[block], axis=0) if X.flags.c_contiguous else X[rows[block]]
        mean, Z = deviations(part)
        within = within + squares(Z)
        means.append(mean)
        sizes.append(Z.shape[1])
        yield None
    if len(means) == 1:
        return mean, within
    gaps = np.array(means) - mean
    shift = sizes @ gaps / len(rows)
    return mean + shift, within + squares((gaps - shift).T * np.sqrt(sizes))
