"""The Bayes rule itself: no rule has a smaller risk."""

from collections.abc import Sequence

import numpy as np

from patrec.arrays import Vector
from patrec.classifiers.bernoulli_bayes import bernoulli_joint
from patrec.classifiers.exponential_bayes import exponential_joint
from patrec.classifiers.qda import gaussian_joint
from patrec.distributions import Bernoulli, Distribution, Exponential, Gaussian, Mixture
from patrec.estimators.classifier import PosteriorClassifier
from patrec.estimators.gaussians import Gaussians
from patrec.estimators.rules import BayesRule, DensityRule, Rule
from patrec.estimators.sample import Task
from patrec.problem import Problem


class Bayes(PosteriorClassifier):
    """The largest P_k p(x | k) or, with a loss, the least expected loss."""

    name = "bayes"
    title = "Bayes"
    group = "Bayes rules"
    position = 1
    summary = "The best possible rule. It needs the true distributions."

    def _design(self, problem: Problem, task: Task) -> Rule:
        return BayesRule(joint_rule(problem.distributions, task.priors), task.loss)


def joint_rule(distributions: Sequence[Distribution], priors: Vector) -> Rule:
    """ln P_k p(x | k), in closed form if the classes are of one family that has one."""
    classes = tuple(
        p.components[0] if isinstance(p, Mixture) and len(p.components) == 1 else p
        for p in distributions
    )
    means = np.array([p.mean for p in classes])
    if len(covariances := [p.covariance for p in classes if isinstance(p, Gaussian)]) == len(means):
        gaussians = Gaussians(priors, means, np.array([S.matrix for S in covariances]))
        return gaussian_joint(gaussians, [S.inverse for S in covariances])
    if all(isinstance(p, Bernoulli) for p in classes):
        return bernoulli_joint(means, priors)
    if all(isinstance(p, Exponential) for p in classes):
        return exponential_joint(means, priors)
    return DensityRule(classes, priors)
