"""One feature as an axis: its range, curves over it, the rug under it, and the truth's handles."""

import math
from dataclasses import dataclass, replace

import numpy as np

from patrec.arrays import Vector
from patrec.distributions import Exponential
from patrec.lab.data.samples import Data
from patrec.lab.drawing import cloud
from patrec.lab.drawing.choosing import chosen_features, feature_setting
from patrec.lab.drawing.ellipses import exponentials, gaussians, is_crowded
from patrec.lab.drawing.plane import WINDOW, extent
from patrec.lab.results.results import Results
from patrec.lab.scenario.codec import put
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene import palette
from patrec.lab.scene.marks import Axis, Handle, Path
from patrec.numerals import rounded
from patrec.theory.components import components

FEATURE = feature_setting("density_feature", "Feature", 1)
NODES = 500
RUG = 0.05
"""The height of a class's row in the rug, as a share of the highest curve."""


@dataclass(frozen=True, eq=False)
class FeatureAxis:
    feature: int
    data: Data
    """With this feature alone."""
    axis: Axis

    @classmethod
    def of(cls, results: Results) -> "FeatureAxis":
        """Fitted to the classes; or as a drag has pinned it, for as long as it holds the means."""
        (j,) = chosen_features(results, [FEATURE])
        data, pinned = results.data.restricted([j]), WINDOW.of(results.scenario)
        (low,), (high,) = extent(data)
        low, high = low - (high - low) / 25, high + (high - low) / 25
        if len(pinned) == 2 and data.problem:
            slack = (pinned[1] - pinned[0]) / 100
            if all(pinned[0] - slack < mean < pinned[1] + slack for (mean,) in data.means):
                low, high = pinned
        return cls(j, data, Axis(data.features[0], float(low), float(high)))

    def nodes(self) -> Vector:
        """Where to work out curves: evenly, and closely on each peak, however narrow."""
        low, high, problem = self.axis.low, self.axis.high, self.data.problem
        nodes = [np.linspace(low, high, NODES)]
        for distribution in problem.distributions if problem else ():
            for _, part in components(distribution):
                deviation = math.sqrt(part.cov[0, 0])
                if isinstance(part, Exponential):
                    nodes.append(np.array([-1e-9 * deviation, 0]))
                if deviation < (high - low) / 50:
                    nodes.append(part.mean[0] + deviation * np.linspace(-6, 6, 97))
        return np.sort(np.clip(np.concatenate(nodes), low, high))

    def rug(self, top: float) -> tuple[list[Path], float]:
        """A tick under the axis for each training point, a row to a class; and the rug's depth."""
        sample, count = self.data.training, len(self.data.groups)
        rows, step = cloud.drawn_rows(len(sample)), top * RUG * min(1, 4 / count)
        opacity = round(float(np.interp(len(rows), [50, 300, 4000], [0.9, 0.55, 0.15])), 2)
        marks = []
        for k in range(count):
            ticks = uprights(sample.X[rows, 0][sample.y[rows] == k], -k - 1.5, -k - 0.65)
            marks.append(Path(ticks * (1, step), palette.Style(palette.class_ink(k), 1, opacity)))
        return marks, step * (count + 0.8)

    def handles(self, scenario: Scenario, top: float) -> list[Handle]:
        """On each true curve: one at the mean, and one a deviation to its right."""
        if not (problem := self.data.problem):
            return []

        def handle(id: str, name: str, k: int, x: float, small: bool = False) -> Handle:
            y = min(float(problem.joint([[x]])[0, k]), top)
            return Handle(id, name, x, y, palette.class_ink(k), "knob" if small else "centre", "x")

        j, found = self.feature, []
        for key, name, k, _, spec in gaussians(scenario):
            many = is_crowded(scenario, k)
            found.append(handle(f"mean.{key}", f"Mean of {name}", k, spec.mean[j], many))
            if not many:
                x = spec.mean[j] + math.sqrt(spec.cov[j][j])
                found.append(handle(f"spread.{key}", f"Spread of {name}", k, x, small=True))
        for k, name, waits in exponentials(scenario):
            found.append(handle(f"mean.{k}", f"Mean of {name}", k, waits.scale[j]))
        return found

    def dragged(self, results: Results, id: str, to: float) -> Scenario:
        """The scenario with the probe or one of those handles moved."""
        j, span = self.feature, self.axis.high - self.axis.low
        x = rounded(to, span)
        if id == "probe":
            return replace(results.scenario, probe=put(tuple(results.probe.tolist()), (j,), x))
        scenario = WINDOW.set(results.scenario, (self.axis.low, self.axis.high))
        part, _, wanted = id.partition(".")
        for key, _, _, place, spec in gaussians(scenario):
            if key == wanted and part == "mean":
                return put(scenario, (*place, "mean", j), x)
            if key == wanted:
                variance = float(f"{max(abs(to - spec.mean[j]), span / 200) ** 2:.3g}")
                # Stretching the feature's row and column keeps its correlations.
                stretch = np.ones(len(spec.mean))
                stretch[j] = math.sqrt(variance / spec.cov[j][j])
                cov = (spec.distribution.cov * np.outer(stretch, stretch)).tolist()
                rows = tuple(tuple(float(f"{value:.12g}") for value in row) for row in cov)
                return put(scenario, (*place, "cov"), rows)
        for k, _, _ in exponentials(scenario):
            if str(k) == wanted:
                least = rounded(span / 100, span)
                place = ("source", "classes", k, "distribution", "scale", j)
                return put(scenario, place, max(x, least))
        return results.scenario


def uprights(xs: Vector, bottom: float, top: float) -> Vector:
    """A path of upright lines."""
    lines = np.full((len(xs), 3, 2), np.nan)
    lines[:, :2, 0], lines[:, :2, 1] = xs[:, None], (bottom, top)
    return lines.reshape(-1, 2)


def under(xs: Vector, ys: Vector, low: float, high: float) -> Vector:
    """The outline of the area under a curve, between two ends."""
    x = np.r_[low, xs[(low < xs) & (xs < high)], high]
    return np.column_stack([np.r_[low, x, high], np.r_[0, np.interp(x, xs, ys), 0]])
