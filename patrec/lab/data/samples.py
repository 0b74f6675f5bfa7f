"""The data: the truth, if it is known, with the training and test samples."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from patrec.arrays import Labels, Matrix, Vector
from patrec.distributions import Bernoulli
from patrec.lab.jobs import Memo
from patrec.lab.scenario.methods import StepSpec
from patrec.numerals import subscript
from patrec.problem import Problem

if TYPE_CHECKING:
    from patrec.features import Chain


@dataclass(frozen=True, eq=False)
class PointSet:
    X: Matrix
    y: Labels

    def __len__(self) -> int:
        return len(self.y)

    def counts(self, classes: int) -> list[int]:
        """The number of rows in each class."""
        return [int(count) for count in np.bincount(self.y, minlength=classes)]

    def shares(self, classes: int) -> Vector:
        """Each class's share of the rows."""
        shares: Vector = np.bincount(self.y, minlength=classes) / max(len(self), 1)
        return shares

    def rows(self, k: int | np.integer[Any]) -> Matrix:
        """The rows of class k."""
        return self.X.compress(self.y == k, axis=0)


@dataclass(frozen=True, eq=False)
class Data:
    names: tuple[str, ...]
    features: tuple[str, ...]
    loss: Matrix
    problem: Problem | None
    """The truth, if it is known."""
    training: PointSet
    test: PointSet | None
    steps: tuple[StepSpec, ...] = ()
    """They belong to each rule that is fitted here: the samples stay in the original features."""
    painted: bool = False
    """Whether the training points were placed by hand."""
    memo: Memo = field(default_factory=lambda: Memo(600), init=False)
    """Whatever is worked out from this data lives here, and is forgotten with it."""

    @property
    def dimension(self) -> int:
        return len(self.features)

    @cached_property
    def is_binary(self) -> bool:
        """Whether every feature is 0 or 1."""
        if self.problem:
            return isinstance(self.problem.distributions[0], Bernoulli)
        return all(((column == 0) | (column == 1)).all() for column in self.training.X.T)

    @cached_property
    def priors(self) -> Vector:
        """The true ones or, without the truth, the classes' shares of the training rows."""
        return self.problem.priors if self.problem else self.training.shares(len(self.names))

    @cached_property
    def means(self) -> Matrix:
        """A row for each class, likewise. Classes that only a test file has are left out."""
        if self.problem:
            return np.array([p.mean for p in self.problem.distributions])
        return np.array([self.training.rows(k).mean(axis=0) for k in np.flatnonzero(self.priors)])

    def restricted(self, features: Sequence[int]) -> "Data":
        """The same data with only these features measured."""
        chosen = list(features)
        if chosen == list(range(self.dimension)):
            return self

        def make() -> Data:
            return replace(
                self,
                features=tuple(self.features[j] for j in chosen),
                problem=self.problem and self.problem.marginal(chosen),
                training=PointSet(self.training.X[:, chosen], self.training.y),
                test=self.test and PointSet(self.test.X[:, chosen], self.test.y),
            )

        # Each has rules and tracings of its own, and a table has thousands of pairs of features.
        return self.memo("restricted", lambda: Memo(6))(tuple(chosen), make)

    def chain(self) -> "Chain":
        """The feature steps, fitted to the training sample."""
        from patrec.features import Chain

        def make() -> Chain:
            steps, X, y = [step.unfitted() for step in self.steps], self.training.X, self.training.y
            return Chain.fit(steps, X, y, class_names=self.names, feature_names=self.features)

        return self.memo("chain", make)

    def transformed(self) -> "Data":
        """The samples in the features that the steps give. The truth is left behind."""
        if not self.steps:
            return self

        def make() -> Data:
            chain, training, test = self.chain(), self.training, self.test
            return replace(
                self,
                features=chain.feature_names,
                problem=None,
                training=PointSet(chain.transform(training.X), training.y),
                test=test and PointSet(chain.transform(test.X), test.y),
                steps=(),
            )

        return self.memo("transformed", make)


def numbered(dimension: int) -> tuple[str, ...]:
    """Names for features that have none."""
    return tuple(f"x{subscript(j + 1)}" for j in range(dimension))
