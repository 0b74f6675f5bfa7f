"""What every method is asked, and the form of its answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from patrec.arrays import Matrix, Vector
from patrec.distributions import Distribution
from patrec.evaluation.decider import Decider
from patrec.problem import Problem
from patrec.theory.components import components

MOST_STEPS = 100
"""The steps that a method plans for. If they run out, it reports the tolerance it has reached."""


@dataclass(frozen=True)
class ErrorTask:
    """A rule and a problem whose mixtures are opened: a class is a weighted sum of parts."""

    rule: Decider
    priors: Vector
    parts: tuple[Distribution, ...]
    weights: Matrix
    """(classes, parts); each part belongs to one class."""
    costs: Matrix
    """(classes, choices): what each decision adds to the figure that is wanted."""

    @classmethod
    def of(cls, rule: Decider, problem: Problem, costs: Matrix) -> Self:
        opened = [
            (k, weight, part)
            for k, distribution in enumerate(problem.distributions)
            for weight, part in components(distribution)
        ]
        classes, shares, parts = zip(*opened, strict=True)
        weights = np.zeros((len(problem.distributions), len(parts)))
        weights[classes, np.arange(len(parts))] = shares
        return cls(rule, problem.priors, parts, weights, costs)

    @property
    def stake(self) -> float:
        """The most that the figure can move per unit of misplaced probability; at least 1."""
        return max(float(self.priors @ np.ptp(self.costs, axis=1)), 1)

    def stakes(self, costs: Matrix) -> Matrix:
        """(parts, choices): what is added to the figure if all of a part gets one choice."""
        stakes: Matrix = self.weights.T @ (self.priors[:, None] * costs)
        return stakes

    def all_parts_are(self, *kinds: type) -> bool:
        return all(isinstance(part, kinds) for part in self.parts)

    def allowance(self, table: Matrix, tolerance: float) -> Vector:
        """How wrong each part's row of the table may be.

        Every row of the confusion matrix is held to the tolerance, and a figure below 0.01 to
        proportionally less, so that it keeps its leading digits.
        """
        scale = max(float(np.abs(self.costs).max()), 1e-300)
        figure = abs(self.priors @ (self.weights @ table * self.costs).sum(axis=1)) / scale
        mass = np.maximum(self.priors @ self.weights, 1e-300) * len(self.parts)
        allowed: Vector = np.maximum(tolerance * np.minimum(1, 100 * figure / mass), 1e-13)
        return allowed


@dataclass(frozen=True)
class Choices:
    """P(choice | part) as a (parts, choices) table, and how far it can be trusted."""

    method: str
    table: Matrix
    bound: Vector
    """For each part, the most probability that can be in a wrong column."""

    def tolerance(self, task: ErrorTask, costs: Matrix) -> float:
        """How far the expected cost that this table gives may be from the true one."""
        stakes = task.stakes(costs)
        rounding = 1e-14 * float(np.abs(self.table * stakes).sum())
        return float(self.bound @ np.ptp(stakes, axis=1)) + rounding

    def confusion_tolerance(self, task: ErrorTask) -> Matrix:
        """How far each P(choice | class) may be from the true one."""
        return np.outer(task.weights @ self.bound, np.ones(task.rule.choices))


Steps = Iterator[Choices | None]
