"""The central limit theorem: add up a few random numbers, and see what shape the sums take."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from patrec.arrays import Matrix, Vector
from patrec.lab.drawing.summaries import skyline
from patrec.lab.results.results import Results
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene import palette
from patrec.lab.scene.blocks import Block, Note
from patrec.lab.scene.marks import Axis, Path, Plot
from patrec.lab.scene.scene import Picture, Quality
from patrec.lab.scene.settings import Setting
from patrec.lab.views.base import View
from patrec.numerals import percent, plural
from patrec.options import Option
from patrec.streams import Stream
from patrec.theory import normal

COUNT = 6_000
_EDGES = np.linspace(-4.5, 4.5, 46)
_SOURCES: dict[str, Callable[[Matrix], Matrix]] = {
    "flat": lambda u: (u - 0.5) * math.sqrt(12),
    "two humps": lambda u: np.cos(np.pi * u) * math.sqrt(2),
    "lopsided": lambda u: -np.log(u) - 1,
    "Cauchy": lambda u: np.tan(np.pi * (u - 0.5)),
}
"""From uniform numbers to terms of mean 0 and variance 1. The Cauchy has neither to speak of."""
_GAP = "The gap is the most by which the share of sums below a value differs from the Gaussian's."

SOURCE = Setting(Option("sum_of", "Each term", "choice", choices=tuple(_SOURCES)), "flat")
TERMS = Setting(Option("sum_terms", "Terms in a sum", "integer", low=1, high=60, span=(1, 60)), 1)


class Sums(View):
    name = "sums"
    title = "Sums"
    position = 90
    settings = (SOURCE, TERMS)

    def suits(self, results: Results) -> bool:
        """It says nothing of the scenario's classes, so it has a tab only while it is open."""
        return results.scenario.view == self.name

    def toolbar(self, results: Results) -> tuple[Block, ...]:
        return SOURCE.control(results.scenario), TERMS.control(results.scenario)

    def draw(self, results: Results, quality: Quality) -> Iterator[Picture]:
        terms, sums = TERMS.of(results.scenario), standardised(results.scenario)
        heights = np.histogram(sums, _EDGES)[0] / (COUNT * (_EDGES[1] - _EDGES[0]))
        bars = skyline(_EDGES, heights)
        z = np.linspace(_EDGES[0], _EDGES[-1], 181)
        bell = np.column_stack([z, np.exp(-(z**2) / 2) / math.sqrt(2 * math.pi)])
        what = f"{COUNT:,} sums of {plural(terms, 'term')}"
        marks = (
            Path(bars, palette.Style(palette.class_ink(0), width=1.2, fill=0.25), what),
            Path(bell, palette.BAYES_STYLE, "standard Gaussian"),
        )
        title = f"Gap from the Gaussian: {percent(gap(sums))}"
        x = Axis("sum ÷ √terms", float(_EDGES[0]), float(_EDGES[-1]))
        y = Axis("density", 0, max(0.5, 1.05 * float(heights.max())))
        plot = Plot(x, y, marks, f"Histogram of {what}, under a Gaussian curve. {title}.", title)
        yield Picture((plot,), (Note(_GAP),), hint="Add more terms, and watch the shape.")


def standardised(scenario: Scenario) -> Vector:
    """Sums of independent terms, divided by √terms so that the variance stays as it was."""
    terms = TERMS.of(scenario)
    uniform = Stream(scenario.seed, "sums").uniform(COUNT, terms)
    return np.asarray(_SOURCES[SOURCE.of(scenario)](uniform).sum(axis=1) / math.sqrt(terms))


def gap(sums: Vector) -> float:
    """Kolmogorov's distance from the standard Gaussian: the most that the two CDFs differ."""
    below = np.arange(len(sums)) / len(sums) - normal.cdf(np.sort(sums))
    return float(max(-below.min(), below.max() + 1 / len(sums)))
