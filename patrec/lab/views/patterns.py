"""Binary features: each pattern of zeros and ones, its probabilities and each rule's decision."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from patrec.arrays import Labels, Matrix, Vector
from patrec.errors import shortened
from patrec.lab.data.samples import Data
from patrec.lab.drawing import surfaces
from patrec.lab.drawing.camera import AZIMUTH, CORNERS, ELEVATION, Camera, turned
from patrec.lab.drawing.ellipses import CIRCLE
from patrec.lab.drawing.regions import joined
from patrec.lab.drawing.stepping import refined
from patrec.lab.results import assessment
from patrec.lab.results.results import Entry, Results
from patrec.lab.results.trained import Trained, origin_of
from patrec.lab.scenario.families import Numbers
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene import palette
from patrec.lab.scene.blocks import Block, Cell, Table, cells
from patrec.lab.scene.marks import Axis, Mark, Path, Plot, Points, Text
from patrec.lab.scene.scene import Picture, Quality
from patrec.lab.views.base import View
from patrec.numerals import round_ticks, significant
from patrec.work import piecemeal

MOST_SHOWN = 16
MOST_ENUMERATED = 12
"""With more features than this, the likeliest patterns are sought among the sample's."""
LONGEST_TICK = 16


class Patterns(View):
    name = "patterns"
    title = "Patterns"
    position = 4
    settings = (AZIMUTH, ELEVATION)

    def suits(self, results: Results) -> bool:
        return results.data.is_binary

    def draw(self, results: Results, quality: Quality) -> Iterator[Picture]:
        data = results.data
        shown = data.memo("patterns", lambda: _likeliest(data))
        jobs = {
            entry: results.job((entry.rule, "patterns"), partial(_decide, entry.rule, shown.X))
            for entry in results.entries
            if entry.rule
        }

        def picture() -> Picture:
            decisions = {entry: job.latest for entry, job in jobs.items() if job.latest is not None}
            chosen = decisions.get(results.focus) if results.focus else None
            cube = [_cube(results, shown, chosen)] if len(shown.X) == 2**data.dimension == 8 else []
            hint = "" if chosen is None else "Pale bars are the rule's errors."
            plots = *cube, _bars(results, shown, chosen)
            return Picture(plots, (_table(results, shown, decisions),), hint=hint)

        yield from refined(picture, [*jobs.values()])

    def gesture(self, results: Results, id: str, numbers: Numbers) -> Scenario:
        return turned(results.scenario, numbers)


@dataclass(frozen=True, eq=False)
class _Shown:
    X: Matrix
    joint: Matrix
    """P(i) P(x | i) or, without the truth, the share of the rows: a row for each pattern."""

    @property
    def texts(self) -> list[str]:
        return ["".join(map(str, row)) for row in self.X.astype(int).tolist()]


def _likeliest(data: Data) -> _Shown:
    """All patterns in counting order if they are few, or else the likeliest first."""
    d, sample, problem = data.dimension, data.training, data.problem
    candidates: NDArray[Any] = np.empty((0, d))
    if d <= MOST_ENUMERATED:
        candidates = np.indices((2,) * d).reshape(d, -1).T
    elif problem:
        candidates = np.array([p.mean > 0.5 for p in problem.distributions])
    bits = np.packbits(np.vstack([sample.X, candidates]) > 0.5, axis=1)
    distinct, which = np.unique(bits.view(f"V{bits.shape[1]}").ravel(), return_inverse=True)
    ones = np.unpackbits(distinct.view(np.uint8).reshape(len(distinct), -1), axis=1, count=d)
    X = ones.astype(np.float64)
    if problem:
        joint = problem.joint(X)
    else:
        joint = np.zeros((len(X), len(data.groups)))
        np.add.at(joint, (which[: len(sample)], sample.y), 1 / len(sample))
    if 2**d <= MOST_SHOWN:
        return _Shown(X, joint)
    rows = np.argsort(-joint.sum(axis=1), kind="stable")[:MOST_SHOWN]
    return _Shown(X[rows], joint[rows])


def _decide(rule: Trained, X: Matrix) -> Iterator[Labels | None]:
    yield (yield from piecemeal(rule.choose, X, rule.batch))


def _measure(data: Data) -> str:
    return "P(i) P(x | i)" if data.problem else "share of the rows"


def _bars(results: Results, shown: _Shown, chosen: Labels | None) -> Plot:
    """A bar for each pattern and class: solid if the rule in focus is right, pale if it errs."""
    data, (count, classes) = results.data, shown.joint.shape
    longest, thick = float(shown.joint.max()) or 1, 0.76 / classes
    decided = np.full(count, classes) if chosen is None else chosen
    marks: list[Mark] = []
    for k, name in enumerate(data.groups):
        bars = np.full((count, 6, 2), np.nan)
        bars[:, :5, 0] = np.outer(shown.joint[:, k], [0, 1, 1, 0, 0])
        bars[:, :5, 1] = 0.38 - np.arange(count)[:, None] - thick * (k + np.r_[0, 0, 0.9, 0.9, 0])
        solid, pale = palette.class_area(k, 0.85), palette.Style(palette.class_ink(k), 0.8, 1, 0.15)
        right = np.isin(decided, (k, classes))
        marks.append(Path(bars[right].reshape(-1, 2), solid, name))
        marks.append(Path(bars[~right].reshape(-1, 2), pale))
        rows = np.flatnonzero(decided == k)
        at = np.column_stack([np.full(len(rows), -longest / 20), -rows])
        marks.append(Points(at, palette.class_points(k, 4.5, 1)))
    texts = (shortened(text, LONGEST_TICK + 1) for text in shown.texts)
    label = "pattern x" if 2**data.dimension <= MOST_SHOWN else f"the {count} likeliest patterns"
    y = Axis(label, 0.4 - count, 0.6, ticks=tuple((-k, text) for k, text in enumerate(texts)))
    x = Axis(_measure(data), -longest / 10, longest * 1.04, ticks=round_ticks(0, longest, 4))
    title = (
        f"Marked: what {results.focus.title} chooses"
        if results.focus and chosen is not None
        else ""
    )
    summary = f"Bars of the probabilities of {count} patterns, which the table below lists."
    return Plot(x, y, tuple(marks), summary, title)


def _cube(results: Results, shown: _Shown, chosen: Labels | None) -> Plot:
    """A pie at each corner, as large as the pattern is likely, and the planes that part them."""
    angles = AZIMUTH.of(results.scenario), ELEVATION.of(results.scenario)
    camera = Camera(np.zeros(3), np.ones(3), True, *angles)
    seen, totals = camera.seen(CORNERS), shown.joint.sum(axis=1)
    edges = [seen[[a, a + bit], :2] for a in range(8) for bit in (1, 2, 4) if not a & bit]
    marks: list[Mark] = [Path(joined(edges), palette.Style("muted", 1, 0.6))]
    focus = results.focus
    if focus and focus.rule and (g := focus.rule.classifier.rule_.polynomials()) and g.A is None:
        polygons = surfaces.planes(g, camera.low, camera.high) if len(g.c) <= 8 else []
        marks += surfaces.sheets(camera, polygons, focus, 0.12)
    for row in np.argsort(seen[:, 2]).tolist():
        centre, radius = seen[row, :2], 0.15 * np.sqrt(totals[row] / totals.max())
        marks.append(Path(centre + radius * CIRCLE, palette.Style("paper", 3, fill=1)))
        ends = np.r_[0, shown.joint[row].cumsum()] / (totals[row] or 1) * 2 * np.pi
        for k in np.flatnonzero(shown.joint[row]).tolist():
            arc = np.linspace(ends[k], ends[k + 1], 32)
            rim = centre + radius * np.column_stack([np.sin(arc), np.cos(arc)])
            marks.append(Path(np.vstack([centre, rim]), palette.class_area(k, 0.85)))
        k = len(results.data.names) if chosen is None else chosen[row]
        ink = palette.class_ink(k) if k < len(results.data.names) else "muted"
        marks.append(Text(centre[0], centre[1] - radius, shown.texts[row], ink, offset=(0, -10)))
    summary = f"Cube of the eight patterns, turned {angles[0]:g}° and tilted {angles[1]:g}°."
    plot = camera.plot(marks, summary, f"The cube of {', '.join(results.data.features)}")
    x, y = (axis.widened(axis.high - axis.low + 0.24) for axis in (plot.x, plot.y))
    return replace(plot, x=x, y=y)  # with room for the pies


def _table(results: Results, shown: _Shown, decisions: dict[Entry, Labels]) -> Block:
    data = results.data
    verdicts = [Cell(name, swatch=palette.class_points(k)) for k, name in enumerate(data.names)]
    verdicts.append(Cell("rejects"))
    risky = assessment.weighs_losses(results)
    header = (
        Cell("Pattern"),
        *(Cell(name, _measure(data)) for name in data.groups),
        *(Cell(f"Choosing {name}", "expected loss") for name in data.names if risky),
        *(Cell(entry.title, f"chooses, {origin_of(entry.spec, data)}") for entry in decisions),
    )
    rows = tuple(
        (
            Cell(text),
            *(Cell(significant(p), strong=bool(p and p == joint.max())) for p in joint),
            *(_expected_losses(joint, data.loss) if risky else ()),
            *(verdicts[chosen[row]] for chosen in decisions.values()),
        )
        for row, (text, joint) in enumerate(zip(shown.texts, shown.joint, strict=True))
    )
    sums = cells(
        "Sum",
        *map(significant, shown.joint.sum(axis=0)),
    )
    return Table("Patterns", header, rows, sums + cells("") * (len(header) - len(sums)))


def _expected_losses(joint: Vector, loss: Matrix) -> Iterator[Cell]:
    risks = joint @ loss / (joint.sum() or 1)
    return (Cell(significant(r), strong=bool(joint.any() and r == risks.min())) for r in risks)
