"""The linear rule of least error for two Gaussians."""

import numpy as np

from patrec.arrays import Matrix, Vector
from patrec.classifiers.fisher import least_error_rule
from patrec.distributions import Gaussian
from patrec.estimators.moments import MomentClassifier, Moments
from patrec.estimators.rules import Rule
from patrec.estimators.sample import Task
from patrec.problem import Problem
from patrec.theory import normal


class MinimumError(MomentClassifier):
    """V = (t S1 + (1 - t) S2)^-1 (m2 - m1), with t and v0 searched for the least error.

    On axes where both covariances are diagonal, V_j = d_j / (a_j - s) for a scalar s, where a_j is
    the first class's share of the variance. The matrix is definite at a minimum, so s lies outside
    the a_j. As s nears the first or last of them V turns to that axis, which is the answer for
    equal means.
    """

    name = "minimum-error"
    title = "Minimum error"
    group = "Linear discriminants"
    position = 4
    summary = "Searches for the line that errs least on two Gaussian classes."
    two_class = True

    def _design(self, problem: Problem, task: Task) -> Rule:
        if not all(isinstance(p, Gaussian) for p in problem.distributions):
            task.notes.append("This line is the best for Gaussians with the classes' moments.")
        return super()._design(problem, task)

    def _rule(self, moments: Moments) -> Rule:
        (m1, m2), (S1, S2) = moments.means, moments.covariances
        _, W = moments.whitener(S1 + S2, "Use Fisher with shrinkage")
        V = np.zeros(len(m1))
        if len(W):
            a, turn = np.linalg.eigh(W @ S1 @ W.T)
            axes = turn.T @ W  # On these, S1 is diag(a) and S2 is diag(1 - a).
            V = _best_direction(a, axes @ (m2 - m1), moments.priors) @ axes
        symbols = r"V \propto (t S_1 + (1 - t) S_2)^{-1} (m_2 - m_1)"
        return least_error_rule(V, moments).explained(symbols, moments.fitted())


def _best_direction(a: Vector, d: Vector, priors: Vector) -> Vector:
    """The V_j = d_j / |a_j - s| of least error, from ever finer grids of s."""
    a = np.clip(a, 1e-15, 1 - 1e-15)
    d = np.where(np.abs(d) < 1e-9, 1e-9, d)  # so that V can turn to an axis with no gap
    best = []
    for distance in (a - a[0], a[-1] - a):  # s below the shares, then above them
        logs = np.linspace(-45, 25, 141)  # of the distance from s to the nearest share
        for _ in range(5):
            V = d / (distance + np.exp(logs)[:, None])
            errors = _least_log_errors(V, a, d, priors)
            i = int(errors.argmin())
            logs = np.linspace(logs[max(i - 1, 0)], logs[min(i + 1, len(logs) - 1)], 33)
        best.append((errors[i], V[i] / np.linalg.norm(V[i])))
    direction: Vector = min(best, key=lambda pair: pair[0])[1]
    return direction


def _least_log_errors(V: Matrix, a: Vector, d: Vector, priors: Vector) -> Vector:
    """ln of the error at the best finite threshold along each row of V; 0 if there is none."""
    s1, s2 = np.sqrt(V**2 @ a), np.sqrt(V**2 @ (1 - a))
    r, gap = s1 / s2, V @ d / s2
    first, second = np.log(np.maximum(priors, 1e-300))
    odds = second - first + np.log(r)
    discriminant = gap**2 - 2 * (1 - r**2) * odds
    u = (gap**2 - 2 * odds) / (r * gap + np.sqrt(np.maximum(discriminant, 0)))
    tails = normal.log_sf(np.clip([u, gap - r * u], -1e9, 1e9))
    errors: Vector = np.logaddexp(first + tails[0], second + tails[1])
    errors[discriminant <= 0] = 0
    return errors
