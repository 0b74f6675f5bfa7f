"""The shell that every feature step shares."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from patrec.arrays import Matrix
from patrec.errors import PatrecError, quoted
from patrec.estimators.estimator import Estimator
from patrec.estimators.sample import Task
from patrec.features.transforms import Transform


class FeatureStep(Estimator[Transform]):
    """Learns a Transform from a sample (`fit`), and applies it to any rows (`transform`)."""

    def transform(self, X: ArrayLike) -> Matrix:
        """The new features of each row."""
        return self.result_(self.check_points(X))

    def fit_transform(self, X: ArrayLike, y: ArrayLike | None = None) -> Matrix:
        return self.fit(X, y).transform(X)

    @property
    def feature_names_(self) -> tuple[str, ...]:
        """The names of the outputs."""
        return tuple(self.result_.names)

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> NDArray[np.object_]:
        """The names of the outputs. One that is an input, scaled or not, has that input's name."""
        outputs, inputs = self.feature_names_, input_names(self, input_features, self._inputs)
        renamed = dict(zip(self._inputs, inputs, strict=True))
        return np.array([renamed.get(name, name) for name in outputs], dtype=object)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import TransformerTags

        return replace(super().__sklearn_tags__(), transformer_tags=TransformerTags())

    def _check(self, task: Task) -> None:
        super()._check(task)
        if self.supervised and len(task.classes) < 2:
            raise PatrecError(
                f"{self.title} needs rows of at least two classes. These have one class."
            )

    def _adopt(self, result: Transform, task: Task, columns: Sequence[str] | None = None) -> None:
        super()._adopt(result, task, columns)
        self._inputs = task.inputs


def input_names(
    fitted: Estimator[Any], given: ArrayLike | None, default: Sequence[str]
) -> list[str]:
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
