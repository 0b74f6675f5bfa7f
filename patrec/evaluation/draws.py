"""One experiment, ready to repeat: draw a training sample, fit a rule, and measure its errors."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from numbers import Integral
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Labels, Matrix
from patrec.checks import as_matrix
from patrec.errors import PatrecError, quoted
from patrec.estimators.classifier import Classifier
from patrec.estimators.labels import as_labels
from patrec.evaluation.foreign import Foreign
from patrec.evaluation.splits import hold_out
from patrec.evaluation.truth import bayes_error_steps, bayes_risk_steps, error_steps
from patrec.problem import Problem, as_loss
from patrec.streams import Stream
from patrec.work import Work, pausing, piecemeal

Source: TypeAlias = Problem | tuple[ArrayLike, ArrayLike] | tuple[Matrix, Labels, Sequence[str]]
"""The truth, or a table: (X, y), or (X, y, names) where y counts the named classes from 0."""

HELD_OUT = 0.3
TOLERANCE = 0.01
"""The bound on a true error that has no closed form. A curve needs hundreds of them."""


@dataclass(frozen=True, eq=False)
class Draw:
    """A training sample, and what will judge a rule made from it: the truth, or held-out rows."""

    X: Matrix
    y: Labels
    names: Sequence[str]
    judge: Problem | tuple[Matrix, Labels]

    def first_features(self, count: int) -> "Draw":
        judge, X = self.judge, self.X[:, :count]
        if isinstance(judge, Problem):
            return replace(self, X=X, judge=_variant(judge, count))
        return replace(self, X=X, judge=(judge[0][:, :count], judge[1]))


@dataclass(frozen=True, eq=False)
class Trial:
    rule: Classifier
    training_error: float
    error: float
    """On points that the rule has not seen: the true error, or that on the held-out rows."""
    tolerance: float = 0.0
    """Of a true error."""


def draw(source: Source, size: int, repeat: int = 0, seed: int = 0) -> Draw:
    """`size` points in the classes' proportions. Within one repeat, more points extend fewer.

    From a table, each repeat first holds out another 30% of every class.
    """
    if isinstance(source, Problem):
        return Draw(*source.sample(size, seed, stream=2 + repeat), source.names, source)
    if not isinstance(source, tuple | list):
        raise PatrecError("Samples are drawn from a Problem, or from a table given as (X, y).")
    X = as_matrix(source[0])
    y = as_labels(source[1], len(X))
    if len(source) == 3:
        names = source[2]
    else:
        labels, y = np.unique(y, return_inverse=True)
        names = [str(label) for label in labels]
    order = Stream(seed, "draw", repeat).permutation(len(y))
    kept, held = (order[rows] for rows in hold_out(y[order], HELD_OUT).rows(0))
    if not isinstance(size, Integral):
        raise PatrecError(f"A sample size must be a whole number, not {quoted(size)}.")
    if not 1 <= size <= len(kept):
        raise PatrecError(
            f"With {HELD_OUT:.0%} held out, this table has 1 to {len(kept):,} rows to learn from, "
            f"not {size:,}."
        )
    # Row j of a class of n has its turn at (j + ½) / n, so any first rows keep the proportions.
    turns = np.empty(len(kept))
    for label in range(len(names)):
        mine = np.flatnonzero(y[kept] == label)
        turns[mine] = (np.arange(len(mine)) + 0.5) / len(mine)
    rows = kept[np.argsort(turns, kind="stable")[:size]]
    return Draw(X[rows], y[rows], names, (X[held], y[held]))


def rows_to_learn_from(y: ArrayLike) -> int:
    """The largest sample that `draw` can take from a table with these labels."""
    return len(hold_out(y, HELD_OUT).rows(0)[0])


def trial_steps(
    classifier: object, sample: Draw, loss: ArrayLike | None = None
) -> Iterator[Trial | None]:
    """Fit a copy of the classifier and measure it. Each item before the trial is a pause.

    Given a `loss`, the trial holds risks in place of errors.
    """
    if not isinstance(classifier, Classifier):
        classifier = Foreign(classifier, np.arange(len(sample.names)))
    fitting = copy(classifier).fitting(sample.X, sample.y, class_names=sample.names)
    rule = yield from pausing(fitting, None)
    costs = as_loss(loss, len(sample.names))

    def counted(X: Matrix, y: Labels) -> Work[float]:
        chosen = yield from piecemeal(rule.predict, X, rule.batch)
        return float(np.mean(costs[y, chosen]))

    training = yield from counted(sample.X, sample.y)
    if not isinstance(problem := sample.judge, Problem):
        yield Trial(rule, training, (yield from counted(*problem)))
        return
    if not np.array_equal(costs, problem.loss):
        problem = _variant(problem, problem.dimension, tuple(map(tuple, costs.tolist())))
    # All trials start from these, so they are finished first: then no result depends on the order.
    for floor in (bayes_error_steps, bayes_risk_steps):
        yield from (None for _ in islice(floor(problem, TOLERANCE), 1, None))
    for truth in error_steps(rule, problem, TOLERANCE):
        if truth.tolerance <= TOLERANCE:
            break
        yield None
    yield Trial(rule, training, truth.risk, truth.risk_tolerance)


@lru_cache(maxsize=32)  # The same object each time, so that its Bayes error is found once.
def _variant(
    problem: Problem, features: int, loss: tuple[tuple[float, ...], ...] | None = None
) -> Problem:
    """The problem with its first so many features, and perhaps with another loss."""
    seen = problem.marginal(range(features))
    return seen if loss is None else Problem(seen.distributions, seen.priors, loss, seen.names)
