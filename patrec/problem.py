"""The truth: each class's distribution and prior, and what each mistake costs."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Array, Labels, Matrix, Vector
from patrec.checks import as_numbers, as_weights, at_points, frozen
from patrec.distributions.base import Distribution, Immutable, as_distributions
from patrec.distributions.mixture import Mixture
from patrec.errors import PatrecError
from patrec.streams import MOST_REMEMBERED, Stream, check_size


class Problem(Immutable):
    """Classes 0, 1, ... with densities p(x | i), priors P_i and loss[true][chosen].

    By default the priors are equal and every mistake costs 1. The methods take one point or a
    table of them, and give a column per class.

    >>> from patrec import Gaussian
    >>> problem = Problem([Gaussian([1, 1], np.eye(2)), Gaussian([3, 3], np.eye(2))])
    >>> problem.joint([1.8, 1.8]).round(4).tolist()
    [0.042, 0.0189]
    """

    def __init__(
        self,
        distributions: Sequence[Distribution],
        priors: ArrayLike | None = None,
        loss: ArrayLike | None = None,
        names: Sequence[str] | None = None,
    ) -> None:
        self.distributions = as_distributions(distributions, "class")
        count, self.dimension = len(self.distributions), self.distributions[0].dimension
        self.priors = as_weights(priors, count, "The priors")
        self.loss = as_loss(loss, count)
        numbered = (f"class {k + 1}" for k in range(count))
        self.names = tuple(numbered if names is None else map(str, names))
        if len(self.names) != count:
            raise PatrecError(f"{count} classes need {count} names, not {len(self.names)}.")
        self._population = Mixture(self.distributions, self.priors)

    def __repr__(self) -> str:
        parts = list(self.distributions), self.priors.tolist(), self.loss.tolist(), self.names
        return "Problem({}, priors={}, loss={}, names={})".format(*parts)

    def log_joint(self, x: ArrayLike) -> Array:
        """ln P_i p(x | i)."""
        return at_points(lambda X: self._population.log_terms(X).T, x, self.dimension)

    def joint(self, x: ArrayLike) -> Array:
        """P_i p(x | i)."""
        return np.exp(self.log_joint(x))

    def evidence(self, x: ArrayLike) -> Array:
        """p(x), the sum of P_i p(x | i)."""
        return self._population.pdf(x)

    def posterior(self, x: ArrayLike) -> Array:
        """P(i | x) = P_i p(x | i) / p(x). Where no class can give x, these are the priors."""
        return self._population.responsibilities(x)

    def marginal(self, features: Sequence[int]) -> "Problem":
        """The same problem with only these features measured."""
        seen = [distribution.marginal(features) for distribution in self.distributions]
        return Problem(seen, self.priors, self.loss, self.names)

    def sample(self, n: int, seed: int = 0, stream: int = 0) -> tuple[Matrix, Labels]:
        """n points and their classes, in the proportions of the priors.

        Stream 0 is for training, 1 for testing and the rest for repeats. Each class draws from
        its own stream, and a smaller sample is the first rows of a larger one.
        """
        check_size(n, self.dimension)
        seating = _seating if n <= MOST_REMEMBERED else _seating.__wrapped__
        y, counts, places = seating(tuple(self.priors), n)
        by_class = [
            distribution.sample(counts[k], Stream(seed, stream, k))
            for k, distribution in enumerate(self.distributions)
        ]
        return np.concatenate(by_class).take(places, axis=0), y.copy()


def as_problem(problem: object, what: str) -> Problem:
    """`problem`, if it is one. `what` names the thing that needs it."""
    if not isinstance(problem, Problem):
        raise PatrecError(f"{what} needs the true distributions: give a Problem.")
    return problem


def apportion(priors: Vector, n: int) -> Labels:
    """The class of each of n rows, by Sainte-Laguë's method: class i's turns come at (j + ½) / P_i.

    >>> apportion(np.array([0.75, 0.25]), 8).tolist()
    [0, 0, 1, 0, 0, 0, 1, 0]
    """
    enough = np.where(priors > 1e-100, priors * (n + len(priors)) + 1, 0).astype(np.intp)
    turns = [(np.arange(count) + 0.5) / P for count, P in zip(enough, priors, strict=True)]
    order = np.argsort(np.concatenate(turns), kind="stable")[:n]
    classes: Labels = np.repeat(np.arange(len(priors), dtype=np.intp), enough)[order]
    return classes


@lru_cache(maxsize=2)  # a training and a test sample, which every frame of a drag draws again
def _seating(priors: tuple[float, ...], n: int) -> tuple[Labels, list[int], Labels]:
    """Each row's class, each class's count, and each row's place if they are sorted by class."""
    y, places = apportion(np.array(priors), n), np.empty(n, dtype=np.intp)
    rows = [np.flatnonzero(y == k) for k in range(len(priors))]
    places[np.concatenate(rows)] = np.arange(n)
    return y, [*map(len, rows)], places


def as_loss(loss: ArrayLike | None, classes: int) -> Matrix:
    """A checked matrix loss[true][chosen]; for None, the 0-1 loss."""
    matrix = 1 - np.eye(classes) if loss is None else as_numbers(loss, "The loss")
    if matrix.shape != (classes, classes):
        raise PatrecError(
            f"The loss must be {classes} × {classes}, with a row for each true class and a column "
            f"for each choice, not of shape {matrix.shape}."
        )
    return frozen(matrix)


def is_zero_one(loss: Matrix) -> bool:
    """Whether every mistake costs 1 and a right decision nothing, so that risk is error."""
    return np.array_equal(loss, 1 - np.eye(len(loss)))
