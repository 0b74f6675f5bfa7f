"""Weighted sums of distributions."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Array, Matrix, Vector
from patrec.checks import as_weights, at_points, frozen
from patrec.distributions.base import Distribution, as_distributions
from patrec.distributions.expectation_maximisation import iterate
from patrec.numerics.logs import log, softmax
from patrec.streams import Stream
from patrec.work import run_out


class Mixture(Distribution):
    """p(x) = sum of w_j p_j(x). The weights are equal unless given."""

    def __init__(
        self, components: Sequence[Distribution], weights: ArrayLike | None = None
    ) -> None:
        self.components = as_distributions(components, "component")
        self.dimension = self.components[0].dimension
        self.weights = as_weights(weights, len(self.components), "The weights")
        self.mean = frozen(self.weights @ np.array([part.mean for part in self.components]))

    def __repr__(self) -> str:
        return f"Mixture({list(self.components)}, {self.weights.tolist()})"

    @staticmethod
    def fit(
        X: ArrayLike,
        components: int = 2,
        covariance: str = "full",
        start: "Mixture | ArrayLike | None" = None,
        seed: int = 0,
    ) -> "Mixture":
        """The Gaussian mixture that EM ends at. `em_steps` gives its history and notes."""
        last = run_out(iterate(X, components, covariance, start, seed))
        return Mixture(last.components(), last.weights)

    @cached_property
    def cov(self) -> Matrix:  # type: ignore[override]
        """The spread within the components plus the spread between them."""
        about_mean = [
            part.cov + np.outer(part.mean - self.mean, part.mean - self.mean)
            for part in self.components
        ]
        return frozen(np.tensordot(self.weights, about_mean, axes=1))

    def log_terms(self, X: Matrix) -> Matrix:
        """ln w_j p_j(x), a row per component, for a table that is known to be valid."""
        terms = np.array([part.log_density(X) for part in self.components])
        terms += log(self.weights)[:, None]
        return terms

    def log_density(self, X: Matrix) -> Vector:
        return softmax(self.log_terms(X))[1]

    def responsibilities(self, x: ArrayLike) -> Array:
        """P(j | x), a column per component. Where none can give x, they are the weights."""

        def shares(X: Matrix) -> Matrix:
            posterior, total = softmax(self.log_terms(X))
            posterior[:, total == -np.inf] = self.weights[:, None]
            return posterior.T

        return at_points(shares, x, self.dimension)

    def _draw(self, n: int, stream: Stream) -> Matrix:
        edges = np.cumsum(self.weights)
        source = np.searchsorted(edges, stream.child("component").uniform(n)[:, 0] * edges[-1])
        X = np.empty((n, self.dimension))
        for j, part in enumerate(self.components):
            # Every component draws every row, so changing a weight moves only the rows it must.
            np.copyto(X, part.sample(n, stream.child("points")), where=(source == j)[:, None])
        return X

    def _marginal(self, features: list[int]) -> "Mixture":
        return Mixture([part.marginal(features) for part in self.components], self.weights)
