"""A rule's boundary within a box: exact planes if it is linear, or else a mesh."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from patrec.arrays import Array, Matrix, Vector
from patrec.lab.drawing.camera import CORNERS, Camera
from patrec.lab.results.results import Entry
from patrec.lab.results.trained import Trained
from patrec.lab.scene.marks import Path
from patrec.numerics.choosing import arg_max
from patrec.theory.discriminants import Discriminants
from patrec.work import piecemeal

ROUGH_NODES, FINE_NODES, FEWEST_NODES = 14, 30, 8
"""Along each side of the box."""
_SHADES = 5


def linear(rule: Trained) -> Discriminants | None:
    """The rule's polynomials, if its boundaries are flat."""
    g = None if rule.rejects else rule.classifier.rule_.quadratic()
    return g if g and (g.A is None or (g.A[0] == g.A).all()) else None


def planes(g: Discriminants, low: Vector, high: Vector) -> list[Matrix]:
    """For each pair of classes, the polygon on which they tie and no other class is ahead."""
    sides = high - low
    b, c = g.b * sides, g.c + g.b @ (low - g.origin)  # The box is now the unit cube.
    rivals = np.flatnonzero(np.isfinite(c)).tolist()
    polygons = []
    for i, j in itertools.combinations(rivals, 2):
        normal, offset = b[i] - b[j], c[i] - c[j]
        heights = CORNERS @ normal + offset
        if not heights.min() < 0 < heights.max():
            continue
        across = np.linalg.svd(normal[None])[2][1:]
        foot = 0.5 - normal * heights.mean() / (normal @ normal)
        polygon = foot + np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) @ across
        for axis in np.eye(3):
            polygon = _clipped(_clipped(polygon, axis, 0), -axis, 1)
        for k in set(rivals) - {i, j}:
            polygon = _clipped(polygon, b[i] - b[k], c[i] - c[k])
        if len(polygon):
            polygons.append(low + sides * np.vstack([polygon, polygon[:1]]))
    return polygons


def _clipped(polygon: Matrix, normal: Vector, offset: float) -> Matrix:
    """The part of a convex polygon where normal'x + offset >= 0."""
    heights, kept = (polygon @ normal + offset).tolist(), []
    for k, (point, height) in enumerate(zip(polygon, heights, strict=True)):
        if (height < 0) != (heights[k - 1] < 0):
            kept.append(point + (polygon[k - 1] - point) * height / (height - heights[k - 1]))
        if height >= 0:
            kept.append(point)
    return np.reshape(kept, (-1, 3))


def sheets(camera: Camera, polygons: list[Matrix], entry: Entry, fill: float) -> list[Path]:
    style = replace(entry.style, width=1.6, fill=fill)
    return [Path(camera.flat(polygon), style, entry.title) for polygon in polygons]


@dataclass(frozen=True, eq=False)
class Mesh:
    quads: Array
    """(faces, 4 corners, 3 features)."""

    def marks(self, camera: Camera, entry: Entry) -> list[Path]:
        """Like a soap film, the surface is darkest where it is seen at a glancing angle."""
        seen = camera.seen(self.quads)
        normals = np.cross(seen[:, 2] - seen[:, 0], seen[:, 3] - seen[:, 1])
        facing = normals[:, 2] / np.maximum(np.linalg.norm(normals, axis=1), 1e-300)
        rings = np.full((len(seen), 5, 2), np.nan)
        rings[:, :4] = seen[..., :2]
        shade = np.minimum((1 - np.abs(facing)) * _SHADES, _SHADES - 1).astype(np.intp)
        marks = [Path(np.empty((0, 2)), replace(entry.style, width=0.5, fill=0.2), entry.title)]
        # Faces that wind opposite ways would cancel in one path, so front and back are apart.
        for front, level in itertools.product((False, True), range(_SHADES)):
            faces = rings[(shade == level) & ((facing > 0) == front)].reshape(-1, 2)
            style = replace(entry.style, width=0.5, opacity=0.16, dash=(), fill=0.07 + level / 45)
            marks.append(Path(faces, style))
        return marks


def meshes(rule: Trained, low: Vector, high: Vector) -> Iterator[Mesh | None]:
    """A rough mesh at once, and then a fine one."""
    affordable = rule.batch ** (1 / 3)
    for nodes in (min(ROUGH_NODES, affordable), min(FINE_NODES, 4 * affordable)):
        n = max(int(nodes), FEWEST_NODES)
        step = (high - low) / (n - 2)  # A vertex lies within a cell, so the grid overhangs the box.
        X = low + (np.indices((n, n, n)).reshape(3, -1).T - 0.5) * step
        scores = yield from piecemeal(rule.scores, X, min(rule.batch, 8000))
        quads = _surface_net(scores.T.reshape(-1, n, n, n))
        yield Mesh(np.clip(low + (quads - 0.5) * step, low, high))


def _surface_net(scores: Array) -> Array:
    """Faces, in grid steps: one across each edge of the grid whose ends go to different classes.

    A face joins the four cells around its edge. A cell's vertex is the mean of its edges' ties.
    """
    winner, n = arg_max(scores), scores.shape[1]
    sums, faces = np.zeros((n + 1, n + 1, n + 1, 4)), []
    for j, unit in enumerate(np.eye(3, dtype=np.intp)):
        start = np.argwhere(np.diff(winner, axis=j))
        ends = tuple(start.T), tuple((start + unit).T)
        leads = [np.abs(scores[winner[ends[0]], *e] - scores[winner[ends[1]], *e]) for e in ends]
        tie = start + unit * (leads[0] / np.maximum(leads[0] + leads[1], 1e-300))[:, None]
        cells = start[:, None] + np.insert([[0, 0], [1, 0], [1, 1], [0, 1]], j, 1, axis=1)
        for corner in range(4):
            sums[*cells[:, corner].T] += np.column_stack([tie, np.ones(len(tie))])
        cells = np.where(
            ((winner[ends[0]] < winner[ends[1]]) == (j == 1))[:, None, None], cells, cells[:, ::-1]
        )
        faces.append(cells[((cells > 0) & (cells < n)).all(axis=(1, 2))])
    totals: Array = sums[*np.moveaxis(np.concatenate(faces), 2, 0)]
    return totals[..., :3] / totals[..., 3:]
