"""Linear discriminant analysis."""

from collections.abc import Sequence
from dataclasses import dataclass

from patrec.arrays import Matrix
from patrec.estimators.description import Fitted
from patrec.estimators.gaussian_classifier import FullCovarianceClassifier
from patrec.estimators.gaussians import Gaussians
from patrec.estimators.leave_one_out import common_covariance
from patrec.estimators.moments import Moments
from patrec.estimators.rules import BayesRule, LinearRule, Rule
from patrec.estimators.sample import Sample
from patrec.numerics.inverses import Inverse
from patrec.numerics.logs import log
from patrec.numerics.moments import middle
from patrec.work import Work


def linear_joint(classes: Gaussians, S_inv: Inverse) -> Rule:
    """ln P_k p(x | k) for classes N(m_k, S), less the terms that all classes share.

    That is g_k(x) = b_k'x + c_k. Each class has a row of m and of b.
    """
    origin = middle(classes.means)  # Measuring from here keeps a large offset out of the sums.
    m, P = classes.means - origin, classes.priors
    b = m @ S_inv
    c = -(b * m).sum(axis=1) / 2 + log(P)
    symbols = r"g_k = m_k^\top S^{-1} x - \tfrac12 m_k^\top S^{-1} m_k + \ln P_k"
    return CommonCovarianceRule(b, c, origin, classes, symbols=symbols)


class LDA(FullCovarianceClassifier):
    """g_k(x) = m_k' S^-1 x - m_k' S^-1 m_k / 2 + ln P_k, with one covariance S for all."""

    name = "lda"
    title = "LDA"
    position = 2
    summary = "Assumes Gaussian classes that share one covariance, so its boundaries are straight."

    def _rule(self, moments: Moments) -> Rule:
        S = moments.shrunk(moments.pooled, self.shrinkage)
        classes = Gaussians(moments.priors, moments.means, S[None])
        return BayesRule(linear_joint(classes, moments.inverse(S)), moments.task.loss)

    def _left_out(self, sample: Sample, moments: Moments) -> Work[Matrix]:
        return common_covariance(sample, moments, self.unbiased)


@dataclass(frozen=True, eq=False)
class CommonCovarianceRule(LinearRule):
    """A linear rule that remembers the Gaussians that it was made from."""

    classes: Gaussians

    def fitted(self) -> Sequence[Fitted]:
        S = self.classes.covariance(0)
        return Gaussians(self.classes.priors, self.classes.means, S[None]).fitted()

    def gaussians(self) -> Gaussians:
        return self.classes
