"""The vote of the k nearest training points."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from patrec.arrays import Array, Matrix, Vector
from patrec.checks import frozen
from patrec.distributions.neighbours import NEIGHBOURS
from patrec.errors import PatrecError
from patrec.estimators.classifier import PosteriorClassifier
from patrec.estimators.description import Equation
from patrec.estimators.rules import BayesRule, Rule
from patrec.estimators.sample import Sample
from patrec.numerics.choosing import arg_max, least_by_label, sum_by_label
from patrec.numerics.logs import LOWEST, log, softmax
from patrec.numerics.nearest import Near, Neighbours

_TIE_BREAK = 1e-9
"""The most that a class loses of its votes because its nearest point is far."""


def vote(near: Near, k: int, classes: int) -> Matrix:
    """Each class's votes, with a row for each query.

    Points that tie for the last place share the votes that are left. A tied vote goes to the class
    with the nearest point. So the order of the training rows does not matter.
    """
    D, radius = near.squares, near.reach[:, None]  # squared: to each point, and to the k-th nearest
    ballots: NDArray[Any] = radius >= D  # one vote for each of the k nearest
    if np.count_nonzero(ballots) > k * len(D):  # some points tie for the last place
        inside, on_edge = radius > D, radius == D
        left = (k - inside.sum(axis=1)) / on_edge.sum(axis=1)
        ballots = inside + on_edge * left[:, None]
    votes = sum_by_label(ballots, near.labels, classes)

    nearest = least_by_label(D, near.labels, classes, most=near.reach)
    return votes * (1 - _TIE_BREAK * nearest / np.maximum(radius, 1e-300))


class KNN(PosteriorClassifier):
    """P(k | x) is class k's share of the nearest points, reweighted if priors are given."""

    name = "knn"
    title = "k-NN"
    group = "Estimated densities"
    position = 1
    summary = "Lets the k nearest training points vote."
    options = (NEIGHBOURS,)

    k: int = 5

    def _fit(self, sample: Sample) -> Rule:
        if self.k > len(sample.y):
            raise PatrecError(
                f"k is {self.k:,}, but there are too few rows (n_samples = {len(sample.y):,}). "
                "Lower k, or use more rows."
            )
        weights = sample.task.priors * len(sample.y) / sample.counts
        votes = VoteRule(Neighbours(frozen(sample.X), sample.y, self.k), weights)
        return VotingRule(votes, sample.task.loss)


@dataclass(frozen=True, eq=False)
class VoteRule(Rule):
    """ln of each class's votes, times its weight."""

    neighbours: Neighbours
    weights: Vector

    @property
    def k(self) -> int:
        return self.neighbours.k

    @property
    def kept_rows(self) -> int:
        n, d = self.neighbours.points.shape  # In few dimensions, a search skips most of them.
        return min(n, (100 + 4 * self.k) << min(d, 30))

    def scores(self, X: Matrix) -> Matrix:
        logs = np.empty((len(X), len(self.weights)), order="F")
        for near in self.neighbours.nearest(X):
            logs[near.rows] = self._logs(near)
        return logs

    def formula(self, names: Sequence[str]) -> Sequence[Equation | str]:
        votes = rf"\text{{votes for }} i \text{{ of the {self.k} nearest}}"
        return [Equation(rf"g_i = \dfrac{{{votes}}}{{{self.k}}}")]

    def grid_scores(self, xs: Vector, ys: Vector) -> Array:
        return self.grid_votes(xs, ys)[0]

    def grid_votes(self, xs: Vector, ys: Vector) -> tuple[Array, Matrix]:
        """The scores over a grid, and how secure each node's votes are."""
        security = np.empty(len(ys) * len(xs))
        logs = np.empty((len(security), len(self.weights)), order="F")
        for near in self.neighbours.on_grid(xs, ys):
            logs[near.rows], security[near.rows] = self._logs(near), _security(near)
        return logs.T.reshape(-1, len(ys), len(xs)), security.reshape(len(ys), len(xs))

    def _logs(self, near: Near) -> Matrix:
        weighted = vote(near, self.k, len(self.weights)) * self.weights
        weighted[~weighted.any(axis=1)] = self.weights  # every voter's class has prior 0
        return np.maximum(log(weighted), LOWEST)


def _security(near: Near) -> Vector:
    """From 1 down to 0, as a point of another class comes near enough to replace the last voter."""
    D, radius = near.squares, near.reach[:, None]
    last = ((radius == D) * near.labels).max(axis=1, keepdims=True)
    rivals = np.where((near.labels != last) & (radius < D), D, np.inf)
    security: Vector = 1 - near.reach / rivals.min(axis=1)
    return security


class VotingRule(BayesRule):
    """Scores that are shares of the vote, not their logarithms."""

    belief = "share of votes"

    def weigh(self, joint: Array) -> Array:
        return np.tensordot(self.loss.max() - self.loss.T, softmax(joint)[0], axes=1)

    def grid_scores(self, xs: Vector, ys: Vector) -> Array:
        """Votes jump, so their contours would be stairs. Here the winner is the same, but it scores
        0, and the others trail by a margin that shrinks steadily to nothing at a boundary."""
        if not isinstance(self.joint, VoteRule):
            return super().grid_scores(xs, ys)
        logs, security = self.joint.grid_votes(xs, ys)
        scores = self.weigh(logs)
        wins = arg_max(scores) == np.arange(len(scores))[:, None, None]
        lead = scores.max(axis=0) - np.where(wins, -np.inf, scores).max(axis=0)
        return np.where(wins, 0, -1e-300 - np.minimum(security, lead / _TIE_BREAK))
