"""What a set of decisions says about a rule, and how surely."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from patrec.arrays import Labels, Matrix, Vector
from patrec.errors import PatrecError

REJECTED, UNTESTED = -1, -2
_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations
_MOST_SUMS = 250_000


def wilson_interval(count: int, trials: int) -> tuple[float, float]:
    """The probabilities p for which count/trials is within 1.96 sqrt(p (1 - p) / trials) of p.

    >>> [round(end, 3) for end in wilson_interval(0, 20)]
    [0.0, 0.161]
    """
    centre = count + _Z**2 / 2
    reach = _Z * math.sqrt(count * (trials - count) / max(trials, 1) + _Z**2 / 4)
    low, high = ((centre + side * reach) / (trials + _Z**2) for side in (-1, 1))
    return low if count else 0.0, high if count < trials else 1.0


class ClassScore(NamedTuple):
    """A figure is None where nothing was there to measure it on."""

    name: str
    tested: int
    errors: int
    recall: float | None
    """The share of this class's rows that were assigned to it."""
    recall_interval: tuple[float, float] | None
    precision: float | None
    """The share of the rows assigned to this class that belong to it."""


@dataclass(frozen=True, eq=False)
class Score:
    """The decisions made on labelled rows."""

    classes: tuple[str, ...]
    truth: Labels
    decisions: Labels
    """For each row a place in `classes`, or REJECTED, or UNTESTED."""
    loss: Matrix
    """loss[true][chosen], with a last column for rejecting."""
    held_out: bool
    """False for training error, which is no measure of performance: it gets no interval or rank."""
    progress: float = 1.0
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        figures = ("errors", "tested", "rejected", "interval", "held_out")
        return f"Score({', '.join(f'{name}={getattr(self, name)}' for name in figures)})"

    @cached_property
    def confusion(self) -> Labels:
        """Counts by [true][chosen], with a last column for the rejected."""
        K, tested = len(self.classes), self.decisions != UNTESTED
        cells = self.truth[tested] * (K + 1) + self.decisions[tested] % (K + 1)
        return np.bincount(cells, minlength=K * (K + 1)).reshape(K, K + 1)

    @property
    def tested(self) -> int:
        return int(self.confusion.sum())

    @property
    def rejected(self) -> int:
        return int(self.confusion[:, -1].sum())

    @property
    def errors(self) -> int:
        """Rows given a wrong class. A rejected row is neither right nor wrong."""
        return self.tested - self.rejected - int(self.confusion.trace())

    @property
    def error(self) -> float:
        return self.errors / self.tested

    @property
    def interval(self) -> tuple[float, float] | None:
        """The 95% confidence interval of the error."""
        return wilson_interval(self.errors, self.tested) if self.held_out else None

    @cached_property
    def losses(self) -> Vector:
        """What each tested row cost."""
        tested = self.decisions != UNTESTED
        losses: Vector = self.loss[self.truth[tested], self.decisions[tested]]
        return losses

    @property
    def risk(self) -> float:
        """The mean loss. Under the 0-1 loss, and with no rejecting, it is the error."""
        return float((self.confusion * self.loss).sum() / self.tested)

    @property
    def baseline(self) -> float:
        """The error of always choosing the commonest class: the figure to beat."""
        return 1 - int(self.confusion.sum(axis=1).max()) / self.tested

    @property
    def per_class(self) -> list[ClassScore]:
        figures = []
        for k, name in enumerate(self.classes):
            row, chosen = self.confusion[k].tolist(), int(self.confusion[:, k].sum())
            right, tested = row[k], sum(row)
            interval = wilson_interval(right, tested) if tested and self.held_out else None
            recall, precision = (right / n if n else None for n in (tested, chosen))
            errors = tested - right - row[-1]
            figures.append(ClassScore(name, tested, errors, recall, interval, precision))
        return figures


class Standing(NamedTuple):
    name: str
    score: Score
    rank: int
    p_value: float
    """How often chance alone would leave an equally good rule this far from the best."""

    @property
    def clearly_worse(self) -> bool:
        return self.p_value < 0.05


def compare(scores: Sequence[tuple[str, Score]]) -> list[Standing]:
    """Rank rules that were tested on the same rows, least risk first. Equals share a rank."""
    if not all(score.held_out for _, score in scores):
        raise PatrecError("Training error cannot rank rules. Test them on rows they have not seen.")
    ordered = sorted(scores, key=lambda entry: entry[1].risk)
    risks = [score.risk for _, score in ordered]
    # The best is known only afterwards, so any pair might have been the one compared (Bonferroni).
    pairs = max(math.comb(len(ordered), 2), 1)
    p_values = [min(1.0, pairs * paired_test(score, ordered[0][1])) for _, score in ordered]
    return [
        Standing(name, score, risks.index(score.risk) + 1, p)
        for (name, score), p in zip(ordered, p_values, strict=True)
    ]


def paired_test(first: Score, second: Score) -> float:
    """The two-sided p-value of the difference in loss, row by row.

    If two rules are equally good, each row's difference is as likely to have either sign. Those
    of one size then have a binomial sum, and under the 0-1 loss this is McNemar's exact test.
    """
    same_rows = np.array_equal(first.decisions == UNTESTED, second.decisions == UNTESTED)
    if not (same_rows and np.array_equal(first.truth, second.truth)):
        raise PatrecError("Rules can be compared only if they were tested on the same rows.")
    gaps = first.losses - second.losses
    sizes, counts = np.unique(np.abs(gaps[gaps != 0]), return_counts=True)
    if math.prod((counts + 1).tolist()) > _MOST_SUMS:  # so many that their sum is near normal
        return math.erfc(abs(gaps.sum()) / math.sqrt(2 * (gaps**2).sum()))
    sums, chances = np.zeros(1), np.ones(1)
    for size, n in zip(sizes, counts, strict=True):
        sums = np.add.outer(sums, size * np.arange(-n, n + 1, 2)).ravel()
        chances = np.outer(chances, _coin_tosses(int(n))).ravel()
    as_far = np.abs(sums) >= abs(gaps.sum()) - 1e-9 * sizes.sum()
    return float(chances[as_far].sum() / chances.sum())


def _coin_tosses(n: int) -> Vector:
    """The chances of 0, 1, ..., n heads: C(n, k) / 2^n."""
    k = np.arange(1, n + 1)
    chances: Vector = np.exp(np.cumsum(np.append(-n * math.log(2), np.log((n + 1 - k) / k))))
    return chances
