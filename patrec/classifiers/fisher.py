"""Fisher's linear discriminant."""

import numpy as np

from patrec.arrays import Vector
from patrec.estimators.moments import SHRINKAGE, UNBIASED, MomentClassifier, Moments
from patrec.estimators.rules import LinearRule, Rule
from patrec.options import Option
from patrec.theory.linear import best_threshold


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
        m1, m2 = moments.means
        S1, S2 = moments.shrunk(moments.covariances, self.shrinkage)
        V = moments.inverse(S1 + S2) @ (m2 - m1)
        # The criterion gives only the direction. The threshold is a separate choice.
        if self.threshold == "midpoint":
            rule = LinearRule.between(V, 0, (m1 + m2) / 2)
        else:
            rule = least_error_rule(V, moments)
        return rule.explained("V = (S_1 + S_2)^{-1} (m_2 - m_1)", moments.fitted(self.shrinkage))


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
