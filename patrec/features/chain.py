"""Fitted feature steps in a row, and a rule seen through them."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Matrix
from patrec.checks import as_matrix, frozen
from patrec.estimators.description import Equation, Fitted
from patrec.estimators.rules import Rule
from patrec.estimators.sample import frame_columns, named
from patrec.features.base import FeatureStep
from patrec.features.transforms import Affine
from patrec.theory.discriminants import Discriminants
from patrec.work import Work, finish, pausing


@dataclass(frozen=True, eq=False)
class Chain:
    """Fitted steps, one after another."""

    steps: tuple[FeatureStep, ...]
    anchor: Matrix
    """One training row."""
    feature_names: tuple[str, ...]
    notes: tuple[str, ...]

    @classmethod
    def fit(
        cls, steps: Sequence[FeatureStep], X: ArrayLike, y: ArrayLike | None = None, **names: Any
    ) -> "Chain":
        """Fit a copy of each step on what the one before it gives. `names` are as in `fitting`."""
        return finish(cls.fitting(steps, X, y, **names))

    @classmethod
    def fitting(
        cls,
        steps: Sequence[FeatureStep],
        X: ArrayLike,
        y: ArrayLike | None = None,
        *,
        class_names: Sequence[str] | None = None,
        feature_names: Sequence[str] | None = None,
    ) -> Work["Chain"]:
        """`fit` as work that can be left at any pause."""
        anchor = frozen(as_matrix(X)[:1])
        names: Sequence[str] = named(
            frame_columns(X) if feature_names is None else feature_names, anchor.shape[1]
        )
        fitted: list[FeatureStep] = []
        given = X  # as it came, so that the first step remembers a data frame's columns
        for step in map(copy, steps):
            given = fitted[-1].transform(given) if fitted else given
            work = step.fitting(given, y, class_names=class_names, feature_names=names)
            fitted.append((yield from pausing(work, None)))
            names = step.feature_names_
        notes = tuple(note for step in fitted for note in step.notes_)
        return cls(tuple(fitted), anchor, tuple(names), notes)

    @cached_property
    def affine(self) -> Affine | None:
        """All the steps as one map, if each is affine. Its origin is among the data."""
        matrix = np.eye(len(self.feature_names))
        for step in reversed(self.steps):
            if (own := step.result_.affine) is None:
                return None
            matrix = matrix @ own.matrix
        return Affine(self.feature_names, matrix, self.anchor[0], self.transform(self.anchor)[0])

    def transform(self, X: ArrayLike) -> Matrix:
        """The rows after every step."""
        for step in self.steps:
            X = step.transform(X)
        return np.asarray(X) if self.steps else as_matrix(X)


@dataclass(frozen=True, eq=False)
class MappedRule(Rule):
    """A rule on the new features, seen as a rule on the original ones."""

    chain: Chain
    rule: Rule

    def scores(self, X: Matrix) -> Matrix:
        return self.rule.scores(self.chain.transform(X))

    @property
    def kept_rows(self) -> int:
        return self.rule.kept_rows

    def formula(self, names: Sequence[str]) -> Sequence[Equation | str]:
        own = self.rule.formula(names)
        return own and (*own, "Here x is what the feature steps give.")

    def fitted(self) -> Sequence[Fitted]:
        return self.rule.fitted()

    def quadratic(self) -> Discriminants | None:
        """With z = M u + s, z'Az + b'z + c is a quadratic in u too."""
        if (g := self.rule.quadratic()) is None or (affine := self.chain.affine) is None:
            return None
        M, s = affine.matrix, affine.offset - g.origin
        if g.A is None:
            return Discriminants(None, g.b @ M, g.c + g.b @ s, affine.origin)
        b, c = g.b + g.A @ s + s @ g.A, g.c + (g.b + g.A @ s) @ s
        return Discriminants(M.T @ g.A @ M, b @ M, c, affine.origin)
