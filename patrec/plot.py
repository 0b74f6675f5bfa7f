"""Scenes as matplotlib figures: the same marks that the page draws."""

import math
import re
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from matplotlib import colors, patheffects, rc_context, ticker
from matplotlib import path as mpath
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from numpy.typing import ArrayLike

from patrec import fonts
from patrec.errors import PatrecError
from patrec.evaluation.naming import Predictor
from patrec.lab import Lab, Scenario, Scene
from patrec.lab.composing import ON_PAPER, PAPER_ASPECT, compute_view
from patrec.lab.programs import rule_map
from patrec.lab.scene import palette
from patrec.lab.scene.blocks import Note
from patrec.lab.scene.marks import Axis, Handle, Mark, Path, Plot, Points, Text
from patrec.lab.scene.scene import Picture
from patrec.problem import Problem

_POINT = 0.75
"""A CSS pixel, in points."""
_UNWRITABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
"""What no font draws and XML cannot hold. Each becomes a space, as in the page's SVG."""


def figure(
    source: Scenario | Scene | Picture,
    *,
    lab: Lab | None = None,
    dark: bool = False,
    into: Figure | None = None,
) -> Figure:
    """A scenario's view, as the page shows it. `lab` holds the scenario's files, if it has any.

    Save the figure with its `savefig`. To show it in a window, pass `into=plt.figure()`.
    """
    if isinstance(source, Scenario):
        lab = lab or Lab()
        if doubt := lab.results(source).doubt:
            raise PatrecError(doubt)
        source = lab.finished(source, ON_PAPER)
    picture = source.picture if isinstance(source, Scene) else source
    if not picture.plots:
        notes = [block.text for block in picture.caption if isinstance(block, Note)]
        raise PatrecError(" ".join(notes) or "This view has no plot to draw.")
    families, _ = fonts.families_for(_writable("".join(_texts(picture))))
    # Nothing is drawn yet. Saving gives matplotlib's warning if a character has no font.
    with rc_context({"font.family": families}), fonts.without_glyph_warnings():
        return _sheet(picture, into or Figure(), dark)


def view(
    problem: Problem | None = None, *, dark: bool = False, into: Figure | None = None, **fields: Any
) -> Figure:
    """Any of the lab's views of a problem, or of `data`. The keywords are a scenario's fields.

    Files are given by their paths: `view(data={"files": ["fish.csv"]}, rules=[{"name": "lda"}])`.
    """
    return figure(compute_view(problem, **fields), dark=dark, into=into)


def regions(
    *rules: Predictor,
    problem: Problem | None = None,
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    dark: bool = False,
    into: Figure | None = None,
) -> Figure:
    """A map of two features: the first rule's regions and every rule's boundary, with the points
    X of classes y, and a problem's ellipses and Bayes boundary. A rule is any object with
    `predict`."""
    return figure(rule_map.picture(rules, problem, X, y, ON_PAPER), dark=dark, into=into)


def _texts(picture: Picture) -> Iterator[str]:
    for plot in picture.plots:
        yield from (plot.title, plot.x.label, plot.y.label)
        yield from (text for _, text in (*plot.x.ticks, *plot.y.ticks))
        yield from (mark.text for mark in plot.marks if isinstance(mark, Text))
        yield from (mark.label for mark in plot.marks if isinstance(mark, Points | Path))


def _writable(text: str) -> str:
    return _UNWRITABLE.sub(" ", text)


def _sheet(picture: Picture, sheet: Figure, dark: bool) -> Figure:
    count = len(picture.plots)
    columns = picture.columns or (count if count < 4 else math.ceil(count / math.isqrt(count)))
    rows = math.ceil(count / columns)
    width = 7.2 if columns == 1 else max(9.6 / columns, 2.4)
    height = width * (1 if picture.plots[0].aspect == "equal" else 1 / PAPER_ASPECT)
    if columns == 1 < rows and picture.plots[0].aspect == "free":
        height *= 1.2 / rows
    inks = {name: pair[dark] for name, pair in palette.INKS.items()}
    sheet.set(layout_engine="constrained", facecolor=inks["paper"])
    sheet.set_size_inches(width * columns, min(height * rows, 9) + 0.5)
    for place, plot in enumerate(picture.plots, start=1):
        _draw(sheet.add_subplot(rows, columns, place), plot, inks, min(math.sqrt(width / 6), 1))
    _legend(sheet, (mark for plot in picture.plots for mark in plot.marks), inks)
    if engine := sheet.get_layout_engine():
        # With equal axes, one pass at saving leaves too little room for a title.
        engine.execute(sheet)
    return sheet


def _draw(axes: Axes, plot: Plot, inks: dict[str, str], shrink: float) -> None:
    for order, mark in enumerate(plot.marks):
        if artist := _artist(axes, mark, inks, shrink):
            artist.set_zorder(order / len(plot.marks) + isinstance(mark, Handle))
    x, y = plot.x, plot.y
    if plot.aspect == "fill":
        unit = max((x.high - x.low) / PAPER_ASPECT, y.high - y.low)
        x, y = x.widened(unit * PAPER_ASPECT), y.widened(unit)
    for line, axis in ((axes.xaxis, x), (axes.yaxis, y)):
        _scale(axes, line, axis, inks)
    axes.set(facecolor=inks["paper"], aspect="auto" if plot.aspect == "free" else "equal")
    title = textwrap.fill(_writable(plot.title), round(80 * shrink**2))
    axes.set_title(title, color=inks["ink"], fontsize=10, parse_math=False)
    axes.spines[:].set(color=inks["muted"], linewidth=0.6)
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(which="both", colors=inks["muted"], labelsize=9, width=0.6)
    if plot.x.scale == "none":
        axes.set_axis_off()


def _scale(axes: Axes, line: Any, axis: Axis, inks: dict[str, str]) -> None:
    name = line.axis_name
    axes.set(**{f"{name}scale": "log" if axis.scale == "log" else "linear"})
    line.set_label_text(_writable(axis.label), color=inks["ink"], fontsize=10, parse_math=False)
    if axis.ticks:
        places, texts = zip(*axis.ticks, strict=True)
        line.set_ticks(places, [*map(_writable, texts)], parse_math=False)
    elif axis.scale == "percent":
        line.set_major_formatter(ticker.PercentFormatter(1))
    elif axis.scale == "none":
        line.set_ticks([])
    axes.set(**{f"{name}lim": (axis.low, axis.high)})


def _artist(axes: Axes, mark: Mark, inks: dict[str, str], shrink: float) -> Artist | None:
    match mark:
        case Points():
            return axes.add_line(Line2D(*mark.xy.T, **_markers(mark.style, inks, shrink)))
        case Path():
            drawn = np.isfinite(mark.xy[:, 0] + mark.xy[:, 1])
            codes = np.where(np.r_[False, drawn[:-1]], mpath.Path.LINETO, mpath.Path.MOVETO)
            outline = mpath.Path(mark.xy[drawn], codes[drawn] if drawn.any() else None)
            return axes.add_artist(PathPatch(outline, **_paint(mark.style, inks)))
        case Text():
            halo = patheffects.withStroke(linewidth=2.5, foreground=inks["paper"])
            return axes.annotate(
                _writable(mark.text),
                (mark.x, mark.y),
                (mark.offset[0] * _POINT, mark.offset[1] * _POINT),
                textcoords="offset points",
                color=inks[mark.ink],
                ha=mark.align,
                va="center",
                fontsize=9,
                parse_math=False,
                path_effects=[halo],
                in_layout=False,
            )
        case Handle(look="centre" | "probe"):  # A knob means nothing on paper.
            marker, size = ("D", 6) if mark.look == "probe" else ("o", 9)
            dot = Line2D([mark.x], [mark.y], marker=marker, markersize=size, color=inks[mark.ink])
            dot.set(markeredgecolor=inks["paper"], markeredgewidth=1.2)
            return axes.add_line(dot)
    return None


def _paint(style: palette.Style, inks: dict[str, str]) -> dict[str, Any]:
    return {
        "facecolor": colors.to_rgba(inks[style.ink], style.fill),
        "edgecolor": colors.to_rgba(inks[style.ink], style.opacity),
        "linewidth": style.width * _POINT,
        "linestyle": (0, style.dash) if style.dash else "solid",
        "joinstyle": "round",
    }


def _markers(style: palette.Style, inks: dict[str, str], shrink: float) -> dict[str, Any]:
    corners, paint = np.array(palette.SHAPES[style.shape]), _paint(style, inks)
    return {
        "linestyle": "none",
        "marker": mpath.Path([*corners, corners[0]], closed=True),
        "markersize": 2 * style.size * np.abs(corners).max() * _POINT * shrink,
        "markerfacecolor": paint["facecolor"],
        "markeredgecolor": paint["edgecolor"],
        "markeredgewidth": paint["linewidth"],
    }


def _legend(sheet: Figure, marks: Iterable[Mark], inks: dict[str, str]) -> None:
    keys: dict[str, Artist] = {}
    for mark in marks:
        if isinstance(mark, Points) and mark.label:
            shrink = 4 / mark.style.size
            keys.setdefault(mark.label, Line2D([], [], **_markers(mark.style, inks, shrink)))
        elif isinstance(mark, Path) and mark.label:
            paint = _paint(mark.style, inks)
            line = Line2D(
                [], [], c=paint["edgecolor"], lw=paint["linewidth"], ls=paint["linestyle"]
            )
            keys.setdefault(mark.label, Patch(**paint) if mark.style.fill else line)
    if keys:
        widths = sorted((_width(label) + 7 for label in keys), reverse=True)
        columns = max(int(np.sum(np.cumsum(widths) < sheet.get_figwidth() * 11.5)), 1)
        # Labels are set afterwards: matplotlib drops one that begins with an underscore.
        legend = sheet.legend(
            keys.values(),
            ["."] * len(keys),
            loc="outside lower center",
            ncols=columns,
            frameon=False,
        )
        for text, label in zip(legend.get_texts(), keys, strict=True):
            text.set(text=_writable(label), color=inks["ink"], fontsize=9, parse_math=False)


def _width(text: str) -> int:
    """In Latin letters. A Chinese or Japanese character is as wide as two."""
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)
