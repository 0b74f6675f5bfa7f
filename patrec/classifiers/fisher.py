"""Fisher's linear discriminant."""

import numpy as np

from patrec.arrays import Vector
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
    criterion = "fisher"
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
