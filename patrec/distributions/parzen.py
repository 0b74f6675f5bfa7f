"""The Parzen estimate of a density, and the histogram that it smooths."""

import math

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Labels, Matrix, Vector
from patrec.checks import as_sample, frozen
from patrec.distributions.base import Density
from patrec.errors import PatrecError
from patrec.numerics.chunks import BLOCK, blocks, in_chunks
from patrec.numerics.logs import log
from patrec.numerics.moments import feature_squares, mean_and_squares
from patrec.numerics.products import centred, matmul, squared_lengths
from patrec.options import Option

BANDWIDTH = Option(
    "bandwidth",
    "Bandwidth",
    "number",
    "The standard deviation of each bump. Automatic: Scott's rule.",
    low=1e-50,
    high=1e100,
    automatic=True,
    span=(0.03, 3),
    logarithmic=True,
)
_BINS = Option("bins", "The number of bins", "integer", low=1, high=10**6, automatic=True)


def scott_bandwidth(variances: Vector, rows: float) -> float:
    """s n^(-1 / (d + 4)), over the d features that vary, with s^2 their mean variance."""
    varying = variances[variances > 0]
    return float(varying.mean() ** 0.5 * rows ** (-1 / (len(varying) + 4))) if len(varying) else 1.0


class ParzenDensity(Density):
    """p(x) = the mean of N(x; x_i, h^2 I) over the points x_i."""

    def __init__(self, X: ArrayLike, bandwidth: float | None = None) -> None:
        self.points = frozen(as_sample(X))
        n, self.dimension = self.points.shape
        self._mean, squares = mean_and_squares(self.points, np.arange(n), feature_squares)
        BANDWIDTH.check(bandwidth)
        self.bandwidth = h = bandwidth or scott_bandwidth(squares / n, n)
        self._columns = np.empty((self.dimension + 1, n))
        for rows in blocks(n, self.dimension):
            Z = centred(self.points[rows], self._mean) / h
            self._columns[:-1, rows], self._columns[-1, rows] = Z, -0.5 * squared_lengths(Z)
        self._expands = self._columns[-1].min() > -1e6
        self._log_scale: float = -math.log(n) - self.dimension * math.log(
            h * math.sqrt(2 * math.pi)
        )

    def log_density(self, X: Matrix) -> Vector:
        # However many points there are, as many queries as features share each pass over them.
        width = min(len(self.points), BLOCK // self.dimension + 1)
        sums: Vector = in_chunks(self._log_sum, X, width)
        return sums + self._log_scale

    def log_grid(self, xs: Vector, ys: Vector) -> Matrix:
        """ln p over a grid, as (len(ys), len(xs)). A bump is a product of one factor per axis,
        so the whole sum is one matrix product."""
        total = np.zeros((len(ys), len(xs)))
        for rows in blocks(len(self.points), max(len(xs), len(ys)) // 4 + 1):
            across, up = (
                np.exp(np.maximum(-0.5 * ((axis[:, None] - at) / self.bandwidth) ** 2, -350))
                for axis, at in zip((xs, ys), self.points[rows].T, strict=True)
            )
            total += matmul(up, across.T)
        logs: Matrix = np.log(total) + self._log_scale
        i, j = np.nonzero(total < 1e-135)  # so far from every point that the factors were cut off
        logs[i, j] = self.log_density(np.column_stack([xs[j], ys[i]]))
        return logs

    def _log_sum(self, X: Matrix) -> Vector:
        if self._expands:  # expanding the square loses nothing that matters
            Z = centred(X, self._mean) / self.bandwidth
            exponents = matmul(np.vstack([Z, np.ones(len(X))]).T, self._columns)
            shared = -0.5 * squared_lengths(Z)
        else:
            exponents, shared = np.zeros((len(X), len(self.points))), np.zeros(len(X))
            for j in range(self.dimension):
                exponents -= 0.5 * ((X[:, j, None] - self.points[:, j]) / self.bandwidth) ** 2
        top = exponents.max(axis=1)
        exponents -= top[:, None]
        if exponents.min(initial=0) < -700:  # exp is slow where it underflows
            np.maximum(exponents, -700, out=exponents)
        total: Vector = np.log(np.exp(exponents, out=exponents).sum(axis=1)) + top + shared
        return total


class HistogramDensity(Density):
    """p(x) = the share of the points in x's bin, over its volume. `edges` has a row per feature."""

    def __init__(self, X: ArrayLike, bins: int | None = None) -> None:
        points = as_sample(X)
        n, d = points.shape
        _BINS.check(bins)
        self.dimension, self.bins = d, int(bins or math.ceil(2 * n ** (1 / (d + 2))))
        if self.bins**d > 10**6:
            raise PatrecError("That makes over a million bins. Use fewer bins or fewer features.")
        self.edges = frozen(np.linspace(points.min(axis=0), points.max(axis=0), self.bins + 1).T)
        if np.diff(self.edges).min() <= 0:
            raise PatrecError("A histogram needs points that differ in every feature.")
        counts = np.bincount(self._cells(points), minlength=self.bins**d)
        self._logs = log(counts / n) - np.log(np.ptp(points, axis=0) / self.bins).sum()

    def log_density(self, X: Matrix) -> Vector:
        inside = ((self.edges[:, 0] <= X) & (self.edges[:, -1] >= X)).all(axis=1)
        return np.where(inside, self._logs[self._cells(X)], -np.inf)

    def _cells(self, X: Matrix) -> Labels:
        places = [
            np.searchsorted(e[1:-1], x, "right") for e, x in zip(self.edges, X.T, strict=True)
        ]
        return np.asarray(np.ravel_multi_index(places, (self.bins,) * self.dimension))
