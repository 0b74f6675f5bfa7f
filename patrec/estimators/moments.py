"""Means and covariances, true or estimated: all that many classifiers need to know."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property

import numpy as np

from patrec.arrays import Array, Labels, Matrix, Vector
from patrec.distributions.covariance import (
    RANK_TOLERANCE,
    Covariance,
    SingularError,
    independent_features,
)
from patrec.estimators.classifier import Classifier
from patrec.estimators.rules import Rule
from patrec.estimators.sample import Sample, Task
from patrec.numerics.moments import feature_squares, mean_and_squares, scatter
from patrec.options import Option
from patrec.problem import Problem
from patrec.theory.means import levelled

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


class Moments:
    """Each class's mean (K, d) and covariance (K, d, d). A covariance may be singular."""

    counts: Labels | None = None
    """The rows in each class, if these are estimates."""

    def __init__(self, problem: Problem, task: Task) -> None:
        self.task, self.priors = task, task.priors
        self.covariances: Array = np.array([p.cov for p in problem.distributions])
        self.variances: Matrix = self.covariances.diagonal(axis1=1, axis2=2)
        means = np.array([p.mean for p in problem.distributions])
        self.means: Matrix = levelled(means, self.variances)
        self.pooling: Vector = task.priors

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

    def shrunk(self, S: Matrix, shrinkage: float) -> Matrix:
        """(1 - s) S + s diag(target)."""
        return (1 - shrinkage) * S + shrinkage * np.diag(self.target) if shrinkage else S

    def note_left_out(self, kept: list[int]) -> None:
        """Tell the user of every feature but these."""
        if dropped := sorted(set(range(self.task.dimension)) - set(kept)):
            self.task.notes.append(
                f"Left out {self.task.features(dropped)}: constant, or a linear combination of "
                "other features, and so of no further use."
            )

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


class SampleMoments(Moments):
    """Estimates. Only those that a rule asks for are computed."""

    def __init__(self, sample: Sample, unbiased: bool = False) -> None:
        self.task, self.priors, self.counts = sample.task, sample.task.priors, sample.counts
        self._divisors: Labels = np.maximum(sample.counts - int(unbiased), 1)
        self.pooling = (sample.counts - int(unbiased)) / max(
            len(sample.y) - int(unbiased) * len(sample.counts), 1
        )
        self._sample = sample

    @cached_property
    def means(self) -> Matrix:  # type: ignore[override]
        self._sums(lambda _: np.zeros(1))
        return self.means

    @cached_property
    def covariances(self) -> Array:  # type: ignore[override]
        return self._sums(scatter) / self._divisors[:, None, None]

    @cached_property
    def variances(self) -> Matrix:  # type: ignore[override]
        return self._sums(feature_squares) / self._divisors[:, None]

    def _sums(self, squares: Callable[[Matrix], Array]) -> Array:
        """Each class's `squares` of its deviations. The means come free with this pass."""
        X, y, classes = self._sample.X, self._sample.y, range(len(self.priors))
        found = [mean_and_squares(X, np.flatnonzero(y == k), squares) for k in classes]
        self.means = np.array([mean for mean, _ in found])
        return np.array([total for _, total in found])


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

    @abstractmethod
    def _rule(self, moments: Moments) -> Rule: ...

    def _design(self, problem: Problem, task: Task) -> Rule:
        return self._rule(Moments(problem, task))

    def _fit(self, sample: Sample) -> Rule:
        return self._rule(SampleMoments(sample, getattr(self, "unbiased", False)))
