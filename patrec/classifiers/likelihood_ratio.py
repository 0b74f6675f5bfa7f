"""The likelihood-ratio test."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Matrix, Vector
from patrec.classifiers.bayes import joint_rule
from patrec.classifiers.qda import quadratic_joint
from patrec.distributions import Distribution, Gaussian
from patrec.distributions.base import Density
from patrec.distributions.covariance import independent_features
from patrec.errors import PatrecError
from patrec.estimators import tex
from patrec.estimators.classifier import Classifier
from patrec.estimators.description import Equation, Fitted
from patrec.estimators.moments import SHRINKAGE, estimate
from patrec.estimators.rules import Rule
from patrec.estimators.sample import Sample, Task
from patrec.numerics.logs import LOWEST, log
from patrec.options import Option
from patrec.problem import Problem
from patrec.theory.discriminants import Discriminants
from patrec.work import Work

_EVEN = np.full(2, 0.5)


@dataclass(frozen=True, eq=False)
class ThresholdRule(Rule):
    """The second class where h = g_2 - g_1 exceeds a threshold."""

    ratio: Rule
    threshold: float

    @property
    def _shift(self) -> Vector:
        return np.array([min(self.threshold, 0.0), min(-self.threshold, 0.0)])

    def scores(self, X: Matrix) -> Matrix:
        return np.maximum(self.ratio.scores(X) + self._shift, LOWEST)

    def compared(self, x: Vector) -> list[tuple[str, float]]:
        first, second = self.ratio.scores(x[None])[0].tolist()
        return [("threshold", self.threshold), ("log ratio", second - first)]

    @property
    def own_densities(self) -> tuple[Density, ...]:
        return self.ratio.own_densities

    def quadratic(self) -> Discriminants | None:
        g = self.ratio.quadratic()
        return g and Discriminants(g.A, g.b, g.c + self._shift, g.origin)

    def formula(self, names: Sequence[str]) -> Sequence[Equation | str]:
        h = rf"h(x) = \ln \dfrac{{p(x \mid 2)}}{{p(x \mid 1)}} {tex.signed(-self.threshold)}"
        g = self.quadratic()
        return [Equation(h), *(tex.polynomials(g) if g else ()), tex.verdict(names)]

    def fitted(self) -> Sequence[Fitted]:
        """All but the priors, which are no part of a ratio of densities."""
        return [each for each in self.ratio.fitted() if not each.symbol.startswith("P_")]


class RatioTest(Classifier, ABC):
    """Compares h(x) = ln[p(x | 2) / p(x | 1)] with `threshold_`. A sample gives Gaussians."""

    group = "Bayes rules"
    two_class = True

    @abstractmethod
    def _threshold(self, ratio: Rule, first: Distribution, task: Task) -> float: ...

    @property
    def threshold_(self) -> float:
        """The second class is chosen where h exceeds this."""
        rule = self.rule_
        assert isinstance(rule, ThresholdRule)
        return rule.threshold

    def _design(self, problem: Problem, task: Task) -> Rule:
        ratio = joint_rule(problem.distributions, _EVEN)
        return ThresholdRule(ratio, self._threshold(ratio, problem.distributions[0], task))

    def _fit(self, sample: Sample) -> Work[Rule]:
        moments = yield from estimate(replace(sample, task=replace(sample.task, priors=_EVEN)))
        shrinkage = getattr(self, "shrinkage", 0.0)
        ratio = yield from quadratic_joint(moments, shrinkage)
        # The rule ignores the features that were left out, so any variance will do for them.
        S = moments.shrunk(moments.covariances[0], shrinkage)
        kept = np.isin(np.arange(len(S)), independent_features(S))
        first = Gaussian(moments.means[0], np.where(np.outer(kept, kept), S, np.eye(len(S))))
        return ThresholdRule(ratio, self._threshold(ratio, first, sample.task))


class LikelihoodRatio(RatioTest):
    """By default the threshold is ln[P1 (L12 - L11) / (P2 (L21 - L22))]: the Bayes rule."""

    name = "likelihood-ratio"
    title = "Likelihood ratio"
    position = 7
    threshold_option = "threshold"
    summary = "Compares the log of the ratio of the two densities with a threshold."
    options = (
        Option(
            "threshold",
            "Threshold",
            "number",
            "On the log ratio. Automatic: from the priors and the loss.",
            automatic=True,
            span=(-6, 6),
        ),
        SHRINKAGE,
    )

    threshold: float | None = None
    shrinkage: float = 0.0
    priors: ArrayLike | None = None
    loss: ArrayLike | None = None

    def _threshold(self, ratio: Rule, first: Distribution, task: Task) -> float:
        if self.threshold is not None:
            return float(self.threshold)
        stakes = task.priors * (task.loss[:, ::-1].diagonal() - task.loss.diagonal())
        if stakes.min() < 0 or not stakes.any():
            raise PatrecError(
                "A threshold needs a loss in which a mistake costs more than a right answer. "
                "Change the loss, or set the threshold yourself."
            )
        return float(log(stakes[0]) - log(stakes[1]))
