"""The option to give no answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from patrec.arrays import Array, Matrix, Vector
from patrec.errors import PatrecError
from patrec.estimators import tex
from patrec.estimators.classifier import Classifier
from patrec.estimators.description import Equation, Fitted, OwnMark
from patrec.estimators.rules import BayesRule, Rule
from patrec.numerics.choosing import arg_max
from patrec.options import Option

_COST = Option("cost", "The cost of rejecting", "number", low=0)


@dataclass(frozen=True, eq=False)
class RejectRule(Rule):
    """Minus the expected loss of each class and, last, of giving no answer."""

    bayes: BayesRule
    cost: float

    def scores(self, X: Matrix) -> Matrix:
        return self._weigh(self.bayes.joint.scores(X).T).T

    def grid_scores(self, xs: Vector, ys: Vector) -> Array:
        return self._weigh(self.bayes.joint.grid_scores(xs, ys))

    def formula(self, names: Sequence[str]) -> Sequence[Equation | str]:
        least = r"\min_j \sum_k L_{kj} P(k \mid x)"
        reject = Equation(rf"\text{{reject if }} {least} > {tex.number(self.cost)}")
        return [*self.bayes.formula(names), reject]

    def fitted(self) -> Sequence[Fitted]:
        return self.bayes.fitted()

    def marks(self) -> Sequence[OwnMark]:
        return self.bayes.marks()

    def _weigh(self, joint: Array) -> Array:
        risks = self.bayes.risks(joint)
        return -np.concatenate([risks, np.full_like(risks[:1], self.cost)])


class Reject:
    """Chow's rule: give no answer where every class's expected loss exceeds `cost`."""

    def __init__(self, classifier: Classifier, cost: float) -> None:
        rule = classifier.rule_ if isinstance(classifier, Classifier) else None
        if not isinstance(rule, BayesRule):
            raise PatrecError("Rejecting needs posteriors. Use a rule that has them, such as LDA.")
        _COST.check(cost)
        self.classifier, self.cost, self.rule_ = classifier, cost, RejectRule(rule, float(cost))
        self.classes_, self.notes_ = classifier.classes_, classifier.notes_
        self.n_features_in_ = classifier.n_features_in_

    @property
    def feature_names_in_(self) -> NDArray[np.object_]:
        """The names of the columns, if the classifier was fitted on a data frame."""
        return self.classifier.feature_names_in_

    def scores(self, X: ArrayLike) -> Matrix:
        """(samples, classes + 1) scores. The last column is for rejecting."""
        return self.rule_.scores(self.classifier.check_points(X))

    def grid_scores(self, xs: ArrayLike, ys: ArrayLike) -> Array:
        """The scores over a grid of two features, as (classes + 1, len(ys), len(xs))."""
        return self.rule_.grid_scores(*self.classifier.check_grid(xs, ys))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """A label for each row. Rejected: -1, or None if the labels are text or include -1."""
        numbers = self.classes_.dtype.kind in "iuf" and -1 not in self.classes_.tolist()
        labels = [*self.classes_.tolist(), -1 if numbers else None]
        choices = arg_max(self.scores(X).T)
        return np.asarray(np.array(labels, dtype=None if numbers else object)[choices])
