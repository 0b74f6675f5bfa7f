"""The two features that a map shows, and the window on them."""

import math
from dataclasses import dataclass, replace

import numpy as np

from patrec.arrays import Matrix, Vector
from patrec.errors import PatrecError
from patrec.lab.data.samples import Data
from patrec.lab.drawing.choosing import chosen_features, feature_setting, menus
from patrec.lab.results.results import Results, unframed
from patrec.lab.scenario import limits
from patrec.lab.scenario.families import Numbers
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene.blocks import Control
from patrec.lab.scene.controls import button
from patrec.lab.scene.marks import Axis, Mark, Plot
from patrec.lab.scene.scene import Quality
from patrec.lab.scene.settings import Setting
from patrec.numerals import rounded
from patrec.options import Option
from patrec.theory.components import components

_FAR = 100 * limits.LARGEST_NUMBER
ACROSS = feature_setting("across", "Across", 1)
UP = feature_setting("up", "Up", 2)
WINDOW = Setting[Numbers](Option("window", "Window", "vector", low=-_FAR, high=_FAR), ())
"""The ends of each axis: four numbers for a plane, or two for a line."""

_ANY_ASPECT = (0.55, 2.4)


def extent(data: Data) -> tuple[Vector, Vector]:
    """For each feature, a range that holds nearly all of every class."""
    return data.memo("extent", lambda: _extent(data))


def _extent(data: Data) -> tuple[Vector, Vector]:
    X = data.training.X
    if data.problem is None:
        low, high = X.min(axis=0), X.max(axis=0)
    else:
        classes = data.problem.distributions
        reach = np.sqrt([p.cov.diagonal() for p in classes]) * 2.9
        low, high = (data.means - reach).min(axis=0), (data.means + reach).max(axis=0)
        # Every mean has a handle, even if it is too rare to have any points.
        centres = [part.mean for p in classes for _, part in components(p)]
        if len(X) > 20 and not data.painted:
            # A mixture or a skewed class reaches less far than its variance says.
            seen, slack = np.vstack([X, centres]), (high - low) / 12
            low, high = np.maximum(low, seen.min(0) - slack), np.minimum(high, seen.max(0) + slack)
        # A painted point was put there on purpose, however far out it is.
        kept = np.vstack([low, high, centres, X if data.painted else X[:0]])
        low, high = kept.min(axis=0), kept.max(axis=0)
    margin = np.maximum((high - low) * 0.04, np.abs(high) * 1e-9)
    margin[high <= low] += 0.5
    return low - margin, high + margin


@dataclass(frozen=True, eq=False)
class Plane:
    features: tuple[int, int]
    x: Axis
    y: Axis
    equal: bool
    """Whether both axes have one scale. A table's columns may be in quite different units."""

    @classmethod
    def of(cls, results: Results) -> "Plane":
        i, j = chosen_features(results, (ACROSS, UP))
        return cls.through(results.data, i, j, WINDOW.of(results.scenario))

    @classmethod
    def through(cls, data: Data, i: int, j: int, window: Numbers = ()) -> "Plane":
        """The plane of features i and j. With no window, one is fitted to the data."""
        left, right, bottom, top = window if _usable(window) else _fitted(data, i, j)
        x, y = Axis(data.features[i], left, right), Axis(data.features[j], bottom, top)
        return cls((i, j), x, y, equal=bool(data.problem) or _is_squarish(_fitted(data, i, j)))

    @property
    def window(self) -> Numbers:
        return self.x.low, self.x.high, self.y.low, self.y.high

    def squared(self) -> "Plane":
        """With the shorter axis as long as the other, if they have one scale."""
        span = max(self.x.high - self.x.low, self.y.high - self.y.low)
        return replace(self, x=self.x.widened(span), y=self.y.widened(span)) if self.equal else self

    def plot(self, marks: tuple[Mark, ...], summary: str, title: str = "") -> Plot:
        """A plot of this window that fills its area, and can be panned and zoomed."""
        return Plot(
            self.x, self.y, marks, summary, title, "fill" if self.equal else "free", "window"
        )

    def visible(self, quality: Quality) -> Numbers:
        """A window that holds all that a filling plot will show, and a little more."""
        narrow, wide = (quality.aspect, quality.aspect) if quality.aspect else _ANY_ASPECT
        width, height = self.x.high - self.x.low, self.y.high - self.y.low
        if self.equal:
            width, height = max(width, height * wide * 1.1), max(height, width / narrow * 1.1)
        x, y = (self.x.low + self.x.high) / 2, (self.y.low + self.y.high) / 2
        return x - 0.52 * width, x + 0.52 * width, y - 0.52 * height, y + 0.52 * height

    def project(self, X: Matrix) -> Matrix:
        return X[..., list(self.features)]

    def snap(self, numbers: Numbers) -> tuple[float, float]:
        """A dragged point, in no more digits than the hand can mean."""
        x, y = numbers
        return rounded(x, self.x.high - self.x.low), rounded(y, self.y.high - self.y.low)

    def placed(self, vector: Vector | Numbers, numbers: Numbers) -> Numbers:
        """`vector` with its two features in this plane moved to a dragged point."""
        moved = dict(zip(self.features, self.snap(numbers), strict=True))
        return tuple(moved.get(j, float(value)) for j, value in enumerate(vector))

    def pinned(self, scenario: Scenario) -> Scenario:
        """The scenario with this window fixed, so that the axes hold still under a drag."""
        return framed(scenario, self.window)


def framed(scenario: Scenario, window: Numbers) -> Scenario:
    """The scenario with another window; an empty one is fitted to the data."""
    if window and not _usable(window):
        raise PatrecError("That is as far as the map can be zoomed.")
    digits = [5 - math.floor(math.log10(window[k + 1] - window[k])) for k in (0, 2) if window]
    return WINDOW.set(scenario, tuple(round(v, digits[k // 2]) for k, v in enumerate(window)))


def _fitted(data: Data, i: int, j: int) -> Numbers:
    low, high = extent(data)
    return float(low[i]), float(high[i]), float(low[j]), float(high[j])


def _is_squarish(window: Numbers) -> bool:
    left, right, bottom, top = window
    return 1 / 4 < (right - left) / (top - bottom) < 4


def _usable(window: Numbers) -> bool:
    pairs = (window[:2], window[2:]) if len(window) == 4 else [(0, 0)]
    return all(max(abs(high) * 1e-11, 1e-100) < high - low < _FAR for low, high in pairs)


def feature_menus(results: Results) -> tuple[Control, ...]:
    """Which features run across and up, where there is a choice."""
    return menus(results, (ACROSS, UP))


def fit_button(scenario: Scenario) -> Control:
    """For a view without the map's own zoom buttons."""
    fit = button("window.fit", "Fit the axes to the classes", unframed, "Fit")
    return replace(fit, disabled=not WINDOW.of(scenario))
