"""Turn the direction V of a linear rule in a plane, and see how good each angle is."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from patrec.arrays import Matrix, Vector
from patrec.problem import Problem
from patrec.theory.linear import best_threshold, criteria, linear_error, projected_moments

_COARSE, _FINE, _POINTS_PER_STEP = 30, 120, 150_000


@dataclass(frozen=True, eq=False)
class Line:
    """The rule h(z) = V'z + v0, and its error. v0 is infinite if it always chooses one class."""

    V: Vector
    v0: float
    error: float


@dataclass(frozen=True, eq=False)
class Turn:
    """Half a turn of V, in degrees. The other half repeats it with the classes swapped."""

    angles: Vector
    criteria: Matrix
    """A row each for Fisher's criterion, the prior-weighted one and the mean squared error."""
    errors: Vector
    """At each angle's best threshold."""
    best: Line
    is_level: bool
    """Whether no angle can be told to be better than another."""


def unit(degrees: float) -> Vector:
    """The direction at this angle from the first axis, anticlockwise."""
    return np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees))])


def angle_of(V: Vector) -> float:
    return math.degrees(math.atan2(V[1], V[0]))


@dataclass(frozen=True, eq=False)
class Directions:
    """Two classes in a plane. The criteria need only the moments, which `gaussians` has.

    Errors are those of the Gaussians too, unless there is a `sample` to count them on: points, and
    the weight that each class has at each point, as two rows.
    """

    gaussians: Problem
    sample: tuple[Matrix, Matrix] | None = None
    noise: float = 0.0
    """How much the errors vary by chance, if the sample is simulated."""

    def line(self, V: Vector, v0: float) -> Line:
        if self.sample is None:
            return Line(V, v0, linear_error(V, v0, self.gaussians))
        Z, weights = self.sample
        return Line(V, v0, float(np.where(Z @ V + v0 > 0, *weights).sum() / weights.sum()))

    def best_along(self, V: Vector) -> Line:
        """The rule of least error whose direction is V or -V."""
        if self.sample is not None:
            return _best_cut(V, *self.sample)
        means, variances = projected_moments(V, self.gaussians)
        lines = (
            self.line(sign * V, best_threshold(sign * means, variances, self.gaussians.priors))
            for sign in (1, -1)
        )
        return min(lines, key=lambda line: line.error)

    def turn_steps(self, start: float, include: tuple[float, ...] = ()) -> Iterator[Turn | None]:
        """From `start` through 180 degrees: coarsely, finely, and then closely around the best."""
        found: dict[float, tuple[Line, list[float]]] = {}
        batch = _COARSE + 5 if self.sample is None else _POINTS_PER_STEP // len(self.sample[0]) + 1
        angles = [*np.linspace(start, start + 180, _COARSE + 1).tolist(), *include]
        for reach in (None, 180 / _FINE, 18 / _FINE, 0):
            for count, angle in enumerate(sorted(set(angles) - found.keys())):
                if count and count % batch == 0:
                    yield None
                scores = criteria(unit(angle), self.gaussians)
                row = [scores.fisher, scores.prior_weighted, scores.mse]
                found[angle] = self.best_along(unit(angle)), row
            order = sorted(found)
            errors = np.array([found[angle][0].error for angle in order])
            best = order[int(errors.argmin())]
            table = np.array([found[angle][1] for angle in order]).T
            level = bool(np.ptp(errors) <= self.noise + 1e-9 * errors.max())
            yield Turn(np.array(order), table, errors, found[best][0], level)
            if reach is None:
                angles = np.linspace(start, start + 180, _FINE + 1).tolist()
            else:
                angles = (start + (np.linspace(-reach, reach, 21) + best - start) % 180).tolist()


def _best_cut(V: Vector, Z: Matrix, weights: Matrix) -> Line:
    """Try a threshold between every two neighbours along V, and both ways of naming its sides."""
    h, (first, second), total = Z @ V, weights, float(weights.sum())
    order = np.argsort(h)
    h, rounding = np.concatenate([[-np.inf], h[order], [np.inf]]), 1e-9 * np.ptp(h)
    # Passing a point of the second class adds a mistake, and passing one of the first mends one.
    wrong = np.cumsum(np.append(first.sum(), (second - first)[order]))
    gaps = np.flatnonzero(np.diff(h) > rounding)
    mistakes = np.array([wrong[gaps], total - wrong[gaps]])
    flipped, place = divmod(int(mistakes.argmin()), len(gaps))
    cut, sign = float(h[gaps[place]] + h[gaps[place] + 1]) / 2, 1 - 2 * flipped
    return Line(sign * V, -sign * cut, max(float(mistakes.min()) / total, 0))
