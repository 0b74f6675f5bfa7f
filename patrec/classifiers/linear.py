"""Linear rules h(x) = V'x + v0 that optimise a criterion of the moments, and the user's own."""

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Vector, as_vector
from patrec.errors import PatrecError
from patrec.estimators.moments import SHRINKAGE, UNBIASED, MomentClassifier, Moments
from patrec.estimators.rules import LinearRule, Rule
from patrec.options import Option
from patrec.theory.linear import best_threshold


def direction(moments: Moments, weights: Vector, shrinkage: float) -> Vector:
    """V = (w1 S1 + w2 S2)^-1 (m2 - m1)."""
    _, W = moments.whitener(moments.shrunk(moments.average(weights), shrinkage))
    V: Vector = W.T @ (W @ (moments.means[1] - moments.means[0]))
    return V


def least_error_rule(V: Vector, moments: Moments) -> LinearRule:
    """The rule along V whose threshold errs least on Gaussians with these moments."""
    means = (moments.means - moments.centre) @ V
    offset = best_threshold(means, np.maximum(moments.covariances @ V @ V, 0), moments.priors)
    if np.isinf(offset):
        moments.task.notes.append(
            f"No threshold does better than always choosing {moments.task.name(int(offset > 0))}, "
            "so the rule is constant."
        )
    return LinearRule.between(V, offset, moments.centre)


class Fisher(MomentClassifier):
    """The V that maximises (e1 - e2)^2 / (s1^2 + s2^2):  V = (S1 + S2)^-1 (m2 - m1)."""

    name = "fisher"
    title = "Fisher"
    group = "Linear discriminants"
    position = 1
    summary = "Projects onto the line that best parts the means, compared with the spreads."
    two_class = True
    options = (
        Option(
            "threshold",
            "Threshold",
            "choice",
            "The cut of least error for the projected Gaussians, or halfway between the means.",
            choices=("least-error", "midpoint"),
        ),
        SHRINKAGE,
        UNBIASED,
    )

    threshold: str = "least-error"
    shrinkage: float = 0.0
    unbiased: bool = False

    def _rule(self, moments: Moments) -> Rule:
        V = direction(moments, np.full(2, 0.5), self.shrinkage) / 2
        if self.threshold == "midpoint":
            return LinearRule.between(V, 0, moments.means.mean(axis=0))
        return least_error_rule(V, moments)


class PriorWeighted(MomentClassifier):
    """V = Sw^-1 (m2 - m1) and v0 = -V'm. With h centred, this V maximises
    (P1 e1^2 + P2 e2^2) / (P1 s1^2 + P2 s2^2)."""

    name = "prior-weighted"
    title = "Prior-weighted"
    group = "Linear discriminants"
    position = 2
    summary = "Like Fisher, but weighs each class by its prior and cuts at the overall mean."
    two_class = True
    options = (SHRINKAGE, UNBIASED)

    shrinkage: float = 0.0
    unbiased: bool = False

    def _rule(self, moments: Moments) -> Rule:
        V = direction(moments, moments.priors, self.shrinkage)
        return LinearRule.between(V, 0, moments.centre)


class LeastSquares(MomentClassifier):
    """The regression of each class's 0-1 indicator on x:  g_k = P_k + P_k (m_k - m)' T^-1 (x - m),
    with T the total covariance. For two classes h = g_2 - g_1 fits the targets -1 and +1."""

    name = "least-squares"
    title = "Least squares"
    group = "Linear discriminants"
    position = 3
    summary = "Fits a linear function to the class labels with the least mean squared error."

    def _rule(self, moments: Moments) -> Rule:
        within, gaps = moments.average(moments.priors), moments.means - moments.centre
        weighted = moments.priors[:, None] * gaps
        T = within + weighted.T @ gaps
        _, W = moments.whitener(T, "Give every class a prior above zero")
        return LinearRule(weighted @ W.T @ W, moments.priors, moments.centre)


class Linear(MomentClassifier):
    """h(x) = V'x + v0, as given. By default V = m2 - m1, and v0 cuts halfway between the means."""

    name = "linear"
    title = "Your own line"
    group = "Linear discriminants"
    position = 7
    summary = "Any direction V and offset v0 that you choose."
    two_class = True
    options = (
        Option("V", "V", "vector", "A weight for each feature.", -1e100, 1e100, automatic=True),
        Option("v0", "v0", "number", "Added to V'x.", automatic=True, span=(-10, 10)),
    )

    V: ArrayLike | None = None
    v0: float | None = None

    def _rule(self, moments: Moments) -> Rule:
        V = moments.means[1] - moments.means[0] if self.V is None else as_vector(self.V, "V")
        if len(V) != (d := moments.task.dimension):
            raise PatrecError(f"V needs a number for each of the {d} features, not {len(V)}.")
        if self.v0 is None:
            return LinearRule.between(V, 0, moments.means.mean(axis=0))
        return LinearRule.between(V, float(self.v0), np.zeros(d))
