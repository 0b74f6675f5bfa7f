"""The shell of every classifier, feature step and clustering method, in scikit-learn's manner."""

import inspect
from collections.abc import Generator, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar, Generic, Self, dataclass_transform

import numpy as np
from numpy.typing import ArrayLike, NDArray

from patrec.arrays import Matrix
from patrec.checks import as_matrix
from patrec.errors import PatrecError, quoted
from patrec.estimators.description import Described
from patrec.estimators.sample import Sample, Task, frame_columns
from patrec.estimators.steps import Result, Step, Steps, concluded
from patrec.options import Option
from patrec.work import Work, finish


class NotFittedError(PatrecError, AttributeError):
    """Something was used before `fit` or `design`."""


@cache
def _arguments(kind: type) -> tuple[str, ...]:
    return tuple(inspect.signature(kind).parameters)


@dataclass_transform(eq_default=False, field_specifiers=(field,))
class Estimator(Generic[Result]):
    """Learns a result from a sample: a rule, a transform or a partition.

    A subclass declares itself in the class attributes below, and lists its constructor's arguments
    as annotated defaults (it is made a dataclass). They are checked only when it learns. It writes
    `_fit` or, if it is iterative, `_steps`.
    """

    name: ClassVar[str]
    """As scenarios and the command line spell it. A class without one is in no menu."""
    title: ClassVar[str]
    group: ClassVar[str] = "Other"
    summary: ClassVar[str] = ""
    position: ClassVar[int] = 100
    """Its place within its group of the menu."""
    options: ClassVar[tuple[Option, ...]] = ()
    supervised: ClassVar[bool] = False
    """Whether it needs labels. If it does not, it ignores them."""
    models_one_class: ClassVar[bool] = False
    """Whether, though supervised, it can be played on rows without labels, taken together."""
    iterative: ClassVar[bool] = False
    step_name: ClassVar[str] = "Iteration"
    about_steps: ClassVar[str] = ""
    """What one step does, for the Training view."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if inspect.get_annotations(cls):
            dataclass(cls, eq=False, repr=False)
        cls.iterative = cls._steps is not Estimator._steps

    def _fit(self, sample: Sample) -> Result | Work[Result]:
        raise NotImplementedError(f"{type(self).__name__} needs a method _fit or _steps.")

    def _steps(self, sample: Sample) -> Steps[Result]:
        made: Any = self._fit(sample)
        result: Any = made if isinstance(made, Described) else (yield from made)
        yield Step(result, {})
        return None

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike | None = None,
        *,
        class_names: Sequence[str] | None = None,
        feature_names: Sequence[str] | None = None,
    ) -> Self:
        """Learn from rows X and, if it is supervised, their labels y. The names are for notes."""
        return finish(self.fitting(X, y, class_names=class_names, feature_names=feature_names))

    def fitting(
        self,
        X: ArrayLike,
        y: ArrayLike | None = None,
        *,
        class_names: Sequence[str] | None = None,
        feature_names: Sequence[str] | None = None,
    ) -> Generator[Step[Any] | None, None, Self]:
        """`fit` as work that can be left at any step or pause."""
        sample = self._sample(X, y, class_names, feature_names)
        result = yield from concluded(self._steps(sample))
        self._adopt(result, sample.task, frame_columns(X))
        return self

    def steps(self, X: ArrayLike, y: ArrayLike | None = None) -> Iterator[Step[Result]]:
        """The start, and then the state after each step. The method itself is not fitted."""
        return filter(None, copy(self).fitting(X, y))

    @property
    def result_(self) -> Result:
        """The rule, transform or partition that it has learnt."""
        if "_made" not in self.__dict__:
            verbs = "fit or design" if hasattr(self, "design") else "fit"
            raise NotFittedError(f"{self.title} has learnt nothing yet. Call {verbs} first.")
        return self._made

    @property
    def feature_names_in_(self) -> NDArray[np.object_]:
        """The names of the columns, if it was fitted on a data frame."""
        if getattr(self, "_frame_columns", None) is None:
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

    def __repr__(self) -> str:
        given = self.get_params().items()
        changed = (f"{k}={v!r}" for k, v in given if repr(v) != repr(getattr(type(self), k, ...)))
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import Tags, TargetTags

        return Tags(estimator_type=None, target_tags=TargetTags(required=self.supervised))

    def _sample(
        self,
        X: ArrayLike,
        y: ArrayLike | None,
        class_names: Sequence[str] | None = None,
        feature_names: Sequence[str] | None = None,
    ) -> Sample:
        if not self.supervised:
            sample = Sample.unlabelled(X, feature_names)
        elif y is None:
            raise PatrecError(
                f"{self.title} needs rows of two classes or more, and these have no labels. "
                "It requires y to be passed, but the target y is None."
            )
        else:
            priors, loss = getattr(self, "priors", None), getattr(self, "loss", None)
            sample = Sample.of(X, y, priors, loss, class_names, feature_names)
        self._check(sample.task)
        return sample

    def _check(self, task: Task) -> None:
        for option in self.options:
            option.check(getattr(self, option.name))

    def _adopt(self, result: Result, task: Task, columns: Sequence[str] | None = None) -> None:
        self._made, self.notes_ = result, tuple(dict.fromkeys(task.notes))
        self.n_features_in_, self._frame_columns = task.dimension, columns
