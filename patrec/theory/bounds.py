"""Distances between classes, and the upper bounds on the Bayes error that they give.

Since min(a, b) <= a^s b^(1-s) for s from 0 to 1, the Bayes error of two classes is at most

    P1^s P2^(1-s) exp(-mu(s)),   where mu(s) = -ln of the integral of p1^s p2^(1-s).

With more classes the bound is the sum over all pairs, and the distance is the closest pair's.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from patrec.arrays import Vector
from patrec.distributions import Bernoulli, Exponential, Gaussian
from patrec.errors import PatrecError
from patrec.numerics.logs import log
from patrec.problem import Problem, as_problem

_Curve = Callable[[Vector], Vector]


@dataclass(frozen=True)
class Bound:
    distance: float
    """It does not depend on the priors."""
    bound: float
    """The Bayes error is no larger."""


def bhattacharyya(problem: Problem) -> Bound:
    """s = 1/2. For Gaussians, with S = (S1 + S2) / 2 and d = m2 - m1,

    mu = d'S^-1 d / 8 + ln(|S| / sqrt(|S1| |S2|)) / 2.

    >>> round(bhattacharyya(Problem([Gaussian([0], [[1]]), Gaussian([2], [[1]])])).distance, 9)
    0.5
    """
    return _over_pairs(problem, lambda curve: float(curve(np.array([0.5]))[0]))


def chernoff(problem: Problem) -> Bound:
    """The largest mu(s), and the least bound. With unequal priors they come at different s."""
    return _over_pairs(problem, _peak)


def _over_pairs(problem: Problem, choose: Callable[[_Curve], float]) -> Bound:
    if len(as_problem(problem, "A bound").priors) < 2:
        raise PatrecError("A distance between classes needs at least two classes.")

    def pair(i: int, j: int) -> tuple[float, float]:
        mu = _mu(problem, i, j)
        if min(problem.priors[i], problem.priors[j]) == 0:
            return choose(mu), 0.0
        first, second = np.log(problem.priors[[i, j]])
        return choose(mu), float(np.exp(-choose(lambda s: mu(s) - s * first - (1 - s) * second)))

    distances, bounds = zip(
        *(pair(i, j) for i, j in combinations(range(len(problem.priors)), 2)), strict=True
    )
    return Bound(max(min(distances), 0.0), min(sum(bounds), 1.0))


def _mu(problem: Problem, i: int, j: int) -> _Curve:
    """Each family splits into independent features, and mu is the sum over them."""
    p, q = problem.distributions[i], problem.distributions[j]
    if isinstance(p, Gaussian) and isinstance(q, Gaussian):
        # In these axes the first class is N(0, I), and the second N(gap, diag(variance)).
        axes, spread, _ = np.linalg.svd(p.covariance.whitener @ q.covariance.cholesky)
        gap, variance = (p.covariance.whitener @ (q.mean - p.mean)) @ axes, spread**2

        def terms(s: Vector) -> Vector:
            blend = 1 - s + s * variance
            twice: Vector = s * (1 - s) * gap**2 / blend + np.log(blend) - s * np.log(variance)
            return twice / 2

    elif isinstance(p, Exponential) and isinstance(q, Exponential):

        def terms(s: Vector) -> Vector:
            ratio = q.scale / p.scale
            logs: Vector = np.log(1 - s + s * ratio) - s * np.log(ratio)
            return logs

    elif isinstance(p, Bernoulli) and isinstance(q, Bernoulli):

        def terms(s: Vector) -> Vector:
            return -log(p.p**s * q.p ** (1 - s) + (1 - p.p) ** s * (1 - q.p) ** (1 - s))

    else:
        raise PatrecError(
            f"This distance has no closed form between {problem.names[i]} and {problem.names[j]}. "
            "Both must be Gaussian, both Bernoulli or both exponential."
        )
    return lambda s: terms(s[:, None]).sum(axis=1)


def _peak(curve: _Curve) -> float:
    """The maximum of a concave function on (0, 1), by ever finer grids."""
    low, high = 1e-15, 1 - 1e-15
    for _ in range(8):
        s = np.linspace(low, high, 41)
        values = curve(s)
        best = int(values.argmax())
        low, high = s[max(best - 1, 0)], s[min(best + 1, 40)]
    return float(values[best])
