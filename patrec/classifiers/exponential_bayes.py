"""The Bayes rule for independent exponential features."""

from typing import Any

import numpy as np

from patrec.arrays import Matrix, Vector
from patrec.errors import PatrecError
from patrec.estimators.classifier import PosteriorClassifier
from patrec.estimators.description import per_class
from patrec.estimators.rules import BayesRule, LinearRule, Rule
from patrec.estimators.sample import Sample, Task
from patrec.numerics.logs import log
from patrec.problem import Problem


def exponential_joint(a: Matrix, priors: Vector) -> Rule:
    """g_k(x) = -sum of x_j / a_kj - sum of ln a_kj + ln P_k."""
    b = -1 / a
    c = log(priors) - np.log(a).sum(axis=1)
    return LinearRule(b, c, np.zeros(a.shape[1])).explained(
        r"g_k = \ln P_k - \textstyle\sum_j (x_j / a_{kj} + \ln a_{kj})",
        [*per_class("P", priors), *per_class("a", a)],
    )


class ExponentialBayes(PosteriorClassifier):
    """For two classes with means a1 and a2: V = 1/a1 - 1/a2, v0 = sum ln(a1/a2) + ln(P2/P1)."""

    name = "exponential-bayes"
    title = "Exponential Bayes"
    group = "Bayes rules"
    position = 6
    summary = "Assumes independent exponential features, for which the best rule is linear."

    def _design(self, problem: Problem, task: Task) -> Rule:
        return self._rule(np.array([p.mean for p in problem.distributions]), task)

    def _fit(self, sample: Sample) -> Rule:
        if sample.X.min() < 0:
            negative = sample.task.features(np.flatnonzero(sample.X.min(axis=0) < 0))
            raise PatrecError(
                f"Negative values in data ({negative}) cannot come from an exponential "
                "distribution. Use features that are never negative, or a rule such as naive Bayes."
            )
        means = [sample.rows(k).mean(axis=0) for k in range(len(sample.counts))]
        return self._rule(np.array(means), sample.task)

    def _rule(self, means: Matrix, task: Task) -> Rule:
        if len(unused := np.flatnonzero(~means.any(axis=0))):
            task.notes.append(f"Left out {task.features(unused)}: the mean is always zero.")
            means[:, unused] = 1
        for k in np.flatnonzero(means.min(axis=1) < 1e-100).tolist():
            raise PatrecError(
                "An exponential distribution's mean is above zero, but that of "
                f"{task.features(np.flatnonzero(means[k] < 1e-100))} in {task.name(k)} is not. "
                "Use positive features, or a rule such as naive Bayes."
            )
        return BayesRule(exponential_joint(means, task.priors), task.loss)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = True
        return tags
