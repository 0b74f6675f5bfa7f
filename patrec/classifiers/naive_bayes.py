"""Gaussian naive Bayes."""

import numpy as np

from patrec.arrays import Matrix
from patrec.classifiers.qda import gaussian_joint
from patrec.distributions.covariance import SingularError
from patrec.estimators.gaussian_classifier import GaussianClassifier
from patrec.estimators.gaussians import Gaussians
from patrec.estimators.moments import Moments
from patrec.estimators.rules import BayesRule, Rule
from patrec.estimators.sample import Task
from patrec.numerics.inverses import Inverse


class NaiveBayes(GaussianClassifier):
    """QDA with diagonal covariances: within a class the features are taken to be independent.

    g_k(x) = ln P_k - sum over the features j of [(x_j - m_kj)^2 / s_kj^2 + ln s_kj^2] / 2.
    """

    name = "naive-bayes"
    title = "Naive Bayes"
    position = 4
    summary = "Assumes that within each class the features are independent Gaussians."
    needs = "variances"

    def _rule(self, moments: Moments) -> Rule:
        m = moments.means
        variances = (1 - self.shrinkage) * moments.variances + self.shrinkage * moments.target
        used = moments.variances.any(axis=0) | (m != m[0]).any(axis=0)  # all but the constants
        s2 = np.where(used, variances, 1)
        _check_spread(s2, moments.task)
        moments.note_left_out(np.flatnonzero(used).tolist())
        # S_k is diagonal, so S_k^-1 holds each 1 / s_kj^2, and |S_k| is the product of the s_kj^2.
        inverses = list(map(Inverse, used / np.sqrt(s2), np.log(s2).sum(axis=1)))
        joint = gaussian_joint(Gaussians(moments.priors, m, variances), inverses)
        return BayesRule(joint, moments.task.loss)


def _check_spread(variances: Matrix, task: Task) -> None:
    for k in np.flatnonzero(variances.min(axis=1) < 1e-100).tolist():
        flat = task.features(np.flatnonzero(variances[k] < 1e-100))
        raise SingularError(
            f"There is no spread in {flat} within {task.name(k)}, so no Gaussian fits it. "
            "Add shrinkage, give the class more rows, or use fewer features."
        )
