"""One iteration as a picture: its rule over the points, and what the method is about to do."""

from dataclasses import replace

import numpy as np

from patrec.arrays import Labels, Matrix
from patrec.lab.data.samples import Data
from patrec.lab.drawing import charts, cloud, ellipses
from patrec.lab.drawing.feature_axis import FeatureAxis, uprights
from patrec.lab.drawing.plane import Plane
from patrec.lab.drawing.regions import Regions, traced
from patrec.lab.results.learners import Learner
from patrec.lab.results.trained import Trained, unfitted
from patrec.lab.scene import palette
from patrec.lab.scene.marks import Axis, Mark, Path, Plot, Points
from patrec.lab.scene.scene import Quality
from patrec.lab.views.training.runs import Frame
from patrec.numerics.choosing import arg_max

_SHADES = 5
_MOST_LABELS = 8
_BEFORE = palette.Style("muted", width=1.2, dash=(2, 3))


def columns(quality: Quality) -> int:
    """The plot stands beside its history in a wide area, and otherwise above it."""
    return 2 if quality.aspect and quality.aspect > 1.3 else 1


def in_plane(
    data: Data, plane: Plane, rule: Learner, frames: list[Frame], quality: Quality
) -> Plot:
    """The last of the frames, with the boundary of the one before it."""
    shell = _shell(data, rule)
    present = shell.outcomes

    # The plot has half of the area, so it may be over twice as wide for its height, or as narrow.
    aspect, beside = quality.aspect or 2, columns(quality) == 2
    left, right, _, _ = plane.visible(quality if beside else Quality(2.3 * aspect))
    _, _, bottom, top = plane.visible(Quality(aspect / 2.3) if beside else quality)
    window = left, right, bottom, top
    shape = (right - left) / (top - bottom) if plane.equal else 2

    def regions(frame: Frame) -> Regions:
        return next(filter(None, traced(shell, window, shape, frame.rule.grid_scores)))

    frame, now = frames[-1], regions(frames[-1])
    marks: list[Mark] = [*now.areas(len(data.names))]
    before = regions(frames[-2]).boundary if len(frames) > 1 else now.boundary[:0]
    marks += [Path(before, _BEFORE, "one step earlier"), Path(now.boundary, rule.style, rule.title)]
    marks += _points(data, data.training.X, frame, present)
    for k, mixture in zip(present.tolist(), frame.mixtures, strict=False):
        for c, part in enumerate(mixture.components):
            marks.append(ellipses.outline(part.mean, part.cov, _colour(data, k, c)))
    summary = f"The training points, and the regions of {rule.title} at step {len(frames) - 1}."
    return plane.plot(tuple(marks), summary)


def _shell(data: Data, rule: Learner) -> Trained:
    """What tracing needs to know of a rule, apart from the scores, which each frame gives."""
    present = np.flatnonzero(data.training.counts(len(data.names)))
    return Trained.of(unfitted(rule.spec, data).fit(data.training.X, data.training.y), present)


def on_line(line: FeatureAxis, rule: Learner, frame: Frame) -> Plot:
    """With one feature: a row of points for each class, and EM's components standing on it."""
    data, xs = line.data, line.nodes()
    X, y, present = data.training.X, data.training.y, np.unique(data.training.y)
    ticks = tuple(enumerate(data.names))
    up = Axis("", -0.3, len(data.names) - (0.05 if frame.mixtures else 0.7), ticks=ticks)
    changes = np.flatnonzero(np.diff(arg_max(frame.rule.scores(xs[:, None]).T)))
    cuts = uprights((xs[changes] + xs[changes + 1]) / 2, up.low, up.high)
    marks = [Path(cuts, rule.style, rule.title), *_points(data, np.c_[X, y], frame, present)]
    for k, mixture in zip(present.tolist(), frame.mixtures, strict=False):
        terms = np.exp(mixture.log_terms(xs[:, None]))
        for c, term in enumerate(0.8 * terms / (terms.max() or 1)):
            style = palette.Style(palette.class_ink(_colour(data, k, c)))
            marks.append(charts.line(xs, k + term, style))
    return Plot(line.axis, up, tuple(marks), f"{rule.title} on {line.axis.label}.")


def _colour(data: Data, k: int, component: int) -> int:
    """A class's first component has the class's own colour, and the others take spare ones."""
    return k + component * len(data.names)


def _points(data: Data, xy: Matrix, frame: Frame, present: Labels) -> list[Mark]:
    rows = cloud.drawn_rows(len(xy))
    X, y, shown = data.training.X[rows], data.training.y[rows], xy[rows]
    markers = cloud.markers(shown, y, data.names)
    if frame.mixtures:
        return _shared(data, X, y, markers, frame, present)
    wrong = present[arg_max(frame.rule.scores(X).T)] != y
    marks: list[Mark] = [*markers, cloud.rings(shown[wrong], markers[0], "wrong now")]
    if frame.point is not None:
        target = palette.Style("ink", width=2.5, fill=0.12, shape="circle", size=10)
        marks.append(Points(xy[[frame.point]], target, "corrected next"))
    return marks


def _shared(
    data: Data, X: Matrix, y: Labels, markers: list[Points], frame: Frame, present: Labels
) -> list[Mark]:
    """Each point in each component's colour, as strongly as that component is responsible."""
    labelled = sum(len(mixture.components) for mixture in frame.mixtures) <= _MOST_LABELS
    marks: list[Mark] = []
    for k, mixture in zip(present.tolist(), frame.mixtures, strict=True):
        shades = np.rint(_SHADES * mixture.responsibilities(X[y == k]))
        for c, column in enumerate(shades.T):
            ink = palette.class_ink(_colour(data, k, c))
            name = f"{data.names[k]}, component {c + 1}" if labelled else data.names[k]
            for shade in range(_SHADES, 0, -1):
                style = replace(markers[k].style, ink=ink, fill=0.9 * shade / _SHADES)
                marks.append(Points(markers[k].xy[column == shade], style, name))
    return marks
