"""The two sums of EM, for all the components at once. They are fastest on column-major tables."""

import math

import numpy as np

from patrec.arrays import Array, Matrix, Vector
from patrec.numerics.chunks import blocks
from patrec.numerics.products import matmul


def log_gaussians(X: Matrix, means: Matrix, covariances: Array) -> Matrix:
    """ln N(x; m_j, S_j), as (points, components), for points that have been centred."""
    (count, d), L = means.shape, np.linalg.cholesky(covariances)
    W = np.linalg.inv(L)  # z = W (x - m) has covariance I
    W, shifts = W.reshape(-1, d), (W @ means[:, :, None]).reshape(-1, 1)
    logs = np.empty((count, len(X)))
    for rows in blocks(len(X), (count + 1) * d):
        Z = matmul(W, X[rows].T)
        Z -= shifts
        Z = Z.reshape(count, d, -1)
        np.einsum("kij,kij->kj", Z, Z, out=logs[:, rows])
    logs *= -0.5
    logs -= np.log(L.diagonal(0, 1, 2) * math.sqrt(2 * math.pi)).sum(axis=1, keepdims=True)
    return logs.T


def weighted_covariances(X: Matrix, R: Matrix, N: Vector, means: Matrix) -> Array:
    """sum r (x - m)(x - m)' / N for each column r of R, whose sum is N and weighted mean is m.

    The points must have been centred, because the square of the mean is taken off afterwards.
    """
    count, d = means.shape
    sums = np.zeros((count * d, d))
    for rows in blocks(len(X), (count + 1) * d):
        x = X[rows]
        sums += matmul((R.T[:, None, rows] * x.T).reshape(count * d, -1), x)
    S: Array = sums.reshape(count, d, d) / N[:, None, None] - means[:, :, None] * means[:, None]
    return (S + S.swapaxes(1, 2)) / 2
