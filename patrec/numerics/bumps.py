"""The parts of a sum of Gaussian bumps, one on each of many points."""

import numpy as np

from patrec.arrays import Matrix, Vector
from patrec.numerics.chunks import BLOCK, blocks
from patrec.numerics.products import matmul


class Ruler:
    """Measures distances to fixed points, in a given unit."""

    def __init__(self, points: Matrix, unit: float) -> None:
        self._points, self._unit, self._origin = points, unit, points[0]
        n, d = points.shape
        self.width = min(n, BLOCK // d + 1)
        """For `in_chunks`: at least as many queries as features share a pass over the points."""
        self._terms = np.empty((d + 2, n))
        for rows in blocks(n, d):
            self._terms[:, rows] = self._expanded(points[rows])
        self._expands = self._terms[-2].max() < 4e6  # beyond this, rounding would matter

    def squared_distances(self, X: Matrix) -> Matrix:
        """(((X[:, None] - points) / unit) ** 2).sum(axis=2), to about 1e-9."""
        if self._expands:  # |x - p|^2 = -2 x'p + |p|^2 + |x|^2, all in one matrix product
            Z = self._expanded(X)
            return matmul(np.vstack([-2 * Z[:-2], Z[-1], Z[-2]]).T, self._terms)
        squares = np.zeros((len(X), len(self._points)))
        for x, p in zip(X.T, self._points.T, strict=True):
            squares += ((x[:, None] - p) / self._unit) ** 2
        return squares

    def _expanded(self, X: Matrix) -> Matrix:
        """A column (z, |z|^2, 1) for each row."""
        Z = np.ones((X.shape[1] + 2, len(X)))
        np.subtract(X.T, self._origin[:, None], out=Z[:-2])
        Z[:-2] /= self._unit
        np.einsum("ij,ij->j", Z[:-2], Z[:-2], out=Z[-2])
        return Z


def log_sum_exp(A: Matrix) -> Vector:
    """log(exp(A).sum(axis=1)), with no overflow or underflow. A is overwritten."""
    top = A.max(axis=1)
    A -= top[:, None]
    if A.min(initial=0) < -700:  # exp is slow where it underflows
        np.maximum(A, -700, out=A)
    total: Vector = np.log(np.exp(A, out=A).sum(axis=1)) + top
    return total


def sum_of_bumps_on_grid(xs: Vector, ys: Vector, points: Matrix, h: float) -> Matrix:
    """The sum of exp(-|(x, y) - p|^2 / 2 h^2) over the points, as (len(ys), len(xs)).

    A bump is a product of one factor for each axis, so the whole sum is one matrix product. Each
    factor is at least exp(-350), so a sum below 1e-135 is not accurate.
    """
    total = np.zeros((len(ys), len(xs)))
    for rows in blocks(len(points), max(len(xs), len(ys)) // 4 + 1):
        across, up = (
            np.exp(np.maximum(-0.5 * ((axis[:, None] - at) / h) ** 2, -350))
            for axis, at in zip((xs, ys), points[rows].T, strict=True)
        )
        total += matmul(up, across.T)
    return total
