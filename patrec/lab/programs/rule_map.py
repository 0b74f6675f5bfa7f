"""A map of rules and points that come from a program, not from a scenario."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Labels, Matrix
from patrec.checks import as_matrix
from patrec.errors import PatrecError
from patrec.estimators.classifier import Classifier
from patrec.estimators.labels import as_labels
from patrec.evaluation.naming import ASKED_ROWS, Naming, Predictor, check_rule
from patrec.lab.data.samples import Data, PointSet, numbered
from patrec.lab.drawing import cloud, ellipses
from patrec.lab.drawing.plane import Plane
from patrec.lab.drawing.regions import Regions, sliced, traced
from patrec.lab.programs.predicted_regions import asked
from patrec.lab.results.trained import Trained
from patrec.lab.scenario.examples import BEST
from patrec.lab.scene import palette
from patrec.lab.scene.marks import Mark, Path, Plot
from patrec.lab.scene.scene import Picture, Quality
from patrec.problem import Problem, as_loss

BATCH = 2000
"""Rows at a time, because a student's first k-NN holds all distances from all rows at once."""


@dataclass(frozen=True)
class Shown:
    """A user's rule, with its title and the meaning of its labels."""

    rule: Predictor
    title: str
    naming: Naming

    def chosen(self, X: Matrix, classes: int) -> Labels:
        """The class of each row. The rule gets copies, which it may change."""
        batches = (X[start : start + BATCH].copy() for start in range(0, len(X), BATCH))
        found = [self.naming.chosen(self.rule, rows, classes) for rows in batches]
        return np.concatenate([np.empty(0, dtype=np.intp), *found])


def picture(
    rules: Sequence[Predictor],
    problem: Problem | None,
    X: ArrayLike | None,
    y: ArrayLike | None,
    quality: Quality,
) -> Picture:
    data, shown = gathered(rules, problem, X, y)
    if data.dimension != 2:
        raise PatrecError(
            "A map has two features. Choose two: X[:, [i, j]], problem.marginal([i, j])."
        )
    return Picture((plot(shown, data, Plane.through(data, 0, 1), quality),))


def gathered(
    rules: Sequence[Predictor], problem: Problem | None, X: ArrayLike | None, y: ArrayLike | None
) -> tuple[Data, list[Shown]]:
    """The data of a problem, of labelled points, or of both, and the rules on those data."""
    if X is None:
        if problem is None:
            raise PatrecError("Give a problem, or points X with classes y, to say where to look.")
        points, labels = np.empty((0, problem.dimension)), np.empty(0, dtype=np.intp)
    else:
        points = as_matrix(X)
        labels = as_labels(y, len(points))
    if problem is None:
        # A class's colour comes from its place among all labels, whichever rules choose it.
        known = [labels, *(getattr(rule, "classes_", labels) for rule in rules)]
        found = np.unique(np.concatenate(known))
        names, naming = tuple(map(str, found.tolist())), Naming.listed(found)
    elif points.shape[1] == problem.dimension:
        names, naming = problem.names, Naming.of_labels(labels, problem.names, "y")
    else:
        raise PatrecError(f"X has {points.shape[1]} features, and the problem {problem.dimension}.")
    sample, loss = PointSet(points, naming.numbered(labels, "y")), as_loss(None, len(names))
    data = Data(names, numbered(points.shape[1]), loss, problem, sample, None)
    # Points that come without a problem say what the labels are.
    return data, on_data(rules, data, None if problem else naming)


def on_data(rules: Sequence[Predictor], data: Data, naming: Naming | None = None) -> list[Shown]:
    """The rules, each with a different title: its repr if that is short, or else its class."""

    def points() -> Matrix:
        if data.problem:
            return data.problem.sample(ASKED_ROWS)[0]
        X = data.training.X
        return X[np.linspace(0, len(X) - 1, min(len(X), ASKED_ROWS), dtype=int)]

    shown: list[Shown] = []
    for k, rule in enumerate(rules):
        check_rule(rule, data.dimension)
        title = repr(rule).removesuffix("()")
        title = title if len(title) <= 60 and not title.startswith("<") else type(rule).__name__
        title += f" #{k + 1}" * any(title == other.title for other in shown)
        shown.append(Shown(rule, title, naming or Naming.of_rule(rule, data.names, points, title)))
    return shown


def plot(rules: Sequence[Shown], data: Data, plane: Plane, quality: Quality) -> Plot:
    """The first rule's regions, and the boundaries of all. Other features stay at their means."""
    problem, sample, window = data.problem, data.training, plane.visible(quality)
    through = sample.X.mean(axis=0) if sample else np.zeros(data.dimension)
    if problem:
        through = problem.priors @ np.array([p.mean for p in problem.distributions])

    def regions_of(shown: Shown) -> Regions:
        if isinstance(shown.rule, Classifier):
            trained = Trained.of(shown.rule, shown.naming.numbered(shown.rule.classes_))
            scores = sliced(trained, plane.features, through)
            *_, finest = filter(None, traced(trained, window, scores=scores))
            return finest

        def choose(xy: Matrix) -> Labels:
            X = np.tile(through, (len(xy), 1))
            X[:, list(plane.features)] = xy
            return shown.chosen(X, len(data.names))

        return asked(choose, window)

    lines = [(shown, palette.rule_line(k)) for k, shown in enumerate(rules)]
    if problem:
        bayes = Shown(BEST.unfitted().design(problem), BEST.kind.title, Naming.usual(problem.names))
        lines.append((bayes, palette.BAYES_STYLE))
    marks: list[Mark] = []
    for shown, style in lines:
        regions = regions_of(shown)
        marks += regions.areas(len(data.names)) if not marks else []
        marks.append(Path(regions.boundary, style, shown.title))
    rows = cloud.drawn_rows(len(sample))
    marks += cloud.markers(plane.project(sample.X[rows]), sample.y[rows], data.names)
    for k, distribution in enumerate(
        problem.marginal(list(plane.features)).distributions if problem else ()
    ):
        marks += ellipses.outlines(distribution, k)
    summary = (
        f"Map of {len(sample):,} points in {plane.x.label} and {plane.y.label}, with the "
        f"boundaries of {', '.join(shown.title for shown, _ in lines) or 'no rule'}."
    )
    title = "Boundaries: a slice, with the other features at their means" * (data.dimension > 2)
    return plane.plot(tuple(marks), summary, title)
