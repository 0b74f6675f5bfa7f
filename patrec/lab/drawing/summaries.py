"""Plots that sum up a sample's features: histograms, a scatter matrix, a scree plot and bars."""

from collections.abc import Sequence

import numpy as np

from patrec.arrays import Labels, Matrix, Vector
from patrec.errors import shortened
from patrec.lab.data.samples import Data
from patrec.lab.drawing import cloud
from patrec.lab.scene import palette
from patrec.lab.scene.marks import Axis, Mark, Path, Plot, Points, Text
from patrec.numerals import percent, significant

_LONGEST_NAME = 24
_MOST_IN_MATRIX = 6000


def axis(data: Data, j: int, named: bool = True) -> Axis:
    values = data.training.X[:, j]
    low, high = data.memo(("ends", j), lambda: (float(values.min()), float(values.max())))
    margin = max((high - low) * 0.05, abs(high) * 1e-9) if high > low else max(0.5, abs(high) / 10)
    return Axis(
        shortened(data.features[j], _LONGEST_NAME) if named else "", low - margin, high + margin
    )


def skyline(edges: Vector, heights: Vector | Labels) -> Matrix:
    """The outline of a histogram's bars."""
    return np.column_stack([edges.repeat(2), np.pad(heights.repeat(2), 1)])


def histogram(data: Data, j: int, named: bool = True) -> Plot:
    """How many rows of each class fall in each bin. Whole numbers get bins of whole width."""
    values, y, across = data.training.X[:, j], data.training.y, axis(data, j, named)
    bins, low, span = int(np.clip(1.6 * len(y) ** 0.5, 8, 40)), values.min(), np.ptp(values)
    if 0 < span < 1e6 and np.all(values == np.round(values)):
        width = np.ceil((span + 1) / bins)
        edges = low - 0.5 + width * np.arange(np.ceil((span + 1) / width) + 1)
        across = Axis(across.label, min(across.low, edges[0]), max(across.high, edges[-1]))
    else:
        edges = np.linspace(across.low, across.high, bins + 1)
    bins, classes = len(edges) - 1, len(data.groups)
    places = np.clip(np.searchsorted(edges, values, "right") - 1, 0, bins - 1)
    counts = np.bincount(y * bins + places, minlength=classes * bins).reshape(classes, bins)
    marks = tuple(
        Path(
            skyline(edges, row),
            palette.Style(palette.class_ink(k), width=1.2, fill=0.22),
            name,
        )
        for k, (name, row) in enumerate(zip(data.groups, counts, strict=True))
    )
    summary = f"Histogram of {data.features[j]} in each class."
    return Plot(across, Axis("rows", 0, 1.08 * float(counts.max())), marks, summary)


def points_per_panel(features: int) -> int:
    """So that the whole matrix has little more to paint than a map has."""
    return min(_MOST_IN_MATRIX // max(features * (features - 1), 1), cloud.MOST_DRAWN)


def scatter_matrix(data: Data, features: Sequence[int]) -> list[Plot]:
    """Row by row. Only the outer plots name their axes, and the diagonal has histograms."""
    most, shrink = points_per_panel(len(features)), min(1.0, 2.6 / len(features))

    def panel(i: int, j: int) -> Plot:
        across, up = axis(data, j, i == features[-1]), axis(data, i, j == features[0])
        if i == j:
            bars = histogram(data, j, i == features[-1])
            if len(features) == 1:
                return bars
            marks = tuple(Path(m.xy, m.style) for m in bars.marks if isinstance(m, Path))
            heights = Axis(up.label, 0, bars.y.high, ticks=((0, ""),))
            return Plot(bars.x, heights, marks, bars.summary)
        markers = tuple(cloud.shrunk(m, shrink) for m in cloud.training_markers(data, (j, i), most))
        summary = f"The points of each class: {data.features[i]} against {data.features[j]}."
        return Plot(across, up, markers, summary)

    return [panel(i, j) for i in features for j in features]


def scree(shares: Vector, kept: int, what: str) -> Plot:
    """Each component's share of `what`, and their running sum. The first `kept` stand out."""
    places, total = np.arange(1.0, len(shares) + 1), shares.cumsum()
    marks: list[Mark] = [
        Path(_bars(places[part], shares[part]), palette.Style(ink, width=0, fill=0.65), label)
        for part, ink, label in (
            (slice(kept), "class0", "kept" if kept < len(shares) else "each component"),
            (slice(kept, None), "muted", "dropped"),
        )
        if len(places[part])
    ]
    running = np.column_stack([places, total])
    marks.append(Path(running, palette.Style("ink"), "running sum"))
    if len(shares) <= 30:
        marks.append(Points(running, palette.Style("ink", width=0, fill=1, shape="circle")))
    marks += [
        Text(x, y, percent(y), offset=(-12, 13))
        for x, y in running[: 6 * (len(shares) <= 15)].tolist()
    ]
    ticks = tuple((place, f"{place:.0f}") for place in places[:: len(places) // 15 + 1].tolist())
    return Plot(
        Axis("component", 0.4, len(shares) + 0.6, ticks=ticks),
        Axis(f"share of {what}", 0, 1.08, "percent"),
        tuple(marks),
        f"Scree plot: the first of {len(shares)} components has {percent(shares[0])} of {what}.",
    )


def ranking(names: Sequence[str], merits: Vector, measure: str, floor: float) -> Plot:
    """A bar for each feature from `floor` to its merit, in the order given."""
    places = -np.arange(len(names), dtype=float)
    bars = _bars(places, merits - floor)[:, ::-1] + [floor, 0]
    values = (
        Text(merit, place, significant(merit), align="left", offset=(6, 0))
        for merit, place in zip(merits.tolist(), places.tolist(), strict=True)
    )
    ticks = tuple(
        zip(places.tolist(), (shortened(name, _LONGEST_NAME) for name in names), strict=True)
    )
    return Plot(
        Axis(measure, floor, floor + 1.15 * (float(merits.max()) - floor or 1)),
        Axis("", min(places[-1], -4) - 0.6, 0.6, ticks=ticks),
        (Path(bars, palette.Style("class0", width=0, fill=0.65)), *values),
        f"Features by {measure}, best first: {', '.join(names)}.",
    )


def _bars(places: Vector, heights: Vector) -> Matrix:
    x = places[:, None] + [-0.36, -0.36, 0.36, 0.36, np.nan]
    return np.column_stack([x.ravel(), (heights[:, None] * [0, 1, 1, 0, np.nan]).ravel()])
