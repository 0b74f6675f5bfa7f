"""Which class a label stands for. All code that takes a user's rule reads its labels here."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Labels, Matrix
from patrec.classifiers.reject import Reject
from patrec.errors import PatrecError, quoted
from patrec.problem import Problem, as_problem

ASKED_ROWS = 2000
"""A rule without `classes_` is asked about this many rows, to learn which labels it gives."""
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,18}(\.0*)?")


class Predictor(Protocol):
    def predict(self, X: Any, /) -> Any: ...


@dataclass(frozen=True)
class Naming:
    """The number of the class, counted from 0, that each accepted label stands for."""

    numbers: Mapping[object, int]

    @classmethod
    def listed(cls, labels: ArrayLike) -> Self:
        """Class k has the label `labels[k]`."""
        return cls({label: k for k, label in enumerate(np.ravel(labels).tolist())})

    @classmethod
    def usual(cls, names: Sequence[str]) -> Self:
        """A label is a class's number, or its name as text."""
        numbers: dict[object, int] = {k: k for k in range(len(names))}
        return cls(numbers | {name: k for k, name in enumerate(names) if names.count(name) == 1})

    @classmethod
    def of_labels(cls, labels: ArrayLike, names: Sequence[str], source: str) -> Self:
        """The usual naming, unless the labels are names written as numbers.

        Where classes are named 1, 2, 3, a label could be a class's name or its number. The labels
        decide which, and are refused if they fit both ways.

        >>> [Naming.of_labels(y, "123", "y").numbered(y, "y").tolist() for y in ([1, 3], [0, 1])]
        [[0, 2], [0, 1]]
        """
        named, seen = _numeric(names), set(np.ravel(labels).tolist())
        if not seen <= named.keys() or np.asarray(labels).dtype == bool:
            return cls.usual(names)
        if not seen <= set(range(len(names))):
            return cls(named)
        for label in (int(label) for label in sorted(seen) if named[label] != label):
            raise PatrecError(
                f"{source} has the label {label}, which could mean the class named "
                f"{quoted(names[named[label]])} or, counting from 0, the class named "
                f"{quoted(names[label])}. "
                "Give the names as text, as in labels.astype(str) or np.array(class_names)[labels]."
            )
        return cls.usual(names)

    @classmethod
    def of_rule(
        cls, rule: Predictor, names: Sequence[str], points: Callable[[], Matrix], title: str
    ) -> Self:
        """`of_labels` for the rule's `classes_`, or else for its answers at the points."""
        # A designed rule, or one that was told the names, knows what its numbers stand for.
        told = getattr(rule, "class_names_", ()) == tuple(names)
        labels = getattr(rule, "classes_", None)
        if not _numeric(names) or (told and np.array_equal(np.asarray(labels), range(len(names)))):
            return cls.usual(names)
        return cls.of_labels(_answers(rule, points()) if labels is None else labels, names, title)

    @classmethod
    def on_problem(cls, rule: Predictor, problem: Problem) -> Self:
        """`of_rule` on a sample of the problem."""
        check_rule(rule, as_problem(problem, "A true error").dimension)
        return cls.of_rule(rule, problem.names, lambda: problem.sample(ASKED_ROWS)[0], "The rule")

    def numbered(self, labels: ArrayLike, source: str = "The rule") -> Labels:
        """The class of each label."""
        flat = np.ravel(labels)
        if flat.dtype.kind in "ifb":  # Comparing arrays is much faster than looking up each label.
            found = np.full(len(flat), -1, dtype=np.intp)
            for label, k in self.numbers.items():
                if isinstance(label, int | float):
                    found += (flat == label) * (k + 1)
            if (found >= 0).all():
                return found
        try:
            return np.array([self.numbers[label] for label in flat.tolist()], dtype=np.intp)
        except KeyError as unknown:
            known = ", ".join(map(repr, list(self.numbers)[:8])) + ", …" * (len(self.numbers) > 8)
            raise PatrecError(
                f"{source} has the label {quoted(unknown.args[0])}, which is no class here. "
                f"The labels are {known}."
            ) from None

    def chosen(self, rule: Predictor, X: Matrix, classes: int) -> Labels:
        """The rule's class for each row. The number `classes` means that it rejects the row."""
        rejections: tuple[object, ...] = (-1, None) if isinstance(rule, Reject) else ()
        naming = Naming({**dict.fromkeys(rejections, classes), **self.numbers})
        return naming.numbered(_answers(rule, X))


def check_rule(rule: Predictor, dimension: int) -> None:
    """Refuse what is not a rule for this many features."""
    if isinstance(rule, type):
        raise PatrecError(
            f"{rule.__name__} is a class. A rule is a fitted classifier, or any object with "
            f"predict(X). Make one: {rule.__name__}()."
        )
    if not hasattr(rule, "predict"):
        raise PatrecError(
            f"A rule is a fitted classifier, or any object with predict(X), not {quoted(rule)}."
        )
    if (features := getattr(rule, "n_features_in_", dimension)) != dimension:
        raise PatrecError(
            f"The rule was made for {features} features, but the problem has {dimension}."
        )


def _numeric(names: Sequence[str]) -> dict[object, int]:
    """The classes whose names are whole numbers, by those numbers."""
    return {
        int(name.partition(".")[0]): k
        for k, name in enumerate(names)
        if _WHOLE_NUMBER.fullmatch(name)
    }


def _answers(rule: Predictor, X: Matrix) -> ArrayLike:
    labels: ArrayLike | None = rule.predict(X)
    if labels is None or np.size(labels) != len(X):
        raise PatrecError(
            "predict must return one label for each row of X, but for "
            f"{len(X)} rows it returned {0 if labels is None else np.size(labels)}."
        )
    return labels
