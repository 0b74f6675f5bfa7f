"""One step as a picture: what the method has learnt so far, over the points."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from patrec.arrays import Matrix, Vector
from patrec.distributions import Gaussian
from patrec.estimators.description import Ellipse, Markers
from patrec.estimators.rules import Rule
from patrec.estimators.steps import Step
from patrec.lab.data.samples import Data
from patrec.lab.drawing import charts, cloud, own_marks
from patrec.lab.drawing.feature_axis import FeatureAxis, uprights
from patrec.lab.drawing.plane import Plane
from patrec.lab.drawing.regions import Regions, traced_scores
from patrec.lab.scene import palette
from patrec.lab.scene.marks import Axis, Mark, Path, Plot, Points
from patrec.lab.scene.palette import Style
from patrec.lab.scene.scene import Quality
from patrec.numerics.choosing import arg_max

_SHADES = 5
_MOST_LABELS = 8
_BEFORE = Style("muted", width=1.2, dash=(2, 3))


def columns(quality: Quality) -> int:
    """The plot stands beside its history in a wide area, and otherwise above it."""
    return 2 if quality.aspect and quality.aspect > 1.3 else 1


def in_plane(
    data: Data, plane: Plane, title: str, style: Style, steps: Sequence[Step[Any]], quality: Quality
) -> Plot:
    """The last of the steps. A rule has its regions, and the boundary of the step before."""
    # The plot has half of the area, so it may be over twice as wide for its height, or as narrow.
    aspect, beside = quality.aspect or 2, columns(quality) == 2
    left, right, _, _ = plane.visible(quality if beside else Quality(2.3 * aspect))
    _, _, bottom, top = plane.visible(Quality(aspect / 2.3) if beside else quality)
    shape = (right - left) / (top - bottom) if plane.equal else 2

    def regions(rule: Rule) -> Regions:
        present, window = np.flatnonzero(data.training.counts(0)), (left, right, bottom, top)
        tracing = traced_scores(
            rule.grid_scores, present, rule.batch(2, len(present)), window, shape
        )
        return next(filter(None, tracing))

    step, marks = steps[-1], list[Mark]()
    if isinstance(step.result, Rule) and data.names:
        now = regions(step.result)
        before = regions(steps[-2].result).boundary if len(steps) > 1 else now.boundary[:0]
        marks += [*now.areas(len(data.names)), Path(before, _BEFORE, "one step earlier")]
        marks.append(Path(now.boundary, style, title))
    marks += _points(data, data.training.X[:, :2], step)
    marks += own_marks.in_plane(step.result, replace(style, dash=()))
    return plane.plot(tuple(marks), f"The training points, and {title} at step {len(steps) - 1}.")


def on_line(line: FeatureAxis, title: str, style: Style, step: Step[Any]) -> Plot:
    """With one feature: a row of points for each class, with any Gaussians standing on it."""
    data, xs, own = line.data, line.nodes(), step.result.marks()
    rows, bells = len(data.groups), [mark for mark in own if isinstance(mark, Ellipse)]
    up = Axis("", -0.3, rows - (0.05 if bells else 0.7), ticks=tuple(enumerate(data.groups)))
    marks: list[Mark] = []
    if isinstance(step.result, Rule) and data.names:
        changes = np.flatnonzero(np.diff(arg_max(step.result.scores(xs[:, None]).T)))
        cuts = uprights((xs[changes] + xs[changes + 1]) / 2, up.low, up.high)
        marks.append(Path(cuts, style, title))
    marks += _points(data, np.c_[data.training.X, data.training.y], step)
    curves: list[Vector] = [e.weight * Gaussian(e.mean, e.cov).pdf(xs[:, None]) for e in bells]
    for bell, curve in zip(bells, curves, strict=True):
        height = bell.group % rows + 0.8 * curve / (np.max(curves) or 1)
        marks.append(charts.line(xs, height, Style(palette.class_ink(bell.group))))
    for mark in (mark for mark in own if isinstance(mark, Markers)):
        marks.append(Path(uprights(mark.points[:, 0], up.low, up.high), _BEFORE, mark.label))
    return Plot(line.axis, up, tuple(marks), f"{title} on {line.axis.label}.")


def _points(data: Data, xy: Matrix, step: Step[Any]) -> list[Mark]:
    """The first rows that the step points out get rings, and any others stand out more."""
    drawn = cloud.drawn_rows(len(xy))
    markers = cloud.markers(xy[drawn], data.training.y[drawn], data.groups)
    marks: list[Mark] = [*markers]
    if groups := step.groups:
        marks = _shared(markers, data.training.y[drawn], step.shares(drawn), groups)
    for place, (label, rows) in enumerate(step.rows.items()):
        if place == 0:
            marks.append(cloud.rings(xy[np.intersect1d(rows, drawn)], markers[0], label))
        elif len(rows):
            marks.append(Points(xy[rows], own_marks.picked("ink"), label))
    return marks


def _shared(markers: list[Points], y: Any, shares: Matrix, groups: Sequence[str]) -> list[Mark]:
    """Each point in each group's colour, as strongly as it belongs there."""
    marks: list[Mark] = []
    for k, points in enumerate(markers):
        for group, shades in enumerate(np.rint(_SHADES * shares[y == k]).T):
            name = groups[group] if len(groups) <= _MOST_LABELS else points.label
            for shade in range(_SHADES if shades.any() else 0, 0, -1):
                ink, fill = palette.class_ink(group), 0.9 * shade / _SHADES
                style = replace(points.style, ink=ink, fill=fill)
                marks.append(Points(points.xy[shades == shade], style, name))
    return marks
