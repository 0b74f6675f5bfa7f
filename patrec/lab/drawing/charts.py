"""The parts of a line chart."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Matrix, Vector
from patrec.lab.drawing.regions import joined
from patrec.lab.scene.marks import Axis, Path, Points
from patrec.lab.scene.palette import Style

GUIDE = Style("muted", width=1, opacity=0.7, dash=(2, 3))


def line(xs: ArrayLike, ys: ArrayLike, style: Style, label: str = "") -> Path:
    return Path(np.column_stack([xs, ys]).astype(float), style, label)


def upright(x: float, axis: Axis, style: Style = GUIDE) -> Path:
    """A vertical line over the whole height of `axis`."""
    return line([x, x], [axis.low, axis.high], style)


def dots(xs: ArrayLike, ys: ArrayLike, ink: str, size: float = 4) -> Points:
    xy = np.column_stack([xs, ys]).astype(float)
    style = Style(ink, width=0, fill=1, shape="circle", size=size)
    return Points(xy[np.isfinite(xy).all(axis=1)], style)


def ribbon(xs: Vector, low: Vector, high: Vector, style: Style) -> Path:
    """The area between two curves, broken where they are NaN."""
    known = np.flatnonzero(np.isfinite(low))
    rings: list[Matrix] = [
        np.column_stack([np.append(xs[run], xs[run[::-1]]), np.append(low[run], high[run[::-1]])])
        for run in np.split(known, np.flatnonzero(np.diff(known) > 1) + 1)
    ]
    return Path(joined(rings), style)


def error_axis(label: str, errors: Iterable[ArrayLike]) -> Axis:
    """From zero to a round number above the errors, so that it seldom moves while they settle."""
    highest = max((float(np.nanmax(np.append(each, 0))) for each in errors), default=0) or 0.45
    tops = (top for top in (0.01, 0.02, 0.05, 0.1, 0.15, *np.arange(2, 11) / 10) if top > highest)
    top = float(next(tops, 1))
    return Axis(label, -top / 100, top, "percent")


def risk_axis(risks: Iterable[ArrayLike]) -> Axis:
    """From zero, or from the least risk if that is negative, to a little above the greatest."""
    values = np.concatenate([np.append(each, 0) for each in risks])
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    span = (high - low) or 1
    return Axis("Risk", low - span / 100, low + 1.1 * span)


def counting_axis(label: str, low: float, high: float, logarithmic: bool = False) -> Axis:
    """An axis whose ticks are whole numbers."""
    high = max(high, low + 1)
    nice = [digit * 10**power for power in range(8) for digit in (1, 2, 5)]
    if logarithmic:
        axis, ticks = Axis(label, low / 1.08, high * 1.08, "log"), nice
    else:
        margin, step = (high - low) / 50, next(n for n in nice if high - low <= 7 * n)
        axis = Axis(label, low - margin, high + margin)
        ticks = list(range(0, math.floor(high) + 1, step))
    return replace(axis, ticks=tuple((n, f"{n:,}") for n in ticks if low <= n <= high))
