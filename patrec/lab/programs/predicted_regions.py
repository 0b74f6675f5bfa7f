"""The regions of a rule that gives no scores, only answers: any object with `predict`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Labels, Matrix
from patrec.classifiers.reject import Reject
from patrec.errors import PatrecError, quoted
from patrec.evaluation.decider import Predictor
from patrec.lab.drawing.regions import Regions
from patrec.lab.scenario.families import Numbers
from patrec.numerics.choosing import grid_points

NODES = 128
HALVINGS = 6
BATCH = 2000
"""Rows at a time, since a first k-NN holds every distance from every row at once."""


@dataclass(frozen=True)
class Classes:
    """The classes' names, and the class that each accepted label stands for."""

    names: tuple[str, ...]
    numbers: Mapping[object, int]

    @classmethod
    def named(cls, names: tuple[str, ...]) -> "Classes":
        """Labels are the numbers 0, 1, ... or the names."""
        return cls(names, {label: k for k, name in enumerate(names) for label in (k, name)})

    def numbered(self, labels: ArrayLike, source: str) -> Labels:
        try:
            return np.array([self.numbers[v] for v in np.ravel(labels).tolist()], dtype=np.intp)
        except KeyError as unknown:
            known = ", ".join(map(repr, list(self.numbers)[:8])) + ", …" * (len(self.numbers) > 8)
            raise PatrecError(
                f"{source} has the label {quoted(unknown.args[0])}, which is no class here. "
                f"The labels are {known}."
            ) from None

    def chosen(self, rule: Predictor, X: Matrix) -> Labels:
        """The rule's class for each row. One past the last class means "rejected"."""
        rejections = (-1, None) if isinstance(rule, Reject) else ()
        known = Classes(self.names, {**dict.fromkeys(rejections, len(self.names)), **self.numbers})
        chosen = np.empty(len(X), dtype=np.intp)
        for start in range(0, len(X), BATCH):
            rows = X[start : start + BATCH]
            labels = rule.predict(rows.copy())
            if labels is None or np.size(labels) != len(rows):
                raise PatrecError(
                    "predict must return one label for each row of X, but for "
                    f"{len(rows)} rows it returned {0 if labels is None else np.size(labels)}."
                )
            chosen[start : start + BATCH] = known.numbered(labels, "The result of predict")
        return chosen


@dataclass(frozen=True, eq=False)
class BisectedRegions(Regions):
    """Answers on a grid give a staircase. Each of its corners lies between two nodes that
    disagree, and bisection between those moves it onto the true boundary."""

    choose: Callable[[Matrix], Labels]

    def _placed(self, steps: Matrix) -> Matrix:
        place, steps = super()._placed, steps.round(9)
        between = (steps % 1 > 0).any(axis=1)
        near, far = np.floor(steps[between]), np.ceil(steps[between])
        side = self.chosen(place(near))
        for _ in range(HALVINGS):
            middle = (near + far) / 2
            same = (self.choose(place(middle)) == side)[:, None]
            near, far = np.where(same, middle, near), np.where(same, far, middle)
        steps[between] = (near + far) / 2
        return place(steps)


def asked(choose: Callable[[Matrix], Labels], window: Numbers) -> Regions:
    """The regions of a function from points of the plane to classes."""
    left, right, bottom, top = window
    xs, ys = np.linspace(left, right, NODES), np.linspace(bottom, top, NODES)
    chosen = choose(grid_points(xs, ys)).reshape(NODES, NODES)
    outcomes = np.flatnonzero(np.bincount(chosen.ravel()))
    return BisectedRegions(xs, ys, (chosen == outcomes[:, None, None]) * 1.0, outcomes, choose)
