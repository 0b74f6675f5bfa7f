"""Means and covariances, true or estimated: all that many classifiers need to know."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import ClassVar, Literal, TypeAlias

import numpy as np

from patrec.arrays import Array, Labels, Matrix, Vector
from patrec.distributions.covariance import (
    RANK_TOLERANCE,
    Covariance,
    SingularError,
    independent_features,
)
from patrec.estimators.classifier import Classifier
from patrec.estimators.description import Fitted
from patrec.estimators.gaussians import Gaussians
from patrec.estimators.rules import Rule
from patrec.estimators.sample import Sample, Task
from patrec.numerics.inverses import Inverse
from patrec.numerics.moments import feature_squares, mean_and_squares, scatter
from patrec.options import Option
from patrec.problem import Problem
from patrec.theory.means import levelled
from patrec.work import Work, finish

SHRINKAGE = Option(
    "shrinkage",
    "Shrinkage",
    "number",
    "Pulls each covariance towards the pooled variances. It helps when rows are few.",
    low=0,
    high=1,
    span=(0, 1),
)
UNBIASED = Option(
    "unbiased", "Unbiased", "switch", "Divide the scatter by N − 1 for each class, not by N."
)


Needs: TypeAlias = Literal["means", "variances", "covariances"]
"""How much to estimate. Each includes those before it."""


class Moments:
    """Each class's mean (K, d), variances (K, d) and covariance (K, d, d), which may be singular.

    `spreads` are the covariances, or only the variances, or None if neither is needed.
    """

    def __init__(
        self, task: Task, means: Matrix, spreads: Array | None, counts: Labels | None = None
    ) -> None:
        self.task, self.priors, self.means = task, task.priors, means
        self.counts = counts
        """The rows in each class, if these are estimates."""
        self.pooling = task.priors if counts is None else counts / counts.sum()
        """Each class's weight in the common covariance."""
        if spreads is not None and spreads.ndim == 3:
            self.covariances: Array = spreads
            spreads = spreads.diagonal(axis1=1, axis2=2)
        if spreads is not None:
            self.variances: Matrix = spreads

    @staticmethod
    def of(problem: Problem, task: Task) -> "Moments":
        """The true moments."""
        S = np.array([p.cov for p in problem.distributions])
        means = np.array([p.mean for p in problem.distributions])
        return Moments(task, levelled(means, S.diagonal(axis1=1, axis2=2)), S)

    def fitted(self, shrinkage: float = 0.0) -> list[Fitted]:
        """The priors, means and covariances, with their symbols."""
        return Gaussians(self.priors, self.means, self.shrunk(self.covariances, shrinkage)).fitted()

    @cached_property
    def centre(self) -> Vector:
        """m, the sum of P_k m_k."""
        centre: Vector = self.means[0] + self.priors @ (self.means - self.means[0])
        return centre

    @cached_property
    def pooled(self) -> Matrix:
        """The common covariance: the sum of P_k S_k, or a sample's pooled scatter over its size."""
        return self.average(self.pooling)

    def average(self, weights: Vector) -> Matrix:
        """The sum of w_k S_k."""
        total: Matrix = np.einsum("k,kij->ij", weights, self.covariances)
        return total

    @cached_property
    def target(self) -> Vector:
        """The variances that shrinkage pulls towards: the pooled ones, which keeps it free of
        units. A feature with no spread within the classes takes that of the class means."""
        within = self.pooling @ self.variances
        return np.where(within > 0, within, ((self.means - self.centre) ** 2).mean(axis=0))

    def shrunk(self, S: Array, shrinkage: float) -> Array:
        """(1 - s) S + s diag(target), for one covariance or for each of several."""
        return (1 - shrinkage) * S + shrinkage * np.diag(self.target) if shrinkage else S

    def note_left_out(self, kept: list[int]) -> None:
        """Tell the user of every feature but these."""
        if dropped := sorted(set(range(self.task.dimension)) - set(kept)):
            self.task.notes.append(
                f"Left out {self.task.features(dropped)}: constant, or a linear combination of "
                "other features, and so of no further use."
            )

    def inverse(self, S: Matrix, remedy: str = "Add shrinkage") -> Inverse:
        """S^-1, over the features that `whitener` keeps."""
        return inverse_over(*self.whitener(S, remedy))

    def whitener(self, S: Matrix, remedy: str = "Add shrinkage") -> tuple[list[int], Matrix]:
        """The features worth keeping, and a W with W S W' = I that uses only those.

        S is a covariance within the classes. A feature that the others determine is left out,
        unless it tells the classes apart: then no Gaussian describes the data, and it is refused.
        """
        try:
            return list(range(len(S))), Covariance(S).whitener
        except SingularError:
            kept = independent_features(S)
        W = whitener_of(S, kept)
        gaps = self.means - self.means[0]
        unexplained = np.abs(gaps - gaps @ W.T @ (W @ S))
        rounding = 1e-13 * np.abs(self.means).max(axis=0)
        allowed = RANK_TOLERANCE**0.5 * (np.sqrt(S.diagonal()) + np.abs(gaps)) + rounding
        if len(separating := np.flatnonzero((unexplained > allowed).any(axis=0))):
            raise SingularError(
                f"The classes differ in {self.task.features(separating)}, but have no spread of "
                "their own there, so the covariance has no inverse. "
                f"{remedy}, use more rows, or use fewer features."
            )
        self.note_left_out(kept)
        return kept, W


def estimate(sample: Sample, needs: Needs = "covariances", unbiased: bool = False) -> Work[Moments]:
    """m_k is the mean of the n_k rows of class k. S_k is their scatter over n_k, or n_k - 1."""
    squares = {"covariances": scatter, "variances": feature_squares}.get(
        needs, lambda _: np.zeros(1)
    )
    means, spreads = [], []
    for k, n in enumerate(sample.counts.tolist()):
        mean, total = yield from mean_and_squares(sample.X, np.flatnonzero(sample.y == k), squares)
        means.append(mean)
        spreads.append(total / max(n - unbiased, 1))
    S = None if needs == "means" else np.array(spreads)
    moments = Moments(sample.task, np.array(means), S, sample.counts)
    if unbiased:
        moments.pooling = (sample.counts - 1) / max(len(sample.y) - len(means), 1)
    return moments


class SampleMoments(Moments):
    """Estimates made with no pause. The covariances, which are slow, wait until they are used."""

    def __init__(self, sample: Sample) -> None:
        found, self._sample = finish(estimate(sample, "variances")), sample
        super().__init__(sample.task, found.means, found.variances, sample.counts)

    @cached_property
    def covariances(self) -> Array:  # type: ignore[override]
        return finish(estimate(self._sample)).covariances


def inverse_over(kept: list[int], W: Matrix) -> Inverse:
    """S^-1 from `whitener_of(S, kept)`, which is triangular on the kept features."""
    return Inverse(W, -2 * float(np.log(W.take(kept, axis=1).diagonal()).sum()))


def whitener_of(S: Matrix, kept: list[int]) -> Matrix:
    """The whitener of the kept features, with a column of zeros for each of the others."""
    if len(kept) == len(S):
        return Covariance(S).whitener
    W = np.zeros((len(kept), len(S)))
    if kept:
        W[:, kept] = Covariance(S[np.ix_(kept, kept)]).whitener
    return W


class MomentClassifier(Classifier, ABC):
    """A classifier with one formula, which is given true moments or estimated ones."""

    needs: ClassVar[Needs] = "covariances"

    @abstractmethod
    def _rule(self, moments: Moments) -> Rule | Work[Rule]: ...

    def _design(self, problem: Problem, task: Task) -> Rule:
        made = self._rule(Moments.of(problem, task))
        return made if isinstance(made, Rule) else finish(made)

    def _fit(self, sample: Sample) -> Work[Rule]:
        moments = yield from estimate(sample, self.needs, getattr(self, "unbiased", False))
        made = self._rule(moments)
        return made if isinstance(made, Rule) else (yield from made)
