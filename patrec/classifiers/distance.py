"""Minimum-distance rules. They ignore the priors."""

from patrec.estimators.gaussian_rules import nearest_mean
from patrec.estimators.moments import SHRINKAGE, UNBIASED, MomentClassifier, Moments
from patrec.estimators.rules import LinearRule, Rule
from patrec.options import Option


class Euclidean(MomentClassifier):
    """The class of least |x - m_k|. It is the Bayes rule for equal priors and covariance s^2 I."""

    name = "euclidean"
    title = "Euclidean"
    group = "Minimum distance"
    position = 1
    summary = "Chooses the class whose mean is nearest."

    def _rule(self, moments: Moments) -> Rule:
        return nearest_mean(moments.means)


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
        _, W = moments.whitener(moments.shrunk(moments.pooled, self.shrinkage))
        return nearest_mean(moments.means, W)


class MatchedFilter(MomentClassifier):
    """h(x) = (m2 - m1)'x - C. It is the Euclidean rule when C = (|m2|^2 - |m1|^2) / 2.

    With more classes, each scores m_k'x, and the first has the threshold added.
    """

    name = "matched-filter"
    title = "Matched filter"
    group = "Minimum distance"
    position = 3
    summary = "Chooses the class whose mean has the largest inner product with the point."
    options = (
        Option(
            "threshold",
            "Threshold",
            "number",
            "How far another class's inner product must exceed the first class's.",
            span=(-10, 10),
        ),
    )

    threshold: float = 0.0

    def _rule(self, moments: Moments) -> Rule:
        b = moments.means - moments.means[0]
        c = b @ moments.centre
        c[1:] -= self.threshold
        return LinearRule(b, c, moments.centre)
