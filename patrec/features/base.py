"""The shell that every feature step shares."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from patrec.arrays import Matrix
from patrec.checks import as_matrix
from patrec.errors import PatrecError, quoted
from patrec.estimators.estimator import Estimator, NotFittedError, frame_columns
from patrec.estimators.sample import Sample, Task
from patrec.features.affine import Affine


@dataclass(eq=False)
class FeatureStep(Estimator, ABC):
    """Learns an affine map from a sample (`fit`), and applies it to any rows (`transform`)."""

    name: ClassVar[str]
    group: ClassVar[str]
    summary: ClassVar[str]
    supervised: ClassVar[bool] = False
    """Whether it looks at the classes."""

    affine_: Affine = field(init=False, repr=False)
    feature_names_: tuple[str, ...] = field(init=False, repr=False)
    """The names of the outputs."""
    notes_: tuple[str, ...] = field(init=False, repr=False)

    @abstractmethod
    def _fit(self, sample: Sample, names: Sequence[str]) -> tuple[Affine, Sequence[str]]:
        """The map and the names of its outputs, given the names of the inputs."""

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike | None = None,
        *,
        class_names: Sequence[str] | None = None,
        feature_names: Sequence[str] | None = None,
    ) -> Self:
        """Learn the map from rows X and, if the step is supervised, their labels y."""
        self._check_options()
        table, columns = as_matrix(X), frame_columns(X)
        if not self.supervised:
            y, class_names = np.zeros(len(table), dtype=np.intp), None
        given = columns if feature_names is None else feature_names
        sample = None if y is None else Sample.of(table, y, None, None, class_names, given)
        if sample is None or (self.supervised and len(sample.counts) < 2):
            absent = "It requires y to be passed, but the target y is None."
            cause = absent if y is None else "These have one class."
            raise PatrecError(f"{self.title} needs rows of at least two classes. {cause}")
        self._inputs = named(given, table.shape[1])
        self.affine_, names = self._fit(sample, self._inputs)
        self.feature_names_, self.notes_ = tuple(names), tuple(sample.task.notes)
        self.n_features_in_, self._frame_columns = table.shape[1], columns
        return self

    def transform(self, X: ArrayLike) -> Matrix:
        """The new features of each row."""
        self._check_fitted()
        return self.affine_(self.check_points(X))

    def fit_transform(self, X: ArrayLike, y: ArrayLike | None = None) -> Matrix:
        return self.fit(X, y).transform(X)

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> NDArray[np.object_]:
        """The names of the outputs. One that is an input, scaled or not, has that input's name."""
        self._check_fitted()
        inputs = input_names(self, input_features, self._inputs)
        sources = np.abs(self.affine_.matrix).argmax(axis=1)
        pairs = zip(self.feature_names_, sources, strict=True)
        return np.array([inputs[j] if n == self._inputs[j] else n for n, j in pairs], dtype=object)

    def _check_fitted(self) -> None:
        if not hasattr(self, "affine_"):
            raise NotFittedError(f"{self.title} has learnt nothing yet. Call fit first.")

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import Tags, TargetTags, TransformerTags

        return Tags(
            estimator_type=None,
            target_tags=TargetTags(required=self.supervised),
            transformer_tags=TransformerTags(),
        )


def named(names: Sequence[str] | None, features: int) -> list[str]:
    """The features' names, which are x1, x2, ... unless they are given."""
    return [f"x{j + 1}" for j in range(features)] if names is None else list(names)


def input_names(fitted: Estimator, given: ArrayLike | None, default: Sequence[str]) -> list[str]:
    """The `input_features` of `get_feature_names_out`, checked as scikit-learn checks them."""
    if given is None:
        return list(default)
    names: list[str] = np.ravel(given).tolist()
    if names != list(columns := getattr(fitted, "feature_names_in_", names)):
        raise PatrecError(
            f"input_features is not equal to feature_names_in_, {quoted(', '.join(columns))}."
        )
    if len(names) != fitted.n_features_in_:
        raise PatrecError(
            "input_features should have length equal to number of features "
            f"({fitted.n_features_in_}), not {len(names)}."
        )
    return names


def at_most(wanted: int, available: int, task: Task) -> int:
    """How many features to give, with a note if there are not as many as were asked for."""
    if not available:
        raise PatrecError(
            "Every feature is constant, or there is only one sample, "
            "so there is nothing to work with."
        )
    if wanted > available:
        task.notes.append(f"{wanted} features were asked for, but the data offers {available}.")
    return min(wanted, available)
