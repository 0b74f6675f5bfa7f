"""Two families of independent features, for which the Bayes rule is linear."""

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Matrix, Vector
from patrec.checks import as_sample, as_vector, frozen
from patrec.distributions.base import Distribution
from patrec.errors import PatrecError
from patrec.numerics.logs import log
from patrec.streams import Stream


class Bernoulli(Distribution):
    """Independent binary features:  P(x) = product of p_j^x_j (1 - p_j)^(1 - x_j).

    >>> round(float(Bernoulli([0.2, 0.5]).pdf([1, 0])), 6)
    0.1
    """

    def __init__(self, p: ArrayLike) -> None:
        self.mean = self.p = as_vector(p, "The probabilities")
        if self.p.min() < 0 or self.p.max() > 1:
            raise PatrecError("Each probability must be from 0 to 1.")
        self.cov = frozen(np.diag(self.p * (1 - self.p)))
        self.dimension = len(self.p)

    def __repr__(self) -> str:
        return f"Bernoulli({self.p.tolist()})"

    @classmethod
    def fit(cls, X: ArrayLike) -> "Bernoulli":
        """By maximum likelihood: each feature's share of ones."""
        table = as_sample(X)
        if ((table != 0) & (table != 1)).any():
            raise PatrecError("Bernoulli features are 0 or 1, but X has other values.")
        return cls(table.mean(axis=0))

    def log_density(self, X: Matrix) -> Vector:
        terms = np.where(X == 1, log(self.p), np.where(X == 0, log(1 - self.p), -np.inf))
        total: Vector = terms.sum(axis=1)
        return total

    def _draw(self, n: int, stream: Stream) -> Matrix:
        return (stream.uniform(n, self.dimension) < self.p).astype(np.float64)

    def _marginal(self, features: list[int]) -> "Bernoulli":
        return Bernoulli(self.p[features])


class Exponential(Distribution):
    """Independent features with means a_j:  p(x) = product of exp(-x_j / a_j) / a_j,  x >= 0."""

    def __init__(self, scale: ArrayLike) -> None:
        self.mean = self.scale = as_vector(scale, "The means")
        if self.scale.min() < 1e-50:
            raise PatrecError(
                "Each exponential feature's mean must be above zero (at least 1e-50)."
            )
        self.cov = frozen(np.diag(self.scale**2))
        self.dimension = len(self.scale)

    def __repr__(self) -> str:
        return f"Exponential({self.scale.tolist()})"

    @classmethod
    def fit(cls, X: ArrayLike) -> "Exponential":
        """By maximum likelihood: each feature's mean."""
        table = as_sample(X)
        if table.min() < 0:
            raise PatrecError("Exponential features are never negative, but X has such values.")
        return cls(table.mean(axis=0))

    def log_density(self, X: Matrix) -> Vector:
        logs: Vector = -X @ (1 / self.scale) - np.log(self.scale).sum()
        logs[(X < 0).any(axis=1)] = -np.inf
        return logs

    def _draw(self, n: int, stream: Stream) -> Matrix:
        return -self.scale * np.log(stream.uniform(n, self.dimension))

    def _marginal(self, features: list[int]) -> "Exponential":
        return Exponential(self.scale[features])
