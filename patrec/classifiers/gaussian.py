"""The Bayes rule for Gaussians with the classes' moments: LDA, QDA and naive Bayes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from patrec.classifiers.leave_one_out import left_out
from patrec.distributions.covariance import SingularError
from patrec.estimators.classifier import PosteriorClassifier
from patrec.estimators.gaussian_rules import gaussian_joint, nearest_mean
from patrec.estimators.moments import SHRINKAGE, UNBIASED, MomentClassifier, Moments, whitener_of
from patrec.estimators.rules import BayesRule, Rule
from patrec.work import Work


class GaussianClassifier(PosteriorClassifier, MomentClassifier):
    """The settings that the three share."""

    group = "Bayes rules"
    options = (SHRINKAGE, UNBIASED)

    shrinkage: float = 0.0
    unbiased: bool = False


class FullCovarianceClassifier(GaussianClassifier):
    """LDA and QDA, whose leave-one-out predictions have a closed form."""

    def leave_one_out(self, X: ArrayLike, y: ArrayLike) -> NDArray[Any] | None:
        """Each row's label by the rule fitted to the others; None if that takes refitting."""
        sample = self._sample(X, y)
        if self.shrinkage:
            return None
        chosen = left_out(sample, isinstance(self, LDA), self.unbiased, self.priors is not None)
        return None if chosen is None else sample.task.classes[chosen]

    def leaving_one_out(self, X: ArrayLike, y: ArrayLike) -> Work[NDArray[Any] | None]:
        yield from ()
        return self.leave_one_out(X, y)


class LDA(FullCovarianceClassifier):
    """g_k(x) = m_k' S^-1 x - m_k' S^-1 m_k / 2 + ln P_k, with one covariance S for all."""

    name = "lda"
    title = "LDA"
    position = 2
    summary = "Assumes Gaussian classes that share one covariance, so its boundaries are straight."

    def _rule(self, moments: Moments) -> Rule:
        _, W = moments.whitener(moments.shrunk(moments.pooled, self.shrinkage))
        return BayesRule(nearest_mean(moments.means, W, moments.priors), moments.task.loss)


class QDA(FullCovarianceClassifier):
    """g_k(x) = -(x - m_k)' S_k^-1 (x - m_k) / 2 - ln |S_k| / 2 + ln P_k."""

    name = "qda"
    title = "QDA"
    position = 3
    summary = "Assumes Gaussian classes, each with its own covariance, so its boundaries curve."

    def _rule(self, moments: Moments) -> Rule:
        return BayesRule(quadratic_joint(moments, self.shrinkage), moments.task.loss)


def quadratic_joint(moments: Moments, shrinkage: float) -> Rule:
    """ln P_k p(x | k) for the Gaussians that have these moments."""
    covariances = np.array([moments.shrunk(S, shrinkage) for S in moments.covariances])
    kept, _ = moments.whitener(covariances.mean(axis=0))
    whiteners = []
    for k, S in enumerate(covariances):
        try:
            if not shrinkage and moments.counts is not None and moments.counts[k] <= len(kept):
                raise SingularError
            whiteners.append(whitener_of(S, kept))
        except SingularError:
            rows = "" if moments.counts is None else f" (rows: {moments.counts[k]})"
            raise SingularError(
                f"The covariance of {moments.task.name(k)} has no inverse: its points{rows} do not "
                "spread in every direction. Add shrinkage, give it more rows, or use LDA."
            ) from None
    W = np.array(whiteners)
    log_dets = -2 * np.log(W[:, range(len(kept)), kept]).sum(axis=1)  # each W is triangular
    return gaussian_joint(moments.means, W, log_dets, moments.priors)


class NaiveBayes(GaussianClassifier):
    """QDA with diagonal covariances: within a class the features are taken to be independent."""

    name = "naive-bayes"
    title = "Naive Bayes"
    position = 4
    summary = "Assumes that within each class the features are independent Gaussians."

    def _rule(self, moments: Moments) -> Rule:
        varies = moments.variances.any(axis=0) | (moments.means != moments.means[0]).any(axis=0)
        moments.note_left_out(np.flatnonzero(varies).tolist())
        variances = (1 - self.shrinkage) * moments.variances + self.shrinkage * moments.target
        variances[:, ~varies] = 1
        for k in np.flatnonzero(variances.min(axis=1) < 1e-100).tolist():
            flat = moments.task.features(np.flatnonzero(variances[k] < 1e-100))
            raise SingularError(
                f"There is no spread in {flat} within {moments.task.name(k)}, so no Gaussian fits "
                "it. Add shrinkage, give the class more rows, or use fewer features."
            )
        whiteners, log_dets = varies / np.sqrt(variances), np.log(variances).sum(axis=1)
        joint = gaussian_joint(moments.means, whiteners, log_dets, moments.priors)
        return BayesRule(joint, moments.task.loss)
