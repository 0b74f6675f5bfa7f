"""The minimum Euclidean distance rule."""

import math
from dataclasses import dataclass

from patrec.arrays import Matrix, Vector
from patrec.estimators.description import per_class
from patrec.estimators.moments import MomentClassifier, Moments
from patrec.estimators.rules import LinearRule, Rule
from patrec.numerics.inverses import Inverse
from patrec.numerics.moments import middle


def nearest_mean(means: Matrix, S_inv: Inverse | None = None) -> "DistanceRule":
    """The class of least |x - m_k|^2 = |x|^2 - 2 m_k'x + |m_k|^2.

    All classes share |x|^2, so the rule is linear. With S^-1, each u'v becomes u' S^-1 v.
    """
    origin = middle(means)  # Measuring from here keeps a large offset out of the sums.
    m = means - origin
    b = m if S_inv is None else m @ S_inv
    c = -(b * m).sum(axis=1) / 2
    return DistanceRule(b, c, origin, means, S_inv)


class Euclidean(MomentClassifier):
    """The class of least |x - m_k|. It is the Bayes rule for equal priors and covariance s^2 I."""

    name = "euclidean"
    title = "Euclidean"
    group = "Minimum distance"
    position = 1
    summary = "Chooses the class whose mean is nearest."
    needs = "means"

    def _rule(self, moments: Moments) -> Rule:
        symbols = r"g_k = -\tfrac12 \lVert x - m_k \rVert^2"
        return nearest_mean(moments.means).explained(symbols, per_class("m", moments.means))


@dataclass(frozen=True, eq=False)
class DistanceRule(LinearRule):
    """A linear rule that can report the distances that it compares."""

    means: Matrix
    S_inv: Inverse | None

    def compared(self, x: Vector) -> list[tuple[str, float]]:
        gaps = x - self.means if self.S_inv is None else (x - self.means) @ self.S_inv.W.T
        return [("distance", math.hypot(*gap)) for gap in gaps]
