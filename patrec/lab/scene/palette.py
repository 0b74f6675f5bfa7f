"""Colours, marker shapes and dashes: one set, for the page and for matplotlib.

A mark names an ink and the renderer looks up its light or dark colour. Colour is never the only
cue: a class also keeps its marker shape, and a rule its dash pattern.
"""

import math
from dataclasses import dataclass

_CLASS_COLOURS = (  # After Okabe and Ito's palette for colour-blind readers.
    ("#0072b2", "#5cb3ec"),
    ("#dd6b0b", "#f5a04a"),
    ("#00936b", "#3ecfa2"),
    ("#c4639b", "#e79cc7"),
    ("#a88a00", "#e6d24f"),
    ("#7757c9", "#ae98f2"),
    ("#2fa5c4", "#8fe3f2"),
    ("#80634a", "#c2a68c"),
)
_RULE_COLOURS = (
    ("#a3124a", "#ff7fa9"),
    ("#4b2ea8", "#c3b2ff"),
    ("#0b6155", "#7fe0c8"),
    ("#7d4a00", "#f0cf85"),
    ("#17407e", "#9cc4ff"),
    ("#55611a", "#c8dc74"),
)
_RULE_DASHES = ((), (5, 1.5, 0.6, 1.5), (0.6, 1.6), (8, 2), (4, 1.5, 0.6, 1.5, 0.6, 1.5), (2, 1.5))

INKS: dict[str, tuple[str, str]] = {
    "paper": ("#ffffff", "#15181d"),
    "ink": ("#1c2127", "#e8eaee"),
    "muted": ("#626b77", "#9aa3b0"),
    "faint": ("#e4e7eb", "#2b3039"),
    **{f"class{k}": colours for k, colours in enumerate(_CLASS_COLOURS)},
    **{f"rule{k}": colours for k, colours in enumerate(_RULE_COLOURS)},
}


def _polygon(radii: tuple[float, ...], corners: int, start: float = 90) -> list[list[float]]:
    angles = [math.radians(start + 360 * k / corners) for k in range(corners)]
    return [
        [round(radii[k % len(radii)] * f(angle), 3) for f in (math.cos, math.sin)]
        for k, angle in enumerate(angles)
    ]


SHAPES: dict[str, list[list[float]]] = {  # Outlines of about the unit circle's area, y upwards.
    "circle": _polygon((1,), 16),
    "triangle": _polygon((1.4,), 3),
    "square": _polygon((1.22,), 4, 45),
    "diamond": _polygon((1.35, 1.05), 4),
    "wedge": _polygon((1.4,), 3, 270),
    "star": _polygon((1.5, 0.68), 10),
    "plus": _polygon((1.3, 1.3, 0.6), 12, 75),
    "cross": _polygon((1.3, 1.3, 0.6), 12, 30),
}


@dataclass(frozen=True)
class Style:
    """How a mark looks. Sizes are in CSS pixels, and dashes in line widths."""

    ink: str = "ink"
    width: float = 1.5
    """Of the line or outline; 0 draws none."""
    opacity: float = 1.0
    """Of the line or outline."""
    fill: float = 0.0
    """The opacity of the inside."""
    dash: tuple[float, ...] = ()
    shape: str = ""
    """The marker of points: a key of SHAPES."""
    size: float = 3.0
    """The marker's radius."""


BAYES_STYLE = Style("ink", width=1.6, dash=(4, 3))


def class_ink(k: int) -> str:
    return f"class{k % len(_CLASS_COLOURS)}"


def class_points(k: int, size: float = 3.0, fill: float = 0.8) -> Style:
    """The markers of class k. Past eight classes, colours come round again with other shapes."""
    shape = list(SHAPES)[(k + k // len(_CLASS_COLOURS)) % len(SHAPES)]
    return Style(class_ink(k), width=0, fill=fill, shape=shape, size=size)


def class_area(k: int, fill: float = 0.11) -> Style:
    return Style(class_ink(k), width=0, fill=fill)


def rule_line(k: int) -> Style:
    """The line of the k-th rule, in boundaries, curves and tables alike."""
    colour, dash = k % len(_RULE_COLOURS), (k + k // len(_RULE_COLOURS)) % len(_RULE_DASHES)
    return Style(f"rule{colour}", width=2, dash=_RULE_DASHES[dash])
