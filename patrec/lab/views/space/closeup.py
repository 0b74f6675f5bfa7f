"""A magnified cut through the probe, square to the boundaries that pass nearest to it.

Two planes are both seen edge-on in it, so it shows on which side of each the probe lies.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from patrec.arrays import Array, Matrix, Vector
from patrec.lab.drawing.boundaries import tracing
from patrec.lab.drawing.regions import Regions, joined
from patrec.lab.jobs import Job
from patrec.lab.results.results import Entry, Results
from patrec.lab.results.trained import Trained
from patrec.lab.scene import palette
from patrec.lab.scene.marks import Axis, Mark, Path, Plot, Points, Text
from patrec.numerals import round_ticks
from patrec.numerics.choosing import grid_points

MOST_VERDICTS = 4
LINE = 15
"""Pixels from one line of the verdicts to the next."""


@dataclass(frozen=True, eq=False)
class CloseUp:
    results: Results
    basis: Matrix
    """Two orthonormal rows: across the nearest boundary, and along it."""
    reach: float
    stretch: float
    """The plot's width over its height. The cut is square, and spare width holds the verdicts."""

    @classmethod
    def of(cls, results: Results, size: float, stretch: float) -> "CloseUp":
        """`size` is that of the whole picture, which the close-up stays well within."""
        rules = (entry.rule for entry in results.entries if entry.rule)
        found = filter(None, (_nearest_tie(rule, results.probe, size * 1e-5) for rule in rules))
        ties = sorted(found, key=lambda tie: tie[0])
        normals: list[Vector] = []
        reach = 0.0
        for distance, normal in (*ties, *((0.0, axis) for axis in np.eye(3))):
            rest = normal - sum(each * (each @ normal) for each in normals)
            if len(normals) < 2 and (length := math.hypot(*rest)) > 1e-3:
                normals.append(rest / length * np.sign(rest[np.abs(rest).argmax()]))
                reach = max(reach, 3 * distance)
        return cls(
            results, np.array(normals), min(max(reach or size, size / 100), size / 3), stretch
        )

    def jobs(self) -> dict[Entry, Job[Regions]]:
        window = (-self.reach, self.reach) * 2
        cut = self.results.probe.tobytes(), self.basis.tobytes()
        return {
            entry: tracing(self.results, rule, window, 1, partial(self._scores, rule), cut)
            for entry in self.results.entries
            if (rule := entry.rule)
        }

    def plot(self) -> Plot:
        r, jobs = self.reach, self.jobs()
        regions = {entry: job.latest for entry, job in jobs.items() if job.latest}
        marks: list[Mark] = [band for each in regions.values() for band in self._sides(each)]
        marks += [Path(each.boundary, entry.style) for entry, each in regions.items()]
        probe = palette.Style("ink", 0, fill=1, shape="diamond", size=6)
        marks.append(Points(np.zeros((1, 2)), probe, "probe"))
        verdicts = [*map(self._verdict, list(jobs)[:MOST_VERDICTS])]
        if self.stretch > 1:
            left, right, top = r * 1.1, r * (2 * self.stretch - 1), r
            lines = [(text, ink) for *parts, ink in verdicts for text in parts]
        else:
            left, right, top = -r, r, r * (1.05 + 0.2 * len(verdicts))
            lines = [(f"{rule} {name}", ink) for rule, name, ink in verdicts]
        for row, (text, ink) in enumerate(lines):
            marks.append(Text(left, top, text, ink, "left", (6, -LINE * (row + 0.5))))
        ticks = round_ticks(-r, r, 3)
        across = Axis("across the nearest boundary", -r, right, ticks=ticks)
        along = Axis("along it", -r, top, ticks=ticks)
        said = "; ".join(f"{rule} {name}" for rule, name, _ in verdicts)
        summary = f"Close-up of the boundaries at the probe. {said}."
        return Plot(across, along, tuple(marks), summary, "Close-up, edge-on", "equal")

    def _verdict(self, entry: Entry) -> tuple[str, str, str]:
        """The rule, what it makes of the probe, and the ink to write that in."""
        assert entry.rule
        k, names = int(entry.rule.choose(self.results.probe[None])[0]), self.results.data.names
        name, ink = (names[k], palette.class_ink(k)) if k < len(names) else ("rejects", "muted")
        return f"{entry.title}:", name, ink

    def _sides(self, regions: Regions) -> Iterator[Path]:
        """A band along each side of a boundary, in the colour of the class chosen there."""
        if len(line := regions.boundary) < 3:
            return
        dx, dy = np.gradient(line, axis=0).T
        normal = np.column_stack([dy, -dx]) / np.maximum(np.hypot(dx, dy), 1e-300)[:, None]
        sides = joined([line + sign * self.reach / 32 * normal for sign in (-1, 1)])
        chosen = regions.chosen(np.nan_to_num(sides))
        for k in range(len(self.results.data.names)):
            band = np.where((chosen == k)[:, None], sides, np.nan)
            yield Path(band, palette.Style(palette.class_ink(k), 7, 0.35))

    def _scores(self, rule: Trained, xs: Vector, ys: Vector) -> Array:
        X = self.results.probe + grid_points(xs, ys) @ self.basis
        return rule.scores(X).T.reshape(-1, len(ys), len(xs))


def _nearest_tie(rule: Trained, x: Vector, step: float) -> tuple[float, Vector] | None:
    """To first order, how far from x the two best scores tie, and the direction of that."""
    scores = rule.scores(x + step * np.vstack([np.zeros(3), np.eye(3)]))
    if scores.shape[1] < 2:
        return None
    second, best = np.argsort(scores[0])[-2:]
    lead = scores[:, best] - scores[:, second]
    rise = lead[1:] - lead[0]
    length = math.hypot(*rise)
    return (float(lead[0]) / length * step, rise / length) if length else None
