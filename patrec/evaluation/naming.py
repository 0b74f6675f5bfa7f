"""A user's rule that gives the classes' names as numbers, such as 1, 2, 3."""

from collections.abc import Sequence
from copy import copy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from patrec.arrays import Matrix
from patrec.classifiers.reject import Reject
from patrec.errors import PatrecError, quoted
from patrec.estimators.classifier import Classifier
from patrec.estimators.labels import names_meant, numeric_names
from patrec.evaluation.decider import Predictor
from patrec.problem import Problem, as_problem

MOST_ROWS = 2000
"""That a rule is asked about, to learn which labels it gives."""


class Renamed:
    """The same rule under the same title, with its labels as text."""

    def __init__(self, rule: Predictor, title: str, names: dict[float, str]) -> None:
        self._rule, self._title, self._names = rule, title, names

    def __repr__(self) -> str:
        return self._title

    def predict(self, X: Matrix) -> NDArray[Any]:
        return as_text(self._rule.predict(X), self._names)


def plainly_labelled(rule: Predictor, title: str, names: Sequence[str], X: Matrix) -> Predictor:
    """The rule, with labels that can be read in only one way. X is where it will be used."""
    if not numeric_names(names) or getattr(rule, "n_features_in_", X.shape[1]) != X.shape[1]:
        return rule
    labels = getattr(rule, "classes_", None)
    if labels is None:
        labels = rule.predict(X[np.linspace(0, len(X) - 1, min(len(X), MOST_ROWS), dtype=int)])
    if not (meant := names_meant(labels, names, title)):
        return rule
    if isinstance(rule, Classifier | Reject):
        rule = copy(rule)
        rule.classes_ = as_text(labels, meant)
        return rule
    return Renamed(rule, title, meant)


def for_problem(rule: Predictor, problem: Problem) -> Predictor:
    """`plainly_labelled` on a sample of the problem. What is no rule is left to be refused."""
    names = as_problem(problem, "A true error").names
    if isinstance(rule, type) or not (hasattr(rule, "predict") and numeric_names(names)):
        return rule
    return plainly_labelled(rule, "The rule", names, problem.sample(MOST_ROWS)[0])


def as_text(labels: Any, names: dict[float, str]) -> NDArray[Any]:
    """The names that the numbers stand for."""
    try:
        return np.array([names[label] for label in np.ravel(labels).tolist()])
    except KeyError as unknown:
        raise PatrecError(
            f"The label {quoted(unknown.args[0])} is no class name, as the other labels are. "
            f"The names are {quoted(', '.join(names.values()))}."
        ) from None
