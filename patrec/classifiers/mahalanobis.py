"""The minimum Mahalanobis distance rule."""

from patrec.classifiers.euclidean import nearest_mean
from patrec.estimators.description import Fitted, per_class
from patrec.estimators.moments import SHRINKAGE, UNBIASED, MomentClassifier, Moments
from patrec.estimators.rules import Rule


class Mahalanobis(MomentClassifier):
    """The class of least (x - m_k)' S^-1 (x - m_k), where S is the common covariance."""

    name = "mahalanobis"
    title = "Mahalanobis"
    group = "Minimum distance"
    position = 2
    summary = "Chooses the nearest mean, measuring distance by the classes' common covariance."
    options = (SHRINKAGE, UNBIASED)

    shrinkage: float = 0.0
    unbiased: bool = False

    def _rule(self, moments: Moments) -> Rule:
        S = moments.shrunk(moments.pooled, self.shrinkage)
        return nearest_mean(moments.means, moments.inverse(S)).explained(
            r"g_k = -\tfrac12 (x - m_k)^\top S^{-1} (x - m_k)",
            [*per_class("m", moments.means), Fitted("S", S)],
        )
