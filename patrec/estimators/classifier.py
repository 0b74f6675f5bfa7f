"""The shell that every classifier shares: its declaration, and how its rule is made and used."""

from collections.abc import Sequence
from dataclasses import field, replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from patrec.arrays import Array, Matrix, Vector
from patrec.checks import as_vector
from patrec.errors import PatrecError, quoted
from patrec.estimators.estimator import Estimator
from patrec.estimators.labels import as_labels, encode_labels
from patrec.estimators.rules import BayesRule, Rule
from patrec.estimators.sample import Sample, Task
from patrec.numerics.choosing import arg_max
from patrec.problem import Problem
from patrec.theory.discriminants import Discriminants
from patrec.work import Work


class Classifier(Estimator[Rule]):
    """Makes a Rule from the truth (`design`) or from a sample (`fit`), and applies it.

    A subclass writes `_design`, `_fit` or both. If it is iterative, `_steps` replaces `_fit`.
    """

    supervised = True
    two_class: ClassVar[bool] = False
    can_design: ClassVar[bool] = False
    can_fit: ClassVar[bool] = False
    criterion: ClassVar[str] = ""
    """The field of `theory.linear.Criteria` that its direction optimises, if there is one."""
    threshold_option: ClassVar[str] = ""
    """The option that moves it along its ROC curve, if it has one."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.can_design = cls._design is not Classifier._design
        cls.can_fit = cls.iterative or cls._fit is not Classifier._fit

    def _design(self, problem: Problem, task: Task) -> Rule:
        raise PatrecError(f"{self.title} learns from a sample, not from the truth. Fit it instead.")

    def _fit(self, sample: Sample) -> Rule | Work[Rule]:
        raise PatrecError(
            f"{self.title} needs the true distributions, which a sample does not give. "
            "Design it from a problem, or choose a rule that estimates them, such as QDA."
        )

    def design(self, problem: Problem) -> Self:
        """Make the rule from the true distributions."""
        if not isinstance(problem, Problem):
            raise PatrecError("design takes a Problem. To learn from data, use fit(X, y).")
        task = Task.of(problem, getattr(self, "priors", None), getattr(self, "loss", None))
        self._check(task)
        self._adopt(self._design(problem, task), task)
        return self

    def leaving_one_out(self, X: ArrayLike, y: ArrayLike) -> Work[NDArray[Any] | None]:
        """Each row's label by the rule fitted to the others; None if that takes refitting."""
        yield from ()
        return None

    @property
    def batch(self) -> int:
        """About how many points its rule decides in 10 ms in a browser."""
        return self.rule_.batch(self.n_features_in_, len(self.classes_))

    @property
    def rule_(self) -> Rule:
        """The rule made by the last `fit` or `design`."""
        return self.result_

    def scores(self, X: ArrayLike) -> Matrix:
        """(samples, classes) scores. The first largest in a row is the decision, loss included."""
        return self.rule_.scores(self.check_points(X))

    def grid_scores(self, xs: ArrayLike, ys: ArrayLike) -> Array:
        """The scores over a grid of two features, as (classes, len(ys), len(xs)).

        They are for drawing: k-NN gives margins that have the same winner, but do not jump.
        """
        return self.rule_.grid_scores(*self.check_grid(xs, ys))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The label chosen for each row."""
        choices = arg_max(self.scores(X).T)
        return np.asarray(self.classes_[choices])

    def decision_function(self, X: ArrayLike) -> Array:
        """For two classes h(x), which is positive for the second; for more, the scores."""
        scores = self.scores(X)
        return scores[:, 1] - scores[:, 0] if scores.shape[1] == 2 else scores

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of rows that are classified correctly."""
        chosen = self.predict(X)
        truth = as_labels(y, len(chosen))
        encode_labels(truth)  # refuses missing labels
        if isinstance(truth[0], str) != isinstance(chosen[0], str):
            raise PatrecError(
                f"y has labels like {quoted(truth[0])}, but the rule's are like "
                f"{quoted(chosen[0])}. Use text for both, or numbers for both."
            )
        return float(np.mean(chosen == truth))

    @property
    def coef_(self) -> Matrix:
        """A linear rule's V as one row, or for more than two classes a row per class."""
        b = self._linear().b
        return b[1:] - b[:1] if len(b) == 2 else b.copy()

    @property
    def intercept_(self) -> Vector:
        """A linear rule's v0, for each row of `coef_`."""
        g = self._linear()
        v0: Vector = (g.c[1:] - g.c[:1] if len(g.c) == 2 else g.c) - self.coef_ @ g.origin
        return v0

    def check_grid(self, xs: ArrayLike, ys: ArrayLike) -> tuple[Vector, Vector]:
        """The axes of a grid, if the rule was made for two features."""
        self.check_points([[0, 0]])
        return as_vector(xs, "xs"), as_vector(ys, "ys")

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags

        own = ClassifierTags(multi_class=not self.two_class)
        return replace(super().__sklearn_tags__(), estimator_type="classifier", classifier_tags=own)

    def _check(self, task: Task) -> None:
        super()._check(task)
        if self.two_class and (count := len(task.classes)) != 2:
            raise PatrecError(
                f"Only binary classification is supported. {self.title} separates two classes, "
                f"not {count} class{'es' * (count > 1)}. Use two, or a rule such as LDA."
            )

    def _adopt(self, result: Rule, task: Task, columns: Sequence[str] | None = None) -> None:
        super()._adopt(result, task, columns)
        self.classes_, self.class_names_ = task.classes, tuple(task.names)

    def _posteriors(self, X: ArrayLike) -> Matrix:
        rule = self.rule_
        assert isinstance(rule, BayesRule)
        return rule.posterior(self.check_points(X))

    def _linear(self) -> Discriminants:
        g = self.rule_.polynomials()
        if g is None or g.A is not None:
            raise AttributeError(f"This {self.title} rule is not linear, so it has no V and v0.")
        return g


class PosteriorClassifier(Classifier):
    """A classifier that makes a BayesRule: it has posteriors, and honours priors and a loss.

    Left as None, they are the problem's; or the classes' shares of the sample, and the 0-1 loss.
    """

    priors: ArrayLike | None = field(default=None, kw_only=True)
    loss: ArrayLike | None = field(default=None, kw_only=True)

    def predict_proba(self, X: ArrayLike) -> Matrix:
        """The posteriors P(k | x), as (samples, classes)."""
        return self._posteriors(X)
