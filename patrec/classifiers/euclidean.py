"""The minimum Euclidean distance rule."""

from patrec.estimators.gaussian_rules import nearest_mean
from patrec.estimators.moments import MomentClassifier, Moments
from patrec.estimators.rules import Rule


class Euclidean(MomentClassifier):
    """The class of least |x - m_k|. It is the Bayes rule for equal priors and covariance s^2 I."""

    name = "euclidean"
    title = "Euclidean"
    group = "Minimum distance"
    position = 1
    summary = "Chooses the class whose mean is nearest."

    def _rule(self, moments: Moments) -> Rule:
        return nearest_mean(moments.means)
