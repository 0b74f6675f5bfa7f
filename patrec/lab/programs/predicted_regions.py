"""The regions of a rule that gives no scores, only answers: any object with `predict`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from patrec.arrays import Labels, Matrix
from patrec.lab.drawing.regions import Regions
from patrec.lab.scenario.families import Numbers
from patrec.numerics.choosing import grid_points

NODES = 128
HALVINGS = 6


@dataclass(frozen=True, eq=False)
class BisectedRegions(Regions):
    """Answers on a grid give a staircase. Each of its corners lies between two nodes that
    disagree, and bisection between those moves it onto the true boundary."""

    choose: Callable[[Matrix], Labels]

    def _placed(self, steps: Matrix) -> Matrix:
        place, steps = super()._placed, steps.round(9)
        between = (steps % 1 > 0).any(axis=1)
        near, far = np.floor(steps[between]), np.ceil(steps[between])
        side = self.chosen(place(near))
        for _ in range(HALVINGS):
            middle = (near + far) / 2
            same = (self.choose(place(middle)) == side)[:, None]
            near, far = np.where(same, middle, near), np.where(same, far, middle)
        steps[between] = (near + far) / 2
        return place(steps)


def asked(choose: Callable[[Matrix], Labels], window: Numbers) -> Regions:
    """The regions of a function from points of the plane to classes."""
    left, right, bottom, top = window
    xs, ys = np.linspace(left, right, NODES), np.linspace(bottom, top, NODES)
    chosen = choose(grid_points(xs, ys)).reshape(NODES, NODES)
    outcomes = np.flatnonzero(np.bincount(chosen.ravel()))
    return BisectedRegions(xs, ys, (chosen == outcomes[:, None, None]) * 1.0, outcomes, choose)
