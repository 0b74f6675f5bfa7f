"""Distances to a few centres, and projections. X has a row for each point."""

import numpy as np

from patrec.arrays import Array, Labels, Matrix, Vector
from patrec.numerics.choosing import arg_max
from patrec.numerics.chunks import blocks, in_chunks
from patrec.numerics.products import centred, matmul


def projected(X: Matrix, origin: Vector, M: Matrix) -> Matrix:
    """(X - origin) @ M.T"""
    return in_chunks(lambda x: matmul(M, centred(x, origin)), X, X.shape[1]).T


def about_mean(X: Matrix) -> tuple[Matrix, Vector]:
    """X - mean as a column-major table, and the mean."""
    Z = np.empty(X.shape, order="F")
    for rows in blocks(len(X), 2 * X.shape[1]):
        Z[rows] = centred(X[rows], X[0]).T
    shift = Z.mean(axis=0)
    Z -= shift
    return Z, X[0] + shift


def squared_gaps(X: Matrix, Y: Array) -> Vector:
    """((X - Y) ** 2).sum(axis=1), for one point Y or for one in each row."""
    gaps = X - Y
    squares: Vector = np.einsum("ij,ij->i", gaps, gaps)
    return squares


def nearest_centre(X: Matrix, centres: Matrix) -> Labels:
    """For each row, the argmin over j of |x - centres[j]|^2."""
    C = centres - centres[0]  # with differences, a large offset does no more harm than to X itself
    limits = (C * (centres[0] + C / 2)).sum(axis=1)[:, None]
    return in_chunks(lambda x: arg_max(matmul(C, x.T) - limits), X, 2 * len(C))


def cluster_sums(X: Matrix, labels: Labels, count: int) -> Matrix:
    """X[labels == j].sum(axis=0) for each j below `count`."""
    if count < X.shape[1]:
        return matmul(np.equal.outer(np.arange(count), labels).astype(np.float64), X)
    return np.column_stack([np.bincount(labels, feature, count) for feature in X.T])
