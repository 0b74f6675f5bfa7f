"""The perceptron: move the boundary towards the points that it gets wrong."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Labels, Matrix
from patrec.estimators.classifier import Classifier
from patrec.estimators.rules import LinearRule, Rule
from patrec.estimators.sample import Sample
from patrec.numerics.choosing import arg_max
from patrec.numerics.chunks import blocks
from patrec.numerics.moments import deviations, feature_squares
from patrec.numerics.products import matmul
from patrec.options import Option

State: TypeAlias = tuple[Matrix, int | None]
"""A row of weights for each class, and the next point that they get wrong, if there is one."""


@dataclass(frozen=True, eq=False)
class PerceptronStep:
    """The rule so far, and the rows that it gets wrong."""

    rule: LinearRule
    wrong: Labels
    point: int | None
    """The row to be corrected next; None in batch mode, and at the end."""


class Perceptron(Classifier):
    """For a wrong point, add (x, 1) to its own class's weights and take it from the winner's.

    The features are standardised first, so that the number of steps does not depend on units.
    """

    name = "perceptron"
    title = "Perceptron"
    group = "Linear discriminants"
    position = 5
    summary = "Corrects a line on the points that it gets wrong, until there are none."
    options = (
        Option(
            "mode",
            "Mode",
            "choice",
            "Correct one point at a time, or all the wrong ones at once.",
            choices=("online", "batch"),
        ),
        Option("pocket", "Pocket", "switch", "Keep the best weights seen, not the last."),
        Option("updates", "Most updates", "integer", "When to give up.", 1, 10**6, span=(1, 1000)),
    )

    mode: str = "online"
    pocket: bool = True
    updates: int = 1000

    def steps(self, X: ArrayLike, y: ArrayLike) -> Iterator[PerceptronStep]:  # type: ignore[override]
        """The start, then the state after each update."""
        training = _Training(self._sample(X, y))
        singly = self.updates if self.mode == "online" else 0
        return (
            training.step(weights, point if update < singly else None)
            for update, (weights, point) in enumerate(self._states(training))
        )

    def _fit(self, sample: Sample) -> Rule:
        training = _Training(sample)
        states, most = self._states(training), -1
        # The pocket has no say in the updates, so it can judge a long run of them all at once.
        while run := list(islice(states, 256 // len(sample.counts) + 1)):
            last, point = run[-1]
            if self.pocket and point is not None:
                right = training.count_right([weights for weights, _ in run])
                if right.max() > most:
                    most, (best, _) = int(right.max()), run[right.argmax()]
        if point is None:
            return training.rule(last)
        sample.task.notes.append(
            f"Stopped after {self.updates:,} updates with points still wrong: the classes may "
            f"not be separable. The {'best' if self.pocket else 'last'} weights are kept."
        )
        return training.rule(best if self.pocket else last)

    def _states(self, training: "_Training") -> Iterator[State]:
        states = training.online() if self.mode == "online" else training.batch()
        return islice(states, self.updates + 1)


class _Training:
    """The perceptron's steps on one sample, which is held as the columns (z, 1) of Z."""

    def __init__(self, sample: Sample) -> None:
        self.y, (self.mean, D) = sample.y, deviations(sample.X)
        self.spread = np.sqrt(feature_squares(D) / len(self.y))
        self.spread[self.spread == 0] = 1
        self.Z = np.ones((len(D) + 1, len(self.y)))
        np.divide(D, self.spread[:, None], out=self.Z[:-1])
        self.start = np.zeros((len(sample.counts), len(D) + 1))

    def rule(self, weights: Matrix) -> LinearRule:
        return LinearRule(weights[:, :-1] / self.spread, weights[:, -1], self.mean)

    def step(self, weights: Matrix, point: int | None) -> PerceptronStep:
        wrong = np.flatnonzero(self._choices(weights) != self.y)
        return PerceptronStep(self.rule(weights), wrong, point)

    def online(self) -> Iterator[State]:
        """Go round the rows, correcting each one that is wrong."""
        weights, point = self.start, -1
        while mistake := self._next_mistake(weights, point + 1):
            point, winner = mistake
            yield weights, point
            weights, z = weights.copy(), self.Z[:, point]
            weights[self.y[point]] += z
            weights[winner] -= z
        yield weights, None

    def batch(self) -> Iterator[State]:
        """Make the corrections of all the wrong rows at once."""
        weights, classes = self.start, np.arange(len(self.start))[:, None]
        while len(wrong := np.flatnonzero((chosen := self._choices(weights)) != self.y)):
            yield weights, int(wrong[0])
            signs = (self.y[wrong] == classes).astype(np.float64) - (chosen[wrong] == classes)
            weights = weights + signs @ self.Z[:, wrong].T
        yield weights, None

    def count_right(self, candidates: Sequence[Matrix]) -> Labels:
        """For each set of weights, at how many points the true class leads all its rivals."""
        W, total = np.array(candidates).swapaxes(0, 1), np.zeros(len(candidates), dtype=np.intp)
        for k, Z in enumerate(self._by_class):
            rivals = np.delete(np.arange(len(W)), k)
            gaps = (W[k] - W[rivals]).reshape(-1, len(Z))
            needed = np.where(rivals < k, math.ulp(0), 0)[:, None, None]  # the first wins a tie
            for block in blocks(Z.shape[1], len(gaps)):
                leads = matmul(gaps, Z[:, block]).reshape(len(rivals), len(total), -1)
                total += (leads >= needed).all(axis=0).sum(axis=1, dtype=np.int32)
        return total

    @cached_property
    def _by_class(self) -> list[Matrix]:
        return [self.Z.compress(self.y == k, axis=1) for k in range(len(self.start))]

    def _choices(self, weights: Matrix) -> Labels:
        return arg_max(matmul(weights, self.Z))

    def _next_mistake(self, weights: Matrix, first: int) -> tuple[int, int] | None:
        """The first wrong row from `first` on, going round, and the class that wins it."""
        n, seen = len(self.y), 0
        while seen < n:  # it is usually near, so look a little way ahead, and then ever farther
            start = (first + seen) % n
            rows = slice(start, start + seen + 16)
            chosen = self.Z[:, rows].T.dot(weights.T).argmax(axis=1)
            if len(wrong := (chosen != self.y[rows]).nonzero()[0]):
                return start + int(wrong[0]), chosen[wrong[0]]
            seen += len(chosen)
        return None
