"""A box in three dimensions, seen from far away: its projection, its walls and its axes."""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from patrec.arrays import Array, Matrix, Vector
from patrec.lab.drawing.regions import joined
from patrec.lab.scenario.families import Numbers
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene.marks import Axis, Mark, Path, Plot, Text
from patrec.lab.scene.palette import Style
from patrec.lab.scene.settings import Setting
from patrec.numerals import round_ticks
from patrec.options import Option

AZIMUTH = Setting(
    Option("azimuth", "Turn°", "number", "Degrees around the upright axis.", -180, 180), -55.0
)
ELEVATION = Setting(
    Option("elevation", "Tilt°", "number", "Degrees above the floor.", -90, 90), 20.0
)
DEGREES_PER_HEIGHT = 180
CORNERS = np.array(list(itertools.product((0.0, 1.0), repeat=3)))
_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]])


def turned(scenario: Scenario, numbers: Numbers) -> Scenario:
    """The scenario after a drag to the right and up: the near side follows the hand."""
    right, up = (DEGREES_PER_HEIGHT * number for number in numbers)
    azimuth = (AZIMUTH.of(scenario) - right + 180) % 360 - 180
    elevation = min(max(ELEVATION.of(scenario) - up, -90), 90)
    return ELEVATION.set(AZIMUTH.set(scenario, round(azimuth, 1)), round(elevation, 1))


@dataclass(frozen=True, eq=False)
class Camera:
    """The projection is parallel, so a plane seen edge-on is a line and an ellipsoid an ellipse."""

    low: Vector
    high: Vector
    equal: bool
    """Whether all axes have one scale. If not, the box is drawn as a cube."""
    azimuth: float
    elevation: float

    @cached_property
    def unit(self) -> Vector:
        """For each feature, how much of it makes 1 on the screen, where the box's diagonal is 2."""
        sides = self.high - self.low
        return np.full(3, math.hypot(*sides) / 2) if self.equal else sides * math.sqrt(3) / 2

    @cached_property
    def frame(self) -> Matrix:
        """Rightwards, upwards and towards the eye, as rows."""
        a, e = math.radians(self.azimuth), math.radians(self.elevation)
        right = np.array([-math.sin(a), math.cos(a), 0])
        eye = np.array([math.cos(a) * math.cos(e), math.sin(a) * math.cos(e), math.sin(e)])
        return np.array([right, np.cross(eye, right), eye])

    @cached_property
    def matrix(self) -> Matrix:
        return self.frame / self.unit

    def seen(self, X: Array) -> Array:
        """Points as (right, up, nearness)."""
        seen: Array = (X - (self.low + self.high) / 2) @ self.matrix.T
        return seen

    def flat(self, X: Array) -> Array:
        return self.seen(X)[..., :2]

    def moved(self, point: Vector, to: Numbers) -> Vector:
        """The point that is seen at `to`, and is as near as `point`."""
        shifted: Vector = point + (to - self.flat(point)) @ self.frame[:2] * self.unit
        return shifted

    def inside(self, shares: Array) -> Array:
        """Points of the box, from how far along each side they are."""
        return self.low + shares * (self.high - self.low)

    def plot(self, marks: list[Mark], summary: str, title: str = "") -> Plot:
        """A plot with room for the box and its labels, at one scale however it is turned."""
        x, y, z = (self.high - self.low) / self.unit / 2
        wide, tilt = math.hypot(x, y), math.radians(max(abs(self.elevation), 30))
        tall = z * math.cos(tilt) + wide * math.sin(tilt)
        across, up = (
            Axis("", -wide - 0.17, wide + 0.1, "none"),
            Axis("", -tall - 0.15, tall + 0.03, "none"),
        )
        return Plot(across, up, tuple(marks), summary, title, "fill", "turn")

    def room(self, names: tuple[str, ...]) -> list[Mark]:
        """The three far walls, ruled at round numbers, and a labelled edge for each feature."""
        far = (self.frame[2] < 0).astype(float)
        sides = self.high - self.low
        counts = np.maximum(5 * sides / self.unit, 3.5)
        ticks = [round_ticks(*each) for each in zip(self.low, self.high, counts, strict=True)]
        walls, rules = [], []
        for j in range(3):
            walls.append(self.flat(self.inside(np.insert(_SQUARE, j, far[j], axis=1))))
            bent = np.tile(np.delete(far, j), (3, 1))  # A rule runs along two walls.
            bent[0, 0], bent[2, 1] = 1 - bent[0, 0], 1 - bent[2, 1]
            shares = [(value - self.low[j]) / sides[j] for value, _ in ticks[j]]
            rules += [np.insert(bent, j, share, axis=1) for share in shares]
        marks: list[Mark] = [
            *(Path(wall, Style("muted", 0, fill=0.025 + 0.02 * j)) for j, wall in enumerate(walls)),
            Path(self.flat(self.inside(joined(rules))), Style("muted", 0.7, 0.2)),
            Path(joined(walls), Style("muted", 0.8, 0.45)),
        ]
        for j in range(3):
            marks += self._scale(j, far, ticks[j], names[j])
        return marks

    def _scale(
        self, j: int, far: Vector, ticks: tuple[tuple[float, str], ...], name: str
    ) -> list[Text]:
        """Numbers beside an outer edge: the lowest along the floor, or the leftmost upright."""
        along = self.matrix[:2, j] * (self.high - self.low)[j]
        if (length := math.hypot(*along)) < 0.12:  # It points at the eye.
            return []
        a, b = np.delete(far, j)
        edges = self.inside(np.insert([[a, 1 - b], [1 - a, b]], j, 0.5, axis=1))
        middle = edges[self.flat(edges)[:, int(j < 2)].argmin()]
        x, y = self.flat(middle).tolist()
        out = np.array([along[1], -along[0]]) / length
        out *= 1 if out @ (x, y) > 0 else -1
        texts = []
        zero = next((k for k, (value, _) in enumerate(ticks) if value == 0), 0)
        for value, text in ticks if length > 0.13 * len(ticks) else ticks[zero % 2 :: 2]:
            share = (value - middle[j]) / (self.high - self.low)[j]
            offset = out[0] * (8 + 3 * len(text)), out[1] * 11
            if abs(share) < 0.45:  # At a corner it would meet the next edge's numbers.
                at = (x, y) + share * along
                texts.append(Text(at[0], at[1], text, "muted", offset=offset))
        if j == 2:  # Beside the upright edge there is no room for a name.
            x, y = (x, y) + along / 2
            return [*texts, Text(x, y, name, align="left", offset=(-18, 14))]
        reach = 24 + 6 * max(len(text) for _, text in ticks) + 3 * len(name)
        return [*texts, Text(x, y, name, offset=(out[0] * reach * 0.85, out[1] * 28))]
