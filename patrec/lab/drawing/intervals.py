"""A rule on one feature: the thresholds at which its decision changes."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from patrec.arrays import Labels, Vector
from patrec.lab.results.trained import Trained
from patrec.work import piecemeal

SCANNED, HALVINGS, AT_ONCE = 600, 16, 4


@dataclass(frozen=True, eq=False)
class Intervals:
    """From edges[k] to edges[k + 1] the rule chooses choices[k]."""

    edges: Vector
    choices: Labels

    @property
    def thresholds(self) -> Vector:
        return self.edges[1:-1]

    def __iter__(self) -> Iterator[tuple[float, float, int]]:
        edges = self.edges.tolist()
        return zip(edges, edges[1:], self.choices.tolist(), strict=False)


def scanned(rule: Trained, low: float, high: float) -> Iterator[Intervals | None]:
    """The intervals between two ends: found on a grid, and then made precise by bisection."""
    xs = np.linspace(low, high, SCANNED)
    chosen = yield from piecemeal(rule.choose, xs[:, None], rule.batch)
    changes = np.flatnonzero(np.diff(chosen))
    left, width, choices = xs[changes], xs[1] - xs[0], chosen[np.r_[changes, -1]]
    for _ in range(HALVINGS // AT_ONCE if len(changes) else 0):
        width /= 2**AT_ONCE
        trials = left[:, None] + width * np.arange(1, 2**AT_ONCE)
        there = yield from piecemeal(rule.choose, trials.reshape(-1, 1), rule.batch)
        same = there.reshape(trials.shape) == choices[:-1, None]
        left = left + width * same.cumprod(axis=1).sum(axis=1)
    yield Intervals(np.r_[low, left + width / 2, high], choices)
