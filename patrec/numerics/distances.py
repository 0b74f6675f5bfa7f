"""Distances to a few centres. X has a row for each point."""

import numpy as np

from patrec.arrays import Array, Labels, Matrix, Vector
from patrec.numerics.choosing import arg_max
from patrec.numerics.chunks import in_chunks
from patrec.numerics.products import matmul


def squared_gaps(X: Matrix, Y: Array) -> Vector:
    """((X - Y) ** 2).sum(axis=1), for one point Y or for one in each row."""
    gaps = X - Y
    squares: Vector = np.einsum("ij,ij->i", gaps, gaps)
    return squares


def nearest_centre(X: Matrix, centres: Matrix) -> Labels:
    """For each row, the argmin over j of |x - centres[j]|^2."""
    C = centres - centres[0]  # with differences, a large offset does no more harm than to X itself
    if len(C) > 2 and _is_uneven(C):
        # Beside a very distant centre, rounding in the product would confuse two close ones.
        return in_chunks(lambda x: np.argmin([squared_gaps(x, c) for c in centres], 0), X, len(C))
    limits = (C * (centres[0] + C / 2)).sum(axis=1)[:, None]
    return in_chunks(lambda x: arg_max(matmul(C, x.T) - limits), X, 2 * len(C))


def _is_uneven(C: Matrix) -> bool:
    """Whether some two rows are ten thousand times closer together than some other two."""
    G = matmul(C, C.T)
    halves = G.diagonal() - G
    squares = halves + halves.T
    return bool(np.count_nonzero(squares <= 1e-8 * squares.max()) > len(C))


def cluster_sums(X: Matrix, labels: Labels, count: int) -> Matrix:
    """X[labels == j].sum(axis=0) for each j below `count`."""
    if count < X.shape[1]:
        return matmul(np.equal.outer(np.arange(count), labels).astype(np.float64), X)
    return np.column_stack([np.bincount(labels, feature, count) for feature in X.T])
