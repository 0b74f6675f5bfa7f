"""The distribution of a quadratic function of a Gaussian vector, in any dimension."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Array, Matrix, Vector
from patrec.distributions import Distribution, Exponential, Gaussian
from patrec.theory import normal
from patrec.theory.inversion import upper_tail

_ROUNDING = 16 * float(np.finfo(float).eps)


class Tails(NamedTuple):
    """P(Q <= t) and P(Q > t). The smaller is right in relative terms, however small it is."""

    below: Array
    above: Array
    tolerance: Array


@dataclass(frozen=True)
class QuadraticForm:
    """Q = constant + sum(squares_j z_j^2 + slopes_j z_j), for independent standard normal z_j.

    >>> chi_square = QuadraticForm(np.ones(2), np.zeros(2), 0.0)
    >>> f"{chi_square.sf(40):.6e}"  # exp(-20)
    '2.061154e-09'
    """

    squares: Vector
    slopes: Vector
    constant: float
    rounding: float = 0.0
    """How far rounding may have moved Q while its coefficients were worked out."""

    @classmethod
    def of(
        cls, A: Matrix | None, b: Vector, c: float, origin: Vector, part: Distribution
    ) -> Self | None:
        """The law of z'Az + b'z + c with z = x - origin and x drawn from `part`, if it is one.

        It is for a Gaussian, and for exponential features when the function is linear (A is None).
        """
        if isinstance(part, Exponential) and A is None:
            # An exponential variable is half its mean times the sum of two squared normals.
            squares = np.repeat(b * part.mean / 2, 2)
            size = abs(c) + np.abs(b) @ np.abs(origin)
            return cls(squares, 0 * squares, float(c - b @ origin), _ROUNDING * float(size))
        if not isinstance(part, Gaussian):
            return None
        m, L = part.mean - origin, part.covariance.cholesky
        spread = np.abs(m) + np.sqrt(part.cov.diagonal())
        size = abs(c) + np.abs(b) @ spread
        if A is None:
            return cls(0 * b, b @ L, float(c + b @ m), _ROUNDING * float(size))
        A = (A + A.T) / 2
        size += spread @ np.abs(A) @ spread
        squares, axes = np.linalg.eigh(L.T @ A @ L)
        slopes = (2 * A @ m + b) @ L @ axes
        return cls(squares, slopes, float(c + (A @ m + b) @ m), _ROUNDING * float(size))

    @property
    def mean(self) -> float:
        return self.constant + float(self.squares.sum())

    @property
    def variance(self) -> float:
        return float(2 * self.squares @ self.squares + self.slopes @ self.slopes)

    def sf(self, t: ArrayLike) -> Array:
        """P(Q > t), in the shape of t."""
        return tails([self], t).above.reshape(np.shape(t))

    def cdf(self, t: ArrayLike) -> Array:
        """P(Q <= t), in the shape of t."""
        return tails([self], t).below.reshape(np.shape(t))

    def negated(self) -> Self:
        """The law of -Q."""
        return type(self)(-self.squares, self.slopes, -self.constant, self.rounding)

    def minus(self, other: Self) -> Self:
        """The law of Q minus an independent draw of the other form."""
        return type(self)(
            np.concatenate([self.squares, -other.squares]),
            np.concatenate([self.slopes, other.slopes]),
            self.constant - other.constant,
            self.rounding + other.rounding,
        )


def tails(forms: Sequence[QuadraticForm], thresholds: ArrayLike = 0.0) -> Tails:
    """Both tails of every form at every threshold, as (forms, thresholds) arrays."""
    t = np.asarray(thresholds, dtype=float).ravel()
    a, b = np.zeros((2, len(forms), max(len(form.squares) for form in forms)))
    for row, form in enumerate(forms):
        a[row, : len(form.squares)], b[row, : len(form.slopes)] = form.squares, form.slopes
    constant, rounding = np.array([(form.constant, form.rounding) for form in forms]).T
    c = constant[:, None] - t
    mean = c + a.sum(axis=1)[:, None]
    deviation = np.asarray(np.hypot.reduce(np.hstack([a * 2**0.5, b]), axis=1))

    # Work out the tail that lies away from the mean. Past 2000 deviations it underflows.
    small, error = np.zeros((2, *c.shape))
    live = np.abs(mean) < 2000 * deviation[:, None]
    owner = np.nonzero(live)[0]
    scale = np.where(mean[live] > 0, -1, 1) / deviation[owner]
    if a.any():
        tail, doubt, rate = upper_tail(
            a[owner] * scale[:, None], b[owner] * scale[:, None], c[live] * scale
        )
    else:
        z = -c[live] * scale
        tail, doubt, rate = normal.sf(z), 0 * z, z + 1
    # Moving Q by a little changes a tail by about that much times the tail times its rate of decay.
    moved = rounding[owner] / deviation[owner] + _ROUNDING * np.abs(c[live] * scale)
    small[live], error[live] = tail, doubt + tail * (1e-12 + rate * moved)
    flipped = mean > 0
    return Tails(np.where(flipped, small, 1 - small), np.where(flipped, 1 - small, small), error)
