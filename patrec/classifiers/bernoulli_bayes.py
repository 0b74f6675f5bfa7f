"""The Bayes rule for independent binary features."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from patrec.arrays import Matrix, Vector
from patrec.distributions import Bernoulli
from patrec.errors import PatrecError
from patrec.estimators.classifier import PosteriorClassifier
from patrec.estimators.description import Equation, Fitted, per_class
from patrec.estimators.rules import BayesRule, DensityRule, LinearRule, Rule
from patrec.estimators.sample import Sample, Task
from patrec.numerics.logs import log
from patrec.options import Option
from patrec.problem import Problem
from patrec.theory.discriminants import Discriminants


def bernoulli_joint(p: Matrix, priors: Vector) -> Rule:
    """g_k(x) = sum of x_j ln(p_kj / (1 - p_kj)) + sum of ln(1 - p_kj) + ln P_k."""
    if p.min() == 0 or p.max() == 1:  # a weight would be infinite
        return DensityRule(tuple(map(Bernoulli, p)), priors)
    b = np.log(p) - np.log1p(-p)
    c = np.log1p(-p).sum(axis=1) + log(priors)
    return LinearRule(b, c, np.zeros(p.shape[1])).explained(
        r"g_k = \ln P_k \textstyle\prod_j p_{kj}^{x_j} (1 - p_{kj})^{1 - x_j}",
        [*per_class("P", priors), *per_class("p", p)],
    )


@dataclass(frozen=True, eq=False)
class BinarizedRule(Rule):
    """A rule for binary features, applied to whether each feature is above a threshold."""

    binary: Rule
    threshold: float

    def scores(self, X: Matrix) -> Matrix:
        return self.binary.scores(np.greater(X, self.threshold).astype(np.float64))

    def polynomials(self) -> Discriminants | None:
        return self.binary.polynomials()

    def formula(self, names: Sequence[str]) -> Sequence[Equation | str]:
        return [
            *self.binary.formula(names),
            f"Each x is 1 above {self.threshold:g}, and otherwise 0.",
        ]

    def fitted(self) -> Sequence[Fitted]:
        return self.binary.fitted()


class BernoulliBayes(PosteriorClassifier):
    """For two classes V = ln[p2 (1 - p1) / (p1 (1 - p2))], v0 = sum ln[(1 - p2) / (1 - p1)] +
    ln(P2 / P1). From a sample, p = (ones + smoothing) / (rows + 2 smoothing)."""

    name = "bernoulli-bayes"
    title = "Bernoulli Bayes"
    group = "Bayes rules"
    position = 5
    summary = "Assumes independent yes-or-no features, for which the best rule is linear."
    options = (
        Option(
            "smoothing",
            "Smoothing",
            "number",
            "Imaginary ones and zeros added to each count, so that nothing unseen is impossible.",
            low=0,
            high=1e9,
            span=(0, 5),
        ),
        Option("binarize", "Threshold", "number", "A value above this counts as 1.", span=(-3, 3)),
    )

    smoothing: float = 1.0
    binarize: float = 0.5

    def _design(self, problem: Problem, task: Task) -> Rule:
        if not all(isinstance(p, Bernoulli) for p in problem.distributions):
            raise PatrecError(
                f"{self.title} can be designed only for classes with binary features. "
                "Fit it to a sample instead, which turns each feature into 0 or 1."
            )
        ones = np.array([p.mean for p in problem.distributions])
        return self._rule(ones * (self.binarize < 1) + (1 - ones) * (self.binarize < 0), task)

    def _fit(self, sample: Sample) -> Rule:
        if ((sample.X != 0) & (sample.X != 1)).any():
            sample.task.notes.append(
                f"The features are not all 0 or 1, so values above {self.binarize:g} count as 1."
            )
        ones = [(sample.rows(k) > self.binarize).sum(axis=0) for k in range(len(sample.counts))]
        rows = sample.counts[:, None] + 2.0 * self.smoothing
        return self._rule((np.array(ones) + self.smoothing) / rows, sample.task)

    def _rule(self, p: Matrix, task: Task) -> Rule:
        return BayesRule(BinarizedRule(bernoulli_joint(p, task.priors), self.binarize), task.loss)
