"""What a method is given: the task, and perhaps a sample."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from patrec.arrays import Labels, Matrix, Vector
from patrec.checks import as_matrix, as_numbers, as_vector, as_weights
from patrec.distributions.spans import check_spans
from patrec.errors import PatrecError, quoted
from patrec.estimators.labels import as_labels, encode_labels
from patrec.problem import Problem, as_loss


def frame_columns(X: ArrayLike) -> list[str] | None:
    """A data frame's column names, if they are all text."""
    names = list(getattr(X, "columns", ()))
    return names if names and all(isinstance(name, str) for name in names) else None


def named(names: Sequence[str] | None, features: int) -> list[str]:
    """The given names, or else x1, x2, ..."""
    return [f"x{j + 1}" for j in range(features)] if names is None else list(names)


@dataclass(frozen=True, eq=False)
class Task:
    """The classes to tell apart, and the notes made for the user along the way."""

    classes: NDArray[Any]
    dimension: int
    priors: Vector
    loss: Matrix
    names: Sequence[str]
    """Of the classes. There are none if the rows have no labels."""
    feature_names: Sequence[str] | None = None
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, problem: Problem, priors: ArrayLike | None, loss: ArrayLike | None) -> "Task":
        """A problem's task, with its priors or its loss replaced if they are given."""
        count = len(problem.priors)
        return cls(
            np.arange(count, dtype=np.intp),
            problem.dimension,
            problem.priors if priors is None else as_weights(priors, count, "The priors"),
            problem.loss if loss is None else as_loss(loss, count),
            problem.names,
        )

    def name(self, k: int) -> str:
        """A class, as a message names it."""
        if not self.names:
            return "the data"
        name = self.names[k]
        return name if name.lower().startswith("class ") else f"class {quoted(name)}"

    @property
    def inputs(self) -> Sequence[str]:
        """The features' names, which are x1, x2, ... unless they were given."""
        return named(self.feature_names, self.dimension)

    def features(self, columns: Iterable[int]) -> str:
        """Some features, as a message names them."""
        known = self.feature_names
        names = [str(j + 1) if known is None else quoted(known[j]) for j in columns]
        more = f" and {len(names) - 5} more" if len(names) > 5 else ""
        return f"feature{'s' * (len(names) > 1)} {', '.join(names[:5])}{more}"


@dataclass(frozen=True, eq=False)
class Sample:
    """Checked training rows. y counts the classes from 0, and every class has a row.

    Rows without labels are one group, so that their moments are found in the same way.
    """

    X: Matrix
    y: Labels
    counts: Labels
    task: Task

    @classmethod
    def of(
        cls,
        X: ArrayLike,
        y: ArrayLike,
        priors: ArrayLike | None = None,
        loss: ArrayLike | None = None,
        class_names: Sequence[str] | None = None,
        feature_names: Sequence[str] | None = None,
    ) -> "Sample":
        """Check a user's table. Priors default to the classes' shares of the rows."""
        table = as_matrix(X)
        classes, index = encode_labels(as_labels(y, len(table)))
        feature_names = frame_columns(X) if feature_names is None else feature_names
        if feature_names is not None and len(feature_names) != table.shape[1]:
            raise PatrecError(f"X has {table.shape[1]} features but {len(feature_names)} names.")
        check_spans(table, feature_names)
        if not getattr(getattr(priors, "index", None), "is_monotonic_increasing", True):
            raise PatrecError(  # as from pandas' value_counts, which sorts by frequency
                "The priors are read by position, but their labels are out of order. "
                "Give a list in the order of the sorted classes, or use .sort_index()."
            )
        priors = None if priors is None else as_vector(priors, "The priors")
        names = [str(label) for label in classes]
        if class_names is not None:
            if classes.dtype.kind not in "iu" or classes[0] < 0 or classes[-1] >= len(class_names):
                raise PatrecError(f"With class names, labels run from 0 to {len(class_names) - 1}.")
            names = [str(class_names[label]) for label in classes]
            # Priors and a loss for all the named classes still serve when some have no rows.
            if priors is not None and len(priors) == len(class_names):
                priors = priors[classes]
            if loss is not None and as_numbers(loss, "The loss").size == len(class_names) ** 2:
                loss = as_loss(loss, len(class_names))[np.ix_(classes, classes)]
        counts = np.bincount(index)
        shares = as_weights(counts if priors is None else priors, len(classes), "The priors")
        costs = as_loss(loss, len(classes))
        task = Task(classes, table.shape[1], shares, costs, names, feature_names)
        return cls(table, index, counts, task)

    @classmethod
    def unlabelled(cls, X: ArrayLike, feature_names: Sequence[str] | None = None) -> "Sample":
        """Check a user's table that has no classes."""
        if not len(table := as_matrix(X)):
            raise PatrecError("X has no rows, so there is nothing to learn from.")
        names = frame_columns(X) if feature_names is None else feature_names
        sample = cls.of(table, np.zeros(len(table), dtype=np.intp), feature_names=names)
        return replace(sample, task=replace(sample.task, names=()))

    def rows(self, k: int) -> Matrix:
        """A copy of the rows of class k."""
        return self.X.take(np.flatnonzero(self.y == k), axis=0)
