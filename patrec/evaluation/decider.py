"""Any object with `predict`, seen as a chooser among a problem's classes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from patrec.arrays import Array, Labels, Matrix, Vector
from patrec.classifiers.reject import Reject
from patrec.distributions import Distribution
from patrec.errors import PatrecError
from patrec.estimators.classifier import Classifier
from patrec.evaluation.naming import Naming, Predictor, check_rule
from patrec.problem import Problem, as_problem
from patrec.theory.components import components
from patrec.theory.quadratic import QuadraticForm


@dataclass(frozen=True)
class Polynomials:
    """A rule's discriminants, for those of the problem's `classes` that it can ever choose."""

    A: Array | None
    b: Matrix
    c: Vector
    origin: Vector
    classes: Labels

    def differences(self, parts: Sequence[Distribution]) -> list[QuadraticForm] | None:
        """The law of second minus first under each part, if there are two and it is known."""
        if len(self.classes) != 2:
            return None
        A = None if self.A is None else self.A[1] - self.A[0]
        b, c = self.b[1] - self.b[0], float(self.c[1] - self.c[0])
        forms = [QuadraticForm.of(A, b, c, self.origin, part) for part in parts]
        known = [form for form in forms if form is not None]
        return known if len(known) == len(parts) else None


class Decider:
    """Rejection is one more choice. Without a `naming`, the labels are the usual ones."""

    def __init__(self, rule: Predictor, problem: Problem, naming: Naming | None = None) -> None:
        check_rule(rule, as_problem(problem, "A true error").dimension)
        self.rule, self.names = rule, problem.names
        self.naming = naming or Naming.usual(problem.names)
        classes = len(problem.names)
        self.reject_cost = float(rule.cost) if isinstance(rule, Reject) else None
        self.choices = classes + (self.reject_cost is not None)
        labels = getattr(rule, "classes_", None)
        self.classes = np.arange(classes) if labels is None else self.naming.numbered(labels)
        self.polynomials = self._polynomials()

        inner = rule.classifier if isinstance(rule, Reject) else rule
        made = inner.rule_ if isinstance(inner, Classifier) else None
        densities = made.own_densities if made else ()
        self.parts = [
            part for p in densities if isinstance(p, Distribution) for _, part in components(p)
        ]
        """The components of the rule's own densities, where it has any."""
        self.rows = made.kept_rows if made else 0
        quick = (
            made.batch(problem.dimension, classes) if made else 3e7 / (problem.dimension + 4) ** 2
        )
        drawing = (800 if self.rows else 200) + 60 * problem.dimension
        self.batch = int(1 / (3 / quick + drawing / 1e7)) + 1
        """How many points to draw and decide in one step."""

    def decide(self, X: Matrix) -> Labels:
        """The column of the confusion matrix that each point goes to."""
        return self.naming.chosen(self.rule, X, len(self.names))

    def score(self, X: Matrix) -> Vector:
        """For two classes, a number that is positive where the second is preferred."""
        if len(self.classes) == 2 and hasattr(self.rule, "decision_function"):
            h = np.asarray(self.rule.decision_function(X), dtype=float)
        elif len(self.classes) == 2 and hasattr(self.rule, "predict_proba"):
            h = np.diff(self.rule.predict_proba(X), axis=1)
        else:
            return np.array([-1.0, 1.0, 0.0])[self.decide(X)]
        if h.size != len(X) or np.isnan(h).any():
            raise PatrecError("An ROC curve needs one score for each point, and none may be NaN.")
        return h.ravel() if self.classes[1] else -h.ravel()

    def _polynomials(self) -> Polynomials | None:
        g = self.rule.rule_.quadratic() if isinstance(self.rule, Classifier) else None
        if g is None:
            return None
        live = np.isfinite(g.c)
        if not live.any() or g.c.max() == np.inf:
            live = np.arange(len(g.c)) == g.c.argmax()
        A = None if g.A is None or (g.A[live] == g.A[live][0]).all() else g.A[live]
        return Polynomials(A, g.b[live], g.c[live], g.origin, self.classes[live])
