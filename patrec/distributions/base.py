"""What every density can do, and what a distribution adds."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Array, Matrix, Vector
from patrec.checks import at_points
from patrec.errors import PatrecError, quoted
from patrec.numerics.chunks import in_chunks
from patrec.streams import Stream


class Immutable:
    """A value: its attributes are set once."""

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self.__dict__:
            raise AttributeError(f"A {type(self).__name__} cannot be changed. Make a new one.")
        super().__setattr__(name, value)


class Density(Immutable, ABC):
    """A function p(x) of points with `dimension` features."""

    dimension: int

    @abstractmethod
    def log_density(self, X: Matrix) -> Vector:
        """ln p(x) for each row of a table that is known to be valid."""

    def logpdf(self, x: ArrayLike) -> Array:
        """ln p(x) at a point, or at each row of a table."""
        width = self.dimension
        return at_points(lambda X: in_chunks(self.log_density, X, width), x, width)

    def pdf(self, x: ArrayLike) -> Array:
        """p(x) at a point, or at each row of a table."""
        return np.exp(self.logpdf(x))


class Distribution(Density):
    """A density with moments, that can be sampled."""

    mean: Vector
    cov: Matrix

    @abstractmethod
    def _draw(self, n: int, stream: Stream) -> Matrix: ...

    @abstractmethod
    def _marginal(self, features: list[int]) -> "Distribution": ...

    def sample(self, n: int, seed: int | Stream = 0) -> Matrix:
        """(n, dimension) random points. With the same seed, a larger sample extends a smaller."""
        return self._draw(n, Stream(seed))

    def marginal(self, features: Sequence[int]) -> "Distribution":
        """The distribution of these features alone, counted from 0, in this order."""
        chosen = list(features)
        known = all(isinstance(j, Integral) and 0 <= j < self.dimension for j in chosen)
        if not (chosen and known and len(set(chosen)) == len(chosen)):
            raise PatrecError(
                f"Choose different features from 0 to {self.dimension - 1}, not {quoted(chosen)}."
            )
        return self._marginal(chosen)


def as_distributions(distributions: Iterable[Distribution], what: str) -> tuple[Distribution, ...]:
    """One or more distributions, all with the same number of features."""
    if not isinstance(distributions, Iterable) or not (distributions := tuple(distributions)):
        raise PatrecError(f"At least one {what} is needed, in a list: [first, second].")
    for distribution in distributions:
        if not isinstance(distribution, Distribution):
            raise PatrecError(
                f"Each {what} must be a distribution, such as Gaussian(mean, cov), "
                f"not {quoted(distribution)}."
            )
    dimensions = [distribution.dimension for distribution in distributions]
    if len(set(dimensions)) != 1:
        raise PatrecError(f"Each {what} needs the same number of features, not {dimensions}.")
    return distributions
