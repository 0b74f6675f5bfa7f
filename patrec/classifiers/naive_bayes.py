"""Gaussian naive Bayes."""

import numpy as np

from patrec.distributions.covariance import SingularError
from patrec.estimators.gaussian_classifier import GaussianClassifier
from patrec.estimators.gaussian_rules import gaussian_joint
from patrec.estimators.moments import Moments
from patrec.estimators.rules import BayesRule, Rule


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
