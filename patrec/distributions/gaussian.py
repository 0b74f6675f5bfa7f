"""The Gaussian distribution, in any dimension."""

import math

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Array, Matrix, Vector
from patrec.checks import as_sample, as_vector, at_points
from patrec.distributions.base import Distribution
from patrec.distributions.covariance import Covariance, SingularError
from patrec.distributions.spans import check_spans
from patrec.errors import PatrecError
from patrec.numerics.moments import deviations, scatter
from patrec.numerics.products import matmul
from patrec.streams import Stream


class Gaussian(Distribution):
    """N(m, S):  p(x) = exp(-(x - m)' S^-1 (x - m) / 2) / sqrt((2 pi)^d |S|).

    >>> round(float(Gaussian([0, 1], [[1, 0], [0, 1]]).pdf([0.2, 1.3])), 6)
    0.149139
    """

    def __init__(self, mean: ArrayLike, cov: ArrayLike | Covariance) -> None:
        self.mean = as_vector(mean, "The mean")
        self.covariance = cov if isinstance(cov, Covariance) else Covariance(cov)
        self.cov = self.covariance.matrix
        self.dimension = d = len(self.mean)
        if len(self.cov) != d:
            raise PatrecError(
                f"The mean has {d} features, so the covariance must be {d} × {d}, "
                f"not {len(self.cov)} × {len(self.cov)}."
            )
        self.log_peak = -(d * math.log(2 * math.pi) + self.covariance.log_det) / 2

    def __repr__(self) -> str:
        return f"Gaussian({self.mean.tolist()}, {self.cov.tolist()})"

    @classmethod
    def fit(cls, X: ArrayLike, unbiased: bool = False) -> "Gaussian":
        """The sample mean, and the scatter over N (maximum likelihood) or N - 1 (unbiased)."""
        table = as_sample(X)
        check_spans(table)
        mean, Z = deviations(table)
        try:
            return cls(mean, scatter(Z) / max(len(table) - unbiased, 1))
        except SingularError:
            raise SingularError(
                "These points do not spread in every direction, so no Gaussian fits them. Use more "
                "rows than features, and leave out features that are constant or repeat others."
            ) from None

    def mahalanobis(self, x: ArrayLike) -> Array:
        """The distance sqrt((x - m)' S^-1 (x - m)) of a point, or of each row of a table."""
        return np.sqrt(at_points(self._squared_distance, x, self.dimension))

    def log_density(self, X: Matrix) -> Vector:
        return self.log_peak - 0.5 * self._squared_distance(X)

    def _squared_distance(self, X: Matrix) -> Vector:
        return self.covariance.inverse.squared_distances(X, self.mean)

    def _draw(self, n: int, stream: Stream) -> Matrix:
        # x = m + L z: the same z for any m and S, so points glide when the parameters change.
        z = stream.normal(n, self.dimension).T
        return (self.mean[:, None] + matmul(self.covariance.cholesky, z)).T

    def _marginal(self, features: list[int]) -> "Gaussian":
        return Gaussian(self.mean[features], self.cov[np.ix_(features, features)])
