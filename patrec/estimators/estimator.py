"""What classifiers and feature steps share: settings and input checks, in scikit-learn's manner."""

import inspect
from collections.abc import Sequence
from functools import cache
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from patrec.arrays import Matrix
from patrec.checks import as_matrix
from patrec.errors import PatrecError, quoted
from patrec.options import Option


class NotFittedError(PatrecError, AttributeError):
    """Something was used before `fit` or `design`."""


def frame_columns(X: ArrayLike) -> list[str] | None:
    """A data frame's column names, if they are all text."""
    names = list(getattr(X, "columns", ()))
    return names if names and all(isinstance(name, str) for name in names) else None


@cache
def _arguments(kind: type) -> tuple[str, ...]:
    return tuple(inspect.signature(kind).parameters)


class Estimator:
    """Keeps its constructor's arguments untouched, and checks them only when it learns."""

    name: ClassVar[str]
    """As scenarios and the command line spell it. A class without one is in no menu."""
    title: ClassVar[str]
    group: ClassVar[str] = "Other"
    summary: ClassVar[str] = ""
    position: ClassVar[int] = 100
    """Its place within its group of the menu."""
    options: ClassVar[tuple[Option, ...]] = ()
    iterative: ClassVar[bool] = False
    step_name: ClassVar[str] = "Iteration"
    about_steps: ClassVar[str] = ""
    """What one step does, for the Training view."""

    n_features_in_: int
    _frame_columns: Sequence[str] | None = None

    @property
    def feature_names_in_(self) -> NDArray[np.object_]:
        """The names of the columns, if it was fitted on a data frame."""
        if self._frame_columns is None:
            raise AttributeError(f"{self.title} was not fitted on a data frame with named columns.")
        return np.array(self._frame_columns, dtype=object)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments."""
        kind: type = type(self)
        return {name: getattr(self, name) for name in _arguments(kind)}

    def set_params(self, **params: Any) -> Self:
        """Change some of the constructor's arguments, for the next `fit` or `design`."""
        known = self.get_params()
        for name in params.keys() - known:
            raise PatrecError(
                f"{self.title} has no setting {quoted(name)}. It has: {', '.join(known) or 'none'}."
            )
        vars(self).update(params)
        return self

    def check_points(self, X: ArrayLike) -> Matrix:
        """X as a table with the features that were learnt from."""
        table, columns = as_matrix(X), frame_columns(X)
        if columns and self._frame_columns and columns != self._frame_columns:
            fitted_on = ", ".join(self._frame_columns)
            raise PatrecError(
                f"X's columns are not those it was fitted on, {quoted(fitted_on)}. "
                "Give the same columns in the same order."
            )
        if table.shape[1] != self.n_features_in_:
            raise PatrecError(
                f"X has {table.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input."
            )
        return table

    def _check_options(self) -> None:
        for option in self.options:
            option.check(getattr(self, option.name))
