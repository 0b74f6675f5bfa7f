"""The vote of the k nearest training points."""

from dataclasses import dataclass

import numpy as np

from patrec.arrays import Array, Matrix, Vector
from patrec.distributions.neighbours import NEIGHBOURS, Near, Neighbours
from patrec.errors import PatrecError
from patrec.estimators.classifier import PosteriorClassifier
from patrec.estimators.rules import BayesRule, Rule
from patrec.estimators.sample import Sample
from patrec.numerics.choosing import arg_max, pick
from patrec.numerics.logs import LOWEST, log, softmax

_TIE_BREAK = 1e-9
"""The most that a class loses of its votes because its nearest point is far."""


@dataclass(frozen=True, eq=False)
class VoteRule(Rule):
    """ln of each class's votes, times its weight.

    Points tied for the last place share the votes that are left, and a tied vote goes to the class
    with the nearest point, so the order of the rows does not matter.
    """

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
        logs = np.empty((len(self.weights), len(X)))
        for near in self.neighbours.around(X):
            logs[:, near.rows] = self._logs(near)
        return logs.T

    def grid_scores(self, xs: Vector, ys: Vector) -> Array:
        return self.grid_votes(xs, ys)[0]

    def grid_votes(self, xs: Vector, ys: Vector) -> tuple[Array, Matrix]:
        """The scores over a grid, and how secure each node's votes are."""
        logs, security = (
            np.empty((len(self.weights), len(ys) * len(xs))),
            np.empty((len(ys), len(xs))),
        )
        for near in self.neighbours.on_grid(xs, ys):
            nodes = np.atleast_2d(near.rows)
            logs[:, nodes], security.ravel()[nodes] = self._logs(near)[:, None], _security(near)
        return logs.reshape(-1, *security.shape), security

    def _logs(self, near: Near) -> Matrix:
        K, m = len(self.weights), len(near.reach)
        voters = np.flatnonzero(near.squares <= near.reach)
        query, squares = voters - voters // m * m, pick(near.squares.ravel(), voters)
        cell, shares = pick(near.labels.ravel(), voters) * m + query, None
        if len(voters) > self.k * m:  # some are tied for the last place
            last = squares == near.reach[query]
            left = 1 - (np.bincount(query) - self.k) / np.bincount(query, last)
            shares = np.where(last, left[query], 1)
        nearest = np.tile(near.reach, K)
        np.minimum.at(nearest, cell, squares)
        farness = nearest.reshape(K, m) / np.maximum(near.reach, 1e-300)
        votes = np.bincount(cell, shares, K * m).reshape(K, m) * (1 - _TIE_BREAK * farness)
        weighted = votes * self.weights[:, None]
        weighted[:, ~weighted.any(axis=0)] = self.weights[:, None]
        return np.maximum(log(weighted), LOWEST)


def _security(near: Near) -> Vector:
    """From 1 down to 0, as a point of another class comes near enough to oust the last voter."""
    last = ((near.squares == near.reach) * near.labels).max(axis=0)
    rivals = np.where((near.labels != last) & (near.squares > near.reach), near.squares, np.inf)
    security: Vector = 1 - near.reach / rivals.min(axis=0)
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
        votes = VoteRule(Neighbours(sample.X, sample.y, self.k), weights)
        return VotingRule(votes, sample.task.loss)
