"""A rule's regions and boundaries, traced from its scores on a grid."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from contourpy import ContourGenerator, FillType, LineType, SerialContourGenerator, ZInterp

from patrec.arrays import Array, Labels, Matrix, Vector
from patrec.lab.results.trained import Trained
from patrec.lab.scenario.families import Numbers
from patrec.lab.scene import palette
from patrec.lab.scene.marks import Path
from patrec.numerics.choosing import arg_max, grid_points

GridScores = Callable[[Vector, Vector], Array]

FEWEST_CELLS, COARSE_CELLS, ROUGH_CELLS, FINE_CELLS = 20**2, 32**2, 72**2, 240**2
FINE_STEPS = 60
QUICK = 150_000
"""A rule with a smaller batch gets a coarser rough grid, to keep up with a drag."""


def joined(lines: Sequence[Matrix]) -> Matrix:
    """Several lines as one path."""
    pen_up = np.full((1, lines[0].shape[1] if lines else 2), np.nan)
    return np.concatenate([part for line in lines for part in (line, pen_up)] or [pen_up])


def contours_of(z: Matrix) -> ContourGenerator:
    """In grid steps. contourpy's own factory spends longer on masks than the tracing takes."""
    places: Array = np.indices(z.shape, dtype=np.float64)
    return SerialContourGenerator(
        places[1],
        places[0],
        z,
        None,  # type: ignore[arg-type]
        corner_mask=False,
        line_type=LineType.ChunkCombinedNan,
        fill_type=FillType.ChunkCombinedOffset,
        quad_as_tri=False,
        z_interp=ZInterp.Linear,
    )


@dataclass(frozen=True, eq=False)
class Regions:
    """Each region is where one outcome's margin, its score less the best other, is positive."""

    xs: Vector
    ys: Vector
    scores: Array
    outcomes: Labels

    def areas(self, classes: int) -> list[Path]:
        """Each region, tinted with the colour of its class; grey where the rule rejects."""
        rejected = palette.Style("muted", width=0, fill=0.22)
        marks = []
        for k, rings in self._rings.items():
            if (outcome := int(self.outcomes[k])) < classes:
                marks.append(Path(rings, palette.class_area(outcome)))
            else:
                marks.append(Path(rings, rejected, "rejected"))
        return marks

    @cached_property
    def boundary(self) -> Matrix:
        """Every border once, so that a dashed one stays dashed: from its lower-numbered side."""
        lines = []
        for k, contours in self._contours(self._winners[:-1]):
            line = contours.lines(0)[0][0]
            if line is None:
                continue
            at = np.fmax(line, 0).round(9)
            # A point of the line lies between two nodes of the grid: one is k's, one the other's.
            (x0, y0), (x1, y1) = (f(at).astype(np.intp).T for f in (np.floor, np.ceil))
            mine = np.minimum(self._winner[y0, x0], self._winner[y1, x1]) >= k
            mine[1:] |= mine[:-1].copy()  # One point more at each end closes the gap at a junction.
            mine[:-1] |= mine[1:].copy()
            lines.append(np.where(mine[:, None], line, np.nan))
        return self._placed(joined(lines))

    def chosen(self, points: Matrix) -> Labels:
        """The outcome at the grid's nearest node to each point."""
        i, j = (
            np.interp(values, axis, np.arange(len(axis))).round().astype(np.intp)
            for values, axis in zip(points.T, (self.xs, self.ys), strict=True)
        )
        chosen: Labels = self.outcomes[self._winner[j, i]]
        return chosen

    @cached_property
    def _winner(self) -> Labels:
        return arg_max(self.scores)

    @cached_property
    def _winners(self) -> list[int]:
        """The outcomes that win somewhere."""
        winners: list[int] = np.flatnonzero(np.bincount(self._winner.ravel())).tolist()
        return winners

    @cached_property
    def _rings(self) -> dict[int, Matrix]:
        rings = {}
        for k, contours in self._contours(self._winners):
            (points,), (offsets,) = contours.filled(0, np.inf)[:2]
            assert points is not None
            assert offsets is not None
            rings[k] = self._placed(joined(np.split(points, offsets[1:-1])))
        return rings

    def _contours(self, outcomes: list[int]) -> Iterator[tuple[int, ContourGenerator]]:
        """Of each one's margin. They take megabytes, so each is made when it is needed."""
        best, second = self.scores[0], np.full_like(self.scores[0], -1e300)
        for scores in self.scores[1:]:
            best, second = np.maximum(best, scores), np.maximum(second, np.minimum(best, scores))
        lead = np.maximum(best - second, 1e-300)
        for k in outcomes:
            margin = np.where(self._winner == k, lead, np.minimum(self.scores[k] - best, -1e-300))
            yield k, contours_of(margin)

    def _placed(self, steps: Matrix) -> Matrix:
        spacing = [(axis[-1] - axis[0]) / (len(axis) - 1) for axis in (self.xs, self.ys)]
        placed: Matrix = steps * spacing + [self.xs[0], self.ys[0]]
        return placed


def sliced(rule: Trained, features: tuple[int, int], through: Vector) -> GridScores:
    """The rule's scores on the plane through a point, along two of the features."""
    if len(through) == 2 and features == (0, 1):
        return rule.grid_scores

    def scores(xs: Vector, ys: Vector) -> Array:
        X = np.tile(through, (len(xs) * len(ys), 1))
        X[:, list(features)] = grid_points(xs, ys)
        return rule.scores(X).T.reshape(-1, len(ys), len(xs))

    return scores


def traced(
    rule: Trained, window: Numbers, shape: float = 1, scores: GridScores | None = None
) -> Iterator[Regions | None]:
    """`traced_scores` for a rule, by its own scores unless others are given."""
    return traced_scores(scores or rule.grid_scores, rule.outcomes, rule.batch, window, shape)


def traced_scores(
    scores: GridScores, outcomes: Labels, per_step: int, window: Numbers, shape: float
) -> Iterator[Regions | None]:
    """Rough regions at once, and then fine ones, computed in strips of about `per_step` points.

    `shape` is the window's width over its height on the screen.
    """
    left, right, bottom, top = window
    rough = ROUGH_CELLS if per_step >= QUICK else COARSE_CELLS
    for cells in (min(rough, per_step), min(FINE_CELLS, per_step * FINE_STEPS)):
        cells = max(cells, FEWEST_CELLS)
        xs = np.linspace(left, right, max(round(math.sqrt(cells * shape)), 8))
        ys = np.linspace(bottom, top, max(round(math.sqrt(cells / shape)), 8))
        rows = max(int(max(min(per_step, 20_000), FEWEST_CELLS) / len(xs)) + 2, 8)
        strips = []
        for start in range(0, len(ys), rows):
            if start:
                yield None
            strips.append(scores(xs, ys[start : start + rows]))
        yield Regions(xs, ys, np.concatenate(strips, axis=1), outcomes)
