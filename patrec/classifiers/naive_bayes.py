"""Gaussian naive Bayes."""

import numpy as np

from patrec.arrays import Matrix
from patrec.classifiers.lda import linear_joint
from patrec.classifiers.qda import QuadraticRule
from patrec.distributions.covariance import SingularError
from patrec.estimators.gaussian_classifier import GaussianClassifier
from patrec.estimators.gaussians import Gaussians
from patrec.estimators.moments import Moments
from patrec.estimators.rules import BayesRule, Rule
from patrec.estimators.sample import Task
from patrec.numerics.inverses import Inverse
from patrec.numerics.logs import LOWEST
from patrec.numerics.products import centred, matmul


class NaiveRule(QuadraticRule):
    """Independent features: p(x | k) is a product over the features j, so its log is a sum."""

    def g(self, X: Matrix) -> Matrix:
        """c_k - sum_j (x_j - m_kj)^2 / 2 s_kj^2, with c_k = ln P_k - sum_j ln(2 pi s_kj^2) / 2."""
        g = np.empty((len(X), len(self.c)), order="F")
        for k, (m, S_inv) in enumerate(zip(self.classes.means, self.inverses, strict=True)):
            squares = centred(X, m)
            squares **= 2  # (x_j - m_kj)^2, with a row for each feature
            precisions = S_inv.W[None] ** 2  # 1 / s_kj^2
            g[:, k] = self.c[k] - 0.5 * matmul(precisions, squares)[0]
        return np.maximum(g, LOWEST, out=g)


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
        classes = Gaussians(moments.priors, m, variances)
        if all((S_inv.W == inverses[0].W).all() for S_inv in inverses[1:]):  # The squares cancel.
            return BayesRule(linear_joint(classes, inverses[0]), moments.task.loss)
        return BayesRule(NaiveRule(classes, inverses), moments.task.loss)


def _check_spread(variances: Matrix, task: Task) -> None:
    for k in np.flatnonzero(variances.min(axis=1) < 1e-100).tolist():
        flat = task.features(np.flatnonzero(variances[k] < 1e-100))
        raise SingularError(
            f"There is no spread in {flat} within {task.name(k)}, so no Gaussian fits it. "
            "Add shrinkage, give the class more rows, or use fewer features."
        )
