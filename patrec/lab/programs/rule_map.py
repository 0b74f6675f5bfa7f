"""A map of rules and points that come from a program, not from a scenario."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Labels, Matrix
from patrec.checks import as_matrix
from patrec.classifiers.bayes import Bayes
from patrec.errors import PatrecError, quoted
from patrec.estimators.classifier import Classifier
from patrec.estimators.labels import as_labels
from patrec.evaluation.decider import Predictor
from patrec.lab.data.samples import Data, PointSet, numbered
from patrec.lab.drawing import cloud, ellipses
from patrec.lab.drawing.plane import Plane
from patrec.lab.drawing.regions import Regions, sliced, traced
from patrec.lab.programs.predicted_regions import Classes, asked
from patrec.lab.results.trained import Trained
from patrec.lab.scene import palette
from patrec.lab.scene.marks import Mark, Path, Plot
from patrec.lab.scene.scene import Picture, Quality
from patrec.problem import Problem, as_loss


def picture(
    rules: Sequence[Predictor],
    problem: Problem | None,
    X: ArrayLike | None,
    y: ArrayLike | None,
    quality: Quality,
) -> Picture:
    data, classes = gathered(rules, problem, X, y)
    if data.dimension != 2:
        raise PatrecError(
            "A map has two features. Choose two: X[:, [i, j]], problem.marginal([i, j])."
        )
    return Picture((plot(rules, data, classes, Plane.through(data, 0, 1), quality),))


def gathered(
    rules: Sequence[Predictor], problem: Problem | None, X: ArrayLike | None, y: ArrayLike | None
) -> tuple[Data, Classes]:
    """The data of a problem, of labelled points, or of both."""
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
        found = np.unique(np.concatenate(known)).tolist()
        classes = Classes(tuple(map(str, found)), {label: k for k, label in enumerate(found)})
    elif points.shape[1] == problem.dimension:
        classes = Classes.named(problem.names)
    else:
        raise PatrecError(f"X has {points.shape[1]} features, and the problem {problem.dimension}.")
    sample, loss = (
        PointSet(points, classes.numbered(labels, "y")),
        as_loss(None, len(classes.names)),
    )
    return Data(classes.names, numbered(points.shape[1]), loss, problem, sample, None), classes


def titles(rules: Sequence[Predictor]) -> list[str]:
    """A different name for each rule: its own repr if it has a short one, or else its class's."""
    names: list[str] = []
    for k, rule in enumerate(rules):
        if isinstance(rule, type):
            raise PatrecError(f"{rule.__name__} is a class. Make a rule of it: {rule.__name__}().")
        if not hasattr(rule, "predict"):
            raise PatrecError(f"A rule is any object with predict(X). {quoted(rule)} has none.")
        name = repr(rule).removesuffix("()")
        name = name if len(name) <= 60 and not name.startswith("<") else type(rule).__name__
        names.append(f"{name} #{k + 1}" if name in names else name)
    return names


def plot(
    rules: Sequence[Predictor], data: Data, classes: Classes, plane: Plane, quality: Quality
) -> Plot:
    """The first rule's regions, and the boundaries of all. Other features stay at their means."""
    problem, sample, window = data.problem, data.training, plane.visible(quality)
    through = sample.X.mean(axis=0) if sample else np.zeros(data.dimension)
    if problem:
        through = problem.priors @ np.array([p.mean for p in problem.distributions])

    def regions_of(rule: Predictor) -> Regions:
        if (features := getattr(rule, "n_features_in_", data.dimension)) != data.dimension:
            raise PatrecError(f"The rule takes {features} features, not {data.dimension}.")
        if isinstance(rule, Classifier):
            outcomes = classes.numbered(rule.classes_, "The rule")
            trained = Trained.of(rule, outcomes)
            scores = sliced(trained, plane.features, through)
            *_, finest = filter(None, traced(trained, window, scores=scores))
            return finest

        def choose(xy: Matrix) -> Labels:
            X = np.tile(through, (len(xy), 1))
            X[:, list(plane.features)] = xy
            return classes.chosen(rule, X)

        return asked(choose, window)

    lines = [(rules[k], palette.rule_line(k), name) for k, name in enumerate(titles(rules))]
    if problem:
        lines.append((Bayes().design(problem), palette.BAYES_STYLE, "Bayes"))
    marks: list[Mark] = []
    for rule, style, name in lines:
        regions = regions_of(rule)
        marks += regions.areas(len(data.names)) if not marks else []
        marks.append(Path(regions.boundary, style, name))
    rows = cloud.drawn_rows(len(sample))
    marks += cloud.markers(plane.project(sample.X[rows]), sample.y[rows], data.names)
    for k, distribution in enumerate(
        problem.marginal(list(plane.features)).distributions if problem else ()
    ):
        marks += ellipses.outlines(distribution, k)
    summary = (
        f"Map of {len(sample):,} points in {plane.x.label} and {plane.y.label}, with the "
        f"boundaries of {', '.join(name for *_, name in lines) or 'no rule'}."
    )
    title = "Boundaries: a slice, with the other features at their means" * (data.dimension > 2)
    return plane.plot(tuple(marks), summary, title)
