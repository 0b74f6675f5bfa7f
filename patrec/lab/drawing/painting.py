"""Training points added, moved and erased by hand on the map. The truth stays as it is."""

import itertools
import math
from dataclasses import replace

import numpy as np

from patrec.arrays import Labels, Matrix, Vector
from patrec.errors import PatrecError
from patrec.lab.drawing.plane import Plane
from patrec.lab.scenes import palette
from patrec.lab.scenes.blocks import Action, Control
from patrec.lab.scenes.controls import button
from patrec.lab.scenes.marks import Handle
from patrec.lab.scenes.settings import Setting
from patrec.lab.state import painted
from patrec.lab.state.families import Numbers
from patrec.lab.state.scenario import Painting, Scenario
from patrec.lab.studies.study import Study
from patrec.options import Option

_HELP = "Add, move or erase training points by hand."
TOOL = Setting(
    Option("paint_tool", "Paint", "choice", _HELP, choices=("off", "add", "move", "erase")), "off"
)
BRUSH = Setting(Option("paint_class", "Class to add", "integer", low=1, high=8), 1)
PICKED = Setting(Option("picked_point", "Picked point", "integer", low=0), 0)
"""The point that has a handle, counted from 1."""
SETTINGS = TOOL, BRUSH, PICKED
HINTS = {
    "add": "Click or drag to add points. Try one far from the rest of its class.",
    "move": "Drag any point, and watch the boundaries and the true errors follow.",
    "erase": "Click or drag over points to erase them.",
}

REACH = 1 / 28
"""Of the eraser and the grip, and the gap between added points, as a share of the window."""


def possible(study: Study) -> bool:
    return study.world.problem is not None


def tool(study: Study) -> str:
    """The tool in hand, if there is one."""
    chosen = TOOL.of(study.scenario)
    return chosen if chosen != "off" and possible(study) else ""


def controls(study: Study) -> tuple[Control, ...]:
    """The tools, and for the keyboard a button that uses the one in hand at the probe."""
    scenario, using = study.scenario, tool(study)
    if not using:
        return (TOOL.control(scenario),) if possible(study) else ()
    names = dict(enumerate(study.world.names, start=1))
    brush = BRUSH.chooser(scenario, names, _brush(study) + 1, captioned=False)
    name = {"add": "Add at", "move": "Pick nearest to", "erase": "Erase nearest to"}[using]
    at_probe = Control("paint.probe", "button", f"{name} probe", _at_probe)
    clear = button(
        "paint.none", "Clear all points", lambda s: replace(s, painting=Painting((), ())), "Clear"
    )
    return TOOL.control(scenario), *([brush] if using == "add" else []), at_probe, clear


def handles(study: Study, plane: Plane) -> list[Handle]:
    sample, row = study.world.training, PICKED.of(study.scenario) - 1
    if tool(study) != "move" or not 0 <= row < len(sample):
        return []
    x, y = plane.project(sample.X[row]).tolist()
    return [Handle("picked", "Picked point", x, y, palette.class_ink(sample.y[row]), "knob")]


def gesture(study: Study, plane: Plane, id: str, numbers: Numbers) -> Scenario:
    """The scenario after a stroke, or a drag of the picked point."""
    stroke = np.reshape(numbers, (-1, 2))
    if id == "picked":
        return _moved(study, plane, PICKED.of(study.scenario) - 1, stroke[-1])
    if tool(study) == "add":
        return _added(study, plane, [plane.placed(study.probe, x) for x in _spaced(plane, stroke)])
    if tool(study) == "erase":
        touched = np.flatnonzero(_distances(study, plane, stroke) < REACH)
        return _erased(study, plane, touched) if len(touched) else study.scenario
    gaps = _distances(study, plane, stroke[:1])
    if tool(study) != "move" or gaps.min(initial=np.inf) > REACH:
        return study.scenario
    row = int(gaps.argmin())
    start = plane.project(study.world.training.X[row])
    return _moved(study, plane, row, start + stroke[-1] - stroke[0])


def _at_probe(study: Study, _: Action) -> Scenario:
    plane = Plane.of(study)
    if tool(study) == "add":
        return _added(study, plane, [tuple(study.probe.tolist())])
    if not study.world.training:
        raise PatrecError("There are no training points. Add some first.")
    row = _distances(study, plane, plane.project(study.probe)[None]).argsort()[:1]
    if tool(study) == "erase":
        return _erased(study, plane, row)
    return PICKED.set(study.scenario, int(row[0]) + 1)


def _brush(study: Study) -> int:
    return min(BRUSH.of(study.scenario), len(study.world.names)) - 1


def _scale(plane: Plane) -> float:
    return math.sqrt((plane.x.high - plane.x.low) * (plane.y.high - plane.y.low))


def _spaced(plane: Plane, stroke: Matrix) -> list[Numbers]:
    """The stroke's first point, and each that is clear of the last one kept."""
    kept: list[Numbers] = []
    for point in stroke.tolist():
        if not kept or math.dist(point, kept[-1]) > REACH * _scale(plane):
            kept.append(tuple(point))
    return kept


def _distances(study: Study, plane: Plane, stroke: Matrix) -> Vector:
    """From each training point to the nearest part of the stroke, as a share of the window."""
    points = plane.project(study.world.training.X)
    least: Vector = np.full(len(points), np.inf)
    for start, end in itertools.pairwise([stroke[0], *stroke]):
        step = end - start
        along = np.clip((points - start) @ step / (step @ step or 1), 0, 1)
        least = np.minimum(least, np.hypot(*(points - start - along[:, None] * step).T))
    return least / _scale(plane)


def _painting(study: Study, adding: int = 0) -> Painting:
    """The points placed so far or, to start from, the sample in a few digits."""
    sample = study.world.training
    most = painted.most_points(study.world.dimension)
    if (adding or not study.scenario.painting) and len(sample) + adding > most:
        raise PatrecError(
            f"Up to {most:,} points can be painted, and this would make {len(sample) + adding:,}. "
            "Use fewer training points, or clear them all."
        )
    if study.scenario.painting:
        return study.scenario.painting
    return Painting(painted.in_few_digits(sample.X), tuple(sample.y.tolist()))


def _added(study: Study, plane: Plane, points: list[Numbers]) -> Scenario:
    old = _painting(study, len(points))
    new = Painting((*old.points, *points), (*old.labels, *[_brush(study)] * len(points)))
    return replace(plane.pinned(study.scenario), painting=new)


def _erased(study: Study, plane: Plane, rows: Labels) -> Scenario:
    old = _painting(study)
    kept = np.delete(np.arange(len(old.labels)), rows).tolist()
    new = Painting(tuple(old.points[k] for k in kept), tuple(old.labels[k] for k in kept))
    return replace(PICKED.set(plane.pinned(study.scenario), 0), painting=new)


def _moved(study: Study, plane: Plane, row: int, to: Vector) -> Scenario:
    old = _painting(study)
    points = (plane.placed(x, tuple(to)) if k == row else x for k, x in enumerate(old.points))
    scenario = PICKED.set(plane.pinned(study.scenario), row + 1)
    return replace(scenario, painting=replace(old, points=tuple(points)))
