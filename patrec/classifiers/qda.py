"""Quadratic discriminant analysis."""

import numpy as np

from patrec.distributions.covariance import SingularError
from patrec.estimators.gaussian_classifier import FullCovarianceClassifier
from patrec.estimators.gaussian_rules import gaussian_joint
from patrec.estimators.moments import Moments, whitener_of
from patrec.estimators.rules import BayesRule, Rule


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
