"""The Parzen estimate of a density, and the histogram that it smooths."""

import math

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Labels, Matrix, Vector
from patrec.checks import as_sample, frozen
from patrec.distributions.base import Density
from patrec.errors import PatrecError
from patrec.numerics.bumps import Ruler, log_sum_exp, sum_of_bumps_on_grid
from patrec.numerics.chunks import in_chunks
from patrec.numerics.logs import log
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
        N, d = self.points.shape
        BANDWIDTH.check(bandwidth)
        h = bandwidth or scott_bandwidth((self.points - self.points[0]).var(axis=0), N)
        self.dimension, self.bandwidth, self._ruler = d, h, Ruler(self.points, unit=h)
        self._log_divisor: float = math.log(N) + d * math.log(h * math.sqrt(2 * math.pi))

    def log_density(self, X: Matrix) -> Vector:
        """p(x) = sum of exp(-|x - x_i|^2 / 2 h^2), divided by N (h sqrt(2 pi))^d."""

        def log_p(X: Matrix) -> Vector:
            D = self._ruler.squared_distances(X)  # |x - x_i|^2 / h^2, with a row for each x
            return log_sum_exp(-0.5 * D) - self._log_divisor

        return in_chunks(log_p, X, self._ruler.width)

    def log_grid(self, xs: Vector, ys: Vector) -> Matrix:
        """ln p over a grid, as (len(ys), len(xs))."""
        total = sum_of_bumps_on_grid(xs, ys, self.points, self.bandwidth)
        logs: Matrix = np.log(total) - self._log_divisor
        i, j = np.nonzero(total < 1e-135)  # far from every point, only logarithms are accurate
        logs[i, j] = self.log_density(np.column_stack([xs[j], ys[i]]))
        return logs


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
