"""What a plot is made of. Coordinates are in the units of the plot's axes."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from patrec.arrays import Matrix
from patrec.lab.scene.palette import Style


@dataclass(frozen=True, eq=False)
class Points:
    """A marker at each row of `xy`, (n, 2). A mark with a `label` is in the legend."""

    xy: Matrix
    style: Style
    label: str = ""


@dataclass(frozen=True, eq=False)
class Path:
    """Lines through the rows of `xy`, (n, 2); a row of NaN lifts the pen.

    Where the style has a fill, a ring that winds against the one around it is a hole.
    """

    xy: Matrix
    style: Style
    label: str = ""


@dataclass(frozen=True)
class Text:
    """Plain text at a point, moved by `offset` pixels (y upwards)."""

    x: float
    y: float
    text: str
    ink: str = "ink"
    align: Literal["left", "center", "right"] = "center"
    offset: tuple[float, float] = (0, 0)


@dataclass(frozen=True)
class Handle:
    """A point to drag. Moving it sends its view the gesture `id`, with the numbers (x, y)."""

    id: str
    name: str
    x: float
    y: float
    ink: str = "ink"
    look: Literal["centre", "knob", "probe"] = "centre"
    moves: Literal["xy", "x", "y"] = "xy"


Mark: TypeAlias = Points | Path | Text | Handle


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    scale: Literal["linear", "log", "percent", "none"] = "linear"
    """Percent writes 0.25 as 25%. None draws no axis, as for a projected cloud."""
    ticks: tuple[tuple[float, str], ...] = ()
    """Positions and their texts, where round numbers will not do."""

    def widened(self, span: float) -> "Axis":
        middle = (self.low + self.high) / 2
        return replace(self, low=middle - span / 2, high=middle + span / 2)


@dataclass(frozen=True, eq=False)
class Plot:
    x: Axis
    y: Axis
    marks: tuple[Mark, ...]
    summary: str
    """What the plot shows, in words, for those who cannot see it."""
    title: str = ""
    aspect: Literal["free", "equal", "fill"] = "free"
    """Equal and fill give both axes one scale: equal shrinks the box, fill widens an axis."""
    gesture: Literal["", "window", "turn", "stroke"] = ""
    """What dragging the background sends to the view, under this id.

    A window is (x low, x high, y low, y high), or no numbers for "fit everything". A turn is
    (right, up) so far, in plot heights. A stroke is every point so far: (x, y, x, y, ...).
    """
