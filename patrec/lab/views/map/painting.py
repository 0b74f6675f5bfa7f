"""Training points added, moved and erased by hand on the map. The truth stays as it is."""

import itertools
import math
from dataclasses import replace

import numpy as np

from patrec.arrays import Labels, Matrix, Vector
from patrec.errors import PatrecError
from patrec.lab.drawing.plane import Plane
from patrec.lab.results.results import Results
from patrec.lab.scenario import painted
from patrec.lab.scenario.families import Numbers
from patrec.lab.scenario.scenario import Painting, Scenario
from patrec.lab.scene import palette
from patrec.lab.scene.blocks import Action, Control
from patrec.lab.scene.controls import button
from patrec.lab.scene.marks import Handle
from patrec.lab.scene.settings import Setting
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


def possible(results: Results) -> bool:
    return results.data.problem is not None


def tool(results: Results) -> str:
    """The tool in hand, if there is one."""
    chosen = TOOL.of(results.scenario)
    return chosen if chosen != "off" and possible(results) else ""


def controls(results: Results) -> tuple[Control, ...]:
    """The tools, and for the keyboard a button that uses the one in hand at the probe."""
    scenario, using = results.scenario, tool(results)
    if not using:
        return (TOOL.control(scenario),) if possible(results) else ()
    names = dict(enumerate(results.data.names, start=1))
    brush = BRUSH.chooser(scenario, names, _brush(results) + 1, captioned=False)
    name = {"add": "Add at", "move": "Pick nearest to", "erase": "Erase nearest to"}[using]
    at_probe = Control("paint.probe", "button", f"{name} probe", _at_probe)
    clear = button(
        "paint.none",
        "Clear all points",
        lambda s: s.with_source(painting=Painting((), ())),
        "Clear",
    )
    return TOOL.control(scenario), *([brush] if using == "add" else []), at_probe, clear


def handles(results: Results, plane: Plane) -> list[Handle]:
    sample, row = results.data.training, PICKED.of(results.scenario) - 1
    if tool(results) != "move" or not 0 <= row < len(sample):
        return []
    x, y = plane.project(sample.X[row]).tolist()
    return [Handle("picked", "Picked point", x, y, palette.class_ink(sample.y[row]), "knob")]


def gesture(results: Results, plane: Plane, id: str, numbers: Numbers) -> Scenario:
    """The scenario after a stroke, or a drag of the picked point."""
    stroke = np.reshape(numbers, (-1, 2))
    if id == "picked":
        return _moved(results, plane, PICKED.of(results.scenario) - 1, stroke[-1])
    if tool(results) == "add":
        return _added(
            results, plane, [plane.placed(results.probe, x) for x in _spaced(plane, stroke)]
        )
    if tool(results) == "erase":
        touched = np.flatnonzero(_distances(results, plane, stroke) < REACH)
        return _erased(results, plane, touched) if len(touched) else results.scenario
    gaps = _distances(results, plane, stroke[:1])
    if tool(results) != "move" or gaps.min(initial=np.inf) > REACH:
        return results.scenario
    row = int(gaps.argmin())
    start = plane.project(results.data.training.X[row])
    return _moved(results, plane, row, start + stroke[-1] - stroke[0])


def _at_probe(results: Results, _: Action) -> Scenario:
    plane = Plane.of(results)
    if tool(results) == "add":
        return _added(results, plane, [tuple(results.probe.tolist())])
    if not results.data.training:
        raise PatrecError("There are no training points. Add some first.")
    row = _distances(results, plane, plane.project(results.probe)[None]).argsort()[:1]
    if tool(results) == "erase":
        return _erased(results, plane, row)
    return PICKED.set(results.scenario, int(row[0]) + 1)


def _brush(results: Results) -> int:
    return min(BRUSH.of(results.scenario), len(results.data.names)) - 1


def _scale(plane: Plane) -> float:
    return math.sqrt((plane.x.high - plane.x.low) * (plane.y.high - plane.y.low))


def _spaced(plane: Plane, stroke: Matrix) -> list[Numbers]:
    """The stroke's first point, and each that is clear of the last one kept."""
    kept: list[Numbers] = []
    for point in stroke.tolist():
        if not kept or math.dist(point, kept[-1]) > REACH * _scale(plane):
            kept.append(tuple(point))
    return kept


def _distances(results: Results, plane: Plane, stroke: Matrix) -> Vector:
    """From each training point to the nearest part of the stroke, as a share of the window."""
    points = plane.project(results.data.training.X)
    least: Vector = np.full(len(points), np.inf)
    for start, end in itertools.pairwise([stroke[0], *stroke]):
        step = end - start
        along = np.clip((points - start) @ step / (step @ step or 1), 0, 1)
        least = np.minimum(least, np.hypot(*(points - start - along[:, None] * step).T))
    return least / _scale(plane)


def _painting(results: Results, adding: int = 0) -> Painting:
    """The points placed so far or, to start from, the sample in a few digits."""
    sample, painting = results.data.training, results.scenario.simulation.painting
    most = painted.most_points(results.data.dimension)
    if (adding or not painting) and len(sample) + adding > most:
        raise PatrecError(
            f"Up to {most:,} points can be painted, and this would make {len(sample) + adding:,}. "
            "Use fewer training points, or clear them all."
        )
    return painting or Painting(painted.in_few_digits(sample.X), tuple(sample.y.tolist()))


def _added(results: Results, plane: Plane, points: list[Numbers]) -> Scenario:
    old = _painting(results, len(points))
    new = Painting((*old.points, *points), (*old.labels, *[_brush(results)] * len(points)))
    return plane.pinned(results.scenario).with_source(painting=new)


def _erased(results: Results, plane: Plane, rows: Labels) -> Scenario:
    old = _painting(results)
    kept = np.delete(np.arange(len(old.labels)), rows).tolist()
    new = Painting(tuple(old.points[k] for k in kept), tuple(old.labels[k] for k in kept))
    return PICKED.set(plane.pinned(results.scenario), 0).with_source(painting=new)


def _moved(results: Results, plane: Plane, row: int, to: Vector) -> Scenario:
    old = _painting(results)
    points = (plane.placed(x, tuple(to)) if k == row else x for k, x in enumerate(old.points))
    scenario = PICKED.set(plane.pinned(results.scenario), row + 1)
    return scenario.with_source(painting=replace(old, points=tuple(points)))
