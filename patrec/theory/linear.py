"""The linear rule h(x) = V'x + v0, which chooses class 1 where h < 0, judged on two classes.

Within class i, h has mean ei = V'mi + v0 and variance si^2 = V'Si V.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Vector
from patrec.distributions import Gaussian
from patrec.errors import PatrecError
from patrec.problem import Problem, as_problem
from patrec.theory import normal
from patrec.theory.components import components
from patrec.theory.means import levelled


@dataclass(frozen=True)
class Criteria:
    """The value of one direction V under each criterion; its length and sign do not matter."""

    fisher: float
    """(e1 - e2)^2 / (s1^2 + s2^2). Larger is better."""
    prior_weighted: float
    """(P1 e1^2 + P2 e2^2) / (P1 s1^2 + P2 s2^2) with h centred. Larger is better."""
    mse: float
    """E(h - g)^2 for targets g = -1, +1, at the best scale and offset. Smaller is better."""


def projected_moments(V: ArrayLike, problem: Problem) -> tuple[Vector, Vector]:
    """The mean V'mi and the variance V'Si V of V'x within each class."""
    v = _direction(V, problem)
    means = np.array([v @ each.mean for each in problem.distributions])
    return means, np.array([v @ each.cov @ v for each in problem.distributions])


def criteria(V: ArrayLike, problem: Problem) -> Criteria:
    """How well the direction V separates two classes, under all three criteria."""
    means, variances = projected_moments(V, problem)
    first, second = levelled(means, variances).tolist()
    gap = (second - first) ** 2
    balance = float(problem.priors[0] * problem.priors[1])
    centred = _ratio(balance * gap, float(problem.priors @ variances))
    return Criteria(_ratio(gap, float(variances.sum())), centred, 4 * balance / (1 + centred))


def linear_error(V: ArrayLike, v0: float, problem: Problem) -> float:
    """P1 Phi(e1 / s1) + P2 Phi(-e2 / s2), summed over the components where a class is a mixture."""
    v = _direction(V, problem)
    if math.isnan(v0):
        raise PatrecError("v0 must be a number, not NaN.")
    error = 0.0
    for k, distribution in enumerate(problem.distributions):
        for weight, part in components(distribution):
            if not isinstance(part, Gaussian):
                raise PatrecError(
                    f"The closed form needs Gaussians or their mixtures, and {problem.names[k]} "
                    "is neither. Use true_error instead."
                )
            sides = _sides(float(v @ part.mean) + v0, math.hypot(*v @ part.covariance.cholesky))
            error += float(problem.priors[k]) * weight * sides[1 - k]
    return error


def best_threshold(means: ArrayLike, variances: ArrayLike, priors: ArrayLike) -> float:
    """The v0 of least error when V'x is Gaussian in each class, with these means and variances.

    It is -inf where always choosing class 1 beats every threshold, and +inf likewise for class 2.

    >>> best_threshold([0, 2], [1, 1], [0.5, 0.5])
    -1.0
    >>> best_threshold([0, 0.5], [4, 1], [0.9, 0.1])
    -inf
    """
    (m1, m2), (v1, v2), (p1, p2) = np.array([means, variances, priors], dtype=float).tolist()
    s1, s2 = math.sqrt(v1), math.sqrt(v2)
    candidates = [-math.inf, math.inf]
    if min(s1, s2) == 0:
        # A class without spread is best cut off right beside its one value.
        beside = 1e-9 * (m2 - m1 + s1 + s2)
        cut = (m1 + m2) / 2 if s1 == s2 else m1 + beside if s1 == 0 else m2 - beside
        candidates.append(-cut)
    elif min(p1, p2) > 0:
        # With x = m1 + s1 u, ln(P2 p2 / P1 p1) = a u^2 + b u + c. The error has its one local
        # minimum where that rises through zero.
        r, d = s1 / s2, (m2 - m1) / s2
        odds = math.log(p2) - math.log(p1) + math.log(r)
        a, b, c = (1 - r * r) / 2, r * d, odds - d * d / 2
        discriminant = d * d - 4 * a * odds
        if discriminant > 0 and (b > 0 or a != 0):
            root = math.sqrt(discriminant)
            u = -2 * c / (b + root) if b > 0 else (root - b) / (2 * a)
            candidates.append(-(m1 + s1 * u))

    def error(v0: float) -> float:
        return float(p1 * _sides(m1 + v0, s1)[1] + p2 * _sides(m2 + v0, s2)[0])

    return min(candidates, key=error)


def _sides(mean: float, deviation: float) -> tuple[float, float]:
    """P(class 1) and P(class 2) when h is Gaussian. Where h is exactly 0, class 1 is chosen."""
    if deviation == 0:
        return float(mean <= 0), float(mean > 0)
    below, above = normal.sf([mean / deviation, -mean / deviation]).tolist()
    return below, above


def _ratio(separation: float, spread: float) -> float:
    return separation / spread if spread > 0 else math.inf if separation > 0 else 0.0


def _direction(V: ArrayLike, problem: Problem) -> Vector:
    v = np.asarray(V, dtype=float).ravel()
    if len(as_problem(problem, "Judging a direction").distributions) != 2:
        raise PatrecError(
            f"One linear function separates two classes, not {len(problem.distributions)}."
        )
    if len(v) != problem.dimension or not np.isfinite(v).all():
        raise PatrecError(f"V needs one finite number for each of {problem.dimension} features.")
    return v
