"""Linear discriminant analysis."""

from patrec.estimators.gaussian_classifier import FullCovarianceClassifier
from patrec.estimators.gaussian_rules import nearest_mean
from patrec.estimators.moments import Moments
from patrec.estimators.rules import BayesRule, Rule


class LDA(FullCovarianceClassifier):
    """g_k(x) = m_k' S^-1 x - m_k' S^-1 m_k / 2 + ln P_k, with one covariance S for all."""

    name = "lda"
    title = "LDA"
    position = 2
    summary = "Assumes Gaussian classes that share one covariance, so its boundaries are straight."

    def _rule(self, moments: Moments) -> Rule:
        _, W = moments.whitener(moments.shrunk(moments.pooled, self.shrinkage))
        return BayesRule(nearest_mean(moments.means, W, moments.priors), moments.task.loss)
