"""A sample as markers."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from patrec.arrays import Labels, Matrix
from patrec.lab.data.samples import Data
from patrec.lab.scene import palette
from patrec.lab.scene.marks import Points
from patrec.streams import Stream

MOST_DRAWN = 4000


def drawn_rows(count: int, most: int = MOST_DRAWN) -> Labels:
    """The rows to draw: all, or a fixed random choice where more would only hide each other."""
    if count <= most:
        return np.arange(count, dtype=np.intp)
    stride = count / most  # One row from each run: a sorted table keeps its proportions.
    jitter = Stream(0, "drawn").uniform(most)[:, 0]
    return ((np.arange(most) + jitter) * stride).astype(np.intp)


def subsample_note(count: int, most: int = MOST_DRAWN) -> str:
    if count <= most:
        return ""
    return f"{most:,} of the {count:,} points are drawn; all are used in the computations."


def markers(xy: Matrix, y: Labels, names: tuple[str, ...]) -> list[Points]:
    """The points of each class, smaller and fainter the more there are."""
    size = float(np.interp(len(y), [30, 300, 1500, MOST_DRAWN], [4.2, 3.2, 2.4, 1.8]))
    fill = float(np.interp(len(y), [300, MOST_DRAWN], [0.75, 0.5]))
    return [
        Points(xy[y == k], palette.class_points(k, round(size, 1), round(fill, 2)), name)
        for k, name in enumerate(names)
    ]


def training_markers(
    data: Data, features: Sequence[int] = (0, 1), most: int = MOST_DRAWN
) -> list[Points]:
    """The training points, in two of its features."""
    rows = drawn_rows(len(data.training), most)
    return markers(data.training.X[rows][:, features], data.training.y[rows], data.groups)


def shrunk(points: Points, factor: float) -> Points:
    """Smaller markers for a smaller plot."""
    return replace(points, style=replace(points.style, size=max(points.style.size * factor, 1.1)))


def rings(xy: Matrix, around: Points, label: str) -> Points:
    """Circles that single out some of the markers."""
    size = around.style.size * 1.45 + 1.6
    return Points(xy, palette.Style("ink", width=1, opacity=0.6, shape="circle", size=size), label)
