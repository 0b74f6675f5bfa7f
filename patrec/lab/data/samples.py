"""The data: the truth, if it is known, with the training and test samples."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from patrec.arrays import Labels, Matrix, Vector
from patrec.distributions import Bernoulli
from patrec.lab.cache import Cache
from patrec.lab.jobs import Job, reporting
from patrec.lab.scenario.methods import StepSpec
from patrec.numerals import subscript
from patrec.problem import Problem

if TYPE_CHECKING:
    from patrec.features import Chain

T = TypeVar("T")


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
    """Of the classes. There are none if the rows have no labels."""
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
    cache: Cache = field(default_factory=Cache)
    _identity: object = field(default_factory=object, init=False)

    def memo(self, key: Hashable, make: Callable[[], T], size: float = 0) -> T:
        """Something that is worked out from this data, once. It may hold `size` more bytes."""
        return self.cache((self._identity, key), make, lambda _: self.size + size)

    @cached_property
    def size(self) -> float:
        """In bytes. A rule, or a half-done test of it, may hold a copy of the samples, and more."""
        return 5e5 + self.training.X.nbytes + (self.test.X.nbytes if self.test else 0)

    @property
    def groups(self) -> tuple[str, ...]:
        """What the points are drawn as: their classes or, without labels, all alike."""
        return self.names or ("rows",)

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
        return self.problem.priors if self.problem else self.training.shares(len(self.groups))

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

        return self.memo(("restricted", *chosen), make)

    def fitting_steps(self) -> "Job[Chain]":
        """The work of fitting the feature steps to the training sample."""
        from patrec.features import Chain

        steps, X = [step.unfitted() for step in self.steps], self.training.X
        y, names = (self.training.y, self.names) if self.names else (None, None)
        work = Chain.fitting(steps, X, y, class_names=names, feature_names=self.features)
        for step in (step for step in steps if step.supervised and not self.names):
            return Job.refused(f"{step.title} needs classes, and this table has no labels.")
        return self.memo("chain", lambda: Job(reporting(work)))

    def chain(self) -> "Chain":
        return self.fitting_steps().result()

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
