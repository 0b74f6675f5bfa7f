"""The shell that every clustering method shares, and the partition that it makes."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Labels, Matrix
from patrec.errors import PatrecError
from patrec.estimators.description import Described
from patrec.estimators.estimator import Estimator
from patrec.estimators.sample import Task
from patrec.estimators.steps import Step


class Partition(Described, ABC):
    """The training rows, divided into clusters."""

    @abstractmethod
    def labels(self) -> Labels:
        """Each training row's cluster, counted from 0. A row that is in none has -1."""

    def shares(self, rows: Labels) -> Matrix:
        """(rows, clusters): how much each of these training rows belongs to each cluster."""
        labels = self.labels()
        return np.equal.outer(labels[rows], np.arange(labels.max() + 1)).astype(np.float64)

    def predict(self, X: Matrix) -> Labels:
        """The cluster of each new row, if the method can tell."""
        raise PatrecError("This method only divides the rows that it is given. Use fit_predict.")


class PartitionStep(Step[Partition]):
    """A step whose groups are its partition's clusters."""

    def shares(self, rows: Labels) -> Matrix:
        return self.result.shares(rows)

    @property
    def groups(self) -> Sequence[str]:  # type: ignore[override]
        return [f"Cluster {j + 1}" for j in range(self.result.labels().max() + 1)]


class Clusterer(Estimator[Partition]):
    """Divides the rows of a sample into clusters. After `fit`, `labels_` has each row's cluster."""

    def fit_predict(self, X: ArrayLike, y: ArrayLike | None = None) -> Labels:
        """The cluster of each row of X, counted from 0."""
        return self.fit(X, y).labels_

    def predict(self, X: ArrayLike) -> Labels:
        """The cluster of each new row, if the method can tell."""
        return self.result_.predict(self.check_points(X))

    def __sklearn_tags__(self) -> Any:
        return replace(super().__sklearn_tags__(), estimator_type="clusterer")

    def _adopt(self, result: Partition, task: Task, columns: Sequence[str] | None = None) -> None:
        super()._adopt(result, task, columns)
        self.labels_ = result.labels()
