"""The classes with the direction V drawn over them, and their shadows along V."""

import numpy as np

from patrec.arrays import Vector
from patrec.distributions import Distribution
from patrec.lab.data.samples import Data
from patrec.lab.drawing import charts, cloud, ellipses
from patrec.lab.drawing.regions import joined
from patrec.lab.drawing.summaries import skyline
from patrec.lab.scene import palette
from patrec.lab.scene.marks import Axis, Handle, Mark, Path, Plot, Text
from patrec.lab.views.projection.own_line import OwnLine
from patrec.lab.views.projection.turning import Stage
from patrec.theory.components import components
from patrec.theory.quadratic import QuadraticForm, tails

OWN_STYLE = palette.Style("ink", width=2)


def scatter(stage: Stage, own: OwnLine) -> Plot:
    """The points in the plane, the axis that they are projected on, and the boundary across it."""
    seen, plane, u = stage.seen, stage.plane, own.u
    marks: list[Mark] = [cloud.shrunk(points, 0.75) for points in cloud.training_markers(seen)]
    if seen.problem and stage.directions.sample is None:
        marks += [
            ellipses.outline(p.mean, p.cov, k) for k, p in enumerate(seen.problem.distributions)
        ]
    across, ends = np.array([-u[1], u[0]]), np.array([[-6], [6]]) * stage.reach
    length = 0.44 * min(plane.x.high - plane.x.low, plane.y.high - plane.y.low)
    tip = stage.centre + length * u
    head = tip - 0.1 * length * u  # short of the handle, which would hide it
    barbs = head - length * (0.16 * u + np.array([[0.07], [-0.07]]) * across)
    arrow = joined([np.array([stage.centre, head]), np.array([barbs[0], head, barbs[1]])])
    marks += [Path(stage.centre + ends * u, charts.GUIDE), Path(arrow, palette.Style("ink", 1.4))]
    if own.in_plane:
        foot = stage.centre + (own.cut - u @ stage.centre) * u
        marks.append(Path(foot + ends * across, OWN_STYLE, "your line"))
    marks.append(Text(tip[0], tip[1], "V", offset=(18 * across[0], 18 * across[1])))
    marks.append(Handle("direction", "Direction V", tip[0], tip[1]))
    summary = f"The classes and the direction V. {stage.title}"
    x, y = (  # There must be room for V at every angle.
        Axis(axis.label, min(axis.low, c - 1.1 * length), max(axis.high, c + 1.1 * length))
        for axis, c in zip((plane.x, plane.y), stage.centre.tolist(), strict=True)
    )
    return Plot(x, y, tuple(marks), summary, stage.title, "fill")


def histograms(data: Data, stage: Stage, own: OwnLine) -> Plot:
    """Each class's share of the points per unit of V'x, under its true P p(V'x)."""
    h, y = data.training.X @ own.V, data.training.y
    middle, reach = float(own.u @ stage.centre), 0.85 * stage.reach
    if not own.in_plane and len(h):
        middle, reach = float(h.max() + h.min()) / 2, 0.6 * float(np.ptp(h)) or 1
    x = Axis("V′x", middle - reach, middle + reach)
    edges = np.linspace(x.low, x.high, int(np.clip(2.2 * len(h) ** 0.5, 16, 70)))
    marks: list[Mark] = []
    heights = [0.2 / reach]
    for k in (0, 1):
        ink = palette.class_ink(k)
        bars = np.histogram(h[y == k], edges)[0] / (max(len(h), 1) * (edges[1] - edges[0]))
        marks.append(Path(skyline(edges, bars), palette.Style(ink, 0, fill=0.3)))
        heights.append(bars.max())
        if problem := data.problem:
            grid = np.linspace(x.low, x.high, 161)
            if (density := _density(problem.distributions[k], own.V, grid)) is not None:
                density *= problem.priors[k]
                marks.append(charts.line((grid[1:] + grid[:-1]) / 2, density, palette.Style(ink)))
                heights.append(density.max())
    up = Axis("Prior × density", 0, 1.2 * float(max(heights)))
    cut = min(max(own.cut, x.low), x.high)
    marks += [charts.upright(own.cut, up, OWN_STYLE)] if cut == own.cut else []
    marks.append(Handle("threshold", "Threshold", cut, 0.92 * up.high, moves="x"))
    summary = f"The classes along V, with the threshold at {own.cut:.4g}."
    return Plot(x, up, tuple(marks), summary, "Along V")


def _density(distribution: Distribution, V: Vector, edges: Vector) -> Vector | None:
    """The mean density of V'x between each two edges. Binary features have none."""
    weights, parts = zip(*components(distribution), strict=True)
    forms = [form for part in parts if (form := QuadraticForm.of(None, V, 0, 0 * V, part))]
    if len(forms) < len(parts):
        return None
    density: Vector = np.diff(np.array(weights) @ tails(forms, edges).below) / np.diff(edges)
    return density
