"""Another library's classifier, such as scikit-learn's, in the shape of one of patrec's."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from patrec.arrays import Matrix
from patrec.errors import PatrecError, quoted
from patrec.estimators.classifier import Classifier
from patrec.estimators.rules import Rule
from patrec.estimators.sample import Sample
from patrec.evaluation.naming import Naming


@dataclass(frozen=True, eq=False)
class PredictionRule(Rule):
    """Scores 1 for the label that a fitted model predicts, and 0 for the others."""

    model: Any
    labels: NDArray[Any]

    def scores(self, X: Matrix) -> Matrix:
        answers = self.model.predict(X)
        try:
            chosen = Naming.listed(self.labels).numbered(answers, "The model")
        except PatrecError as error:
            raise PatrecError(f"{error} Use a classifier.") from None
        return np.asarray(chosen[:, None] == np.arange(len(self.labels)), dtype=float)


class Foreign(Classifier):
    """Fits a fresh copy of `model`, to which class k is known as `labels[k]`."""

    def __init__(self, model: Any, labels: NDArray[Any]) -> None:
        if isinstance(model, type) or not (hasattr(model, "fit") and hasattr(model, "predict")):
            raise PatrecError(
                "A model is a classifier such as LDA(), or any object with fit(X, y) and "
                f"predict(X), not {quoted(model)}."
            )
        self.model, self.labels = model, labels
        vars(self)["title"] = type(model).__name__

    def _fit(self, sample: Sample) -> Rule:
        # A clone forgets an earlier fit, which a warm start would carry into every fold.
        clone = getattr(self.model, "__sklearn_clone__", None)
        fresh, labels = clone() if clone else deepcopy(self.model), self.labels[sample.task.classes]
        fresh.fit(sample.X, labels[sample.y])
        return PredictionRule(fresh, labels)
