"""The two sums of EM, for all the components at once. They are fastest on column-major tables."""

import math

import numpy as np

from patrec.arrays import Array, Matrix
from patrec.numerics.chunks import blocks
from patrec.numerics.products import matmul


def log_gaussians(X: Matrix, means: Matrix, covariances: Array) -> Matrix:
    """ln N(x; m_j, S_j), as (points, components), for points that have been centred."""
    (count, d), W = means.shape, np.linalg.inv(np.linalg.cholesky(covariances))
    shifts, logs = W @ means[:, :, None], np.empty((count, len(X)))
    for rows in blocks(len(X), (count + 1) * d):
        Z = matmul(W.reshape(-1, d), X[rows].T).reshape(count, d, -1)
        Z -= shifts
        np.einsum("kij,kij->kj", Z, Z, out=logs[:, rows])
    logs *= -0.5
    logs += np.log(W.diagonal(0, 1, 2)).sum(axis=1)[:, None] - d / 2 * math.log(2 * math.pi)
    return logs.T


def weighted_covariances(X: Matrix, R: Matrix, means: Matrix) -> Array:
    """sum r (x - m)(x - m)' / sum r, for each column r of R and its weighted mean m.

    The points must have been centred, because the square of the mean is taken off afterwards.
    """
    count, d = means.shape
    sums = np.zeros((count, d, d))
    for rows in blocks(len(X), (count + 1) * d):
        weighted = (R.T[:, None, rows] * X[rows].T).reshape(count * d, -1)
        sums += matmul(weighted, X[rows]).reshape(sums.shape)
    S = sums / R.sum(axis=0)[:, None, None] - means[:, :, None] * means[:, None]
    symmetric: Array = (S + S.swapaxes(1, 2)) / 2
    return symmetric
