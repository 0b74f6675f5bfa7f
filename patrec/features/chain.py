"""Fitted feature steps in a row, and a rule seen through them."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Matrix
from patrec.checks import as_matrix, frozen
from patrec.estimators.estimator import frame_columns
from patrec.estimators.rules import Rule
from patrec.features.affine import Affine
from patrec.features.base import FeatureStep, named
from patrec.theory.discriminants import Discriminants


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
        cls,
        steps: Sequence[FeatureStep],
        X: ArrayLike,
        y: ArrayLike | None = None,
        *,
        class_names: Sequence[str] | None = None,
        feature_names: Sequence[str] | None = None,
    ) -> "Chain":
        """Fit a copy of each step on what the one before it gives."""
        anchor = frozen(as_matrix(X)[:1])
        names: Sequence[str] = named(
            frame_columns(X) if feature_names is None else feature_names, anchor.shape[1]
        )
        fitted: list[FeatureStep] = []
        given = X  # as it came, so that the first step remembers a data frame's columns
        for step in map(copy, steps):
            given = fitted[-1].transform(given) if fitted else given
            names = step.fit(given, y, class_names=class_names, feature_names=names).feature_names_
            fitted.append(step)
        notes = tuple(note for step in fitted for note in step.notes_)
        return cls(tuple(fitted), anchor, tuple(names), notes)

    @cached_property
    def affine(self) -> Affine:
        """All the steps as one map. Its origin is among the data, however far from zero that is."""
        matrix = np.eye(len(self.feature_names))
        for step in reversed(self.steps):
            matrix = matrix @ step.affine_.matrix
        return Affine(matrix, self.anchor[0], self.transform(self.anchor)[0])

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

    def quadratic(self) -> Discriminants | None:
        """With z = M u + s, z'Az + b'z + c is a quadratic in u too."""
        if (g := self.rule.quadratic()) is None:
            return None
        M, s = self.chain.affine.matrix, self.chain.affine.offset - g.origin
        if g.A is None:
            return Discriminants(None, g.b @ M, g.c + g.b @ s, self.chain.affine.origin)
        b, c = g.b + g.A @ s + s @ g.A, g.c + (g.b + g.A @ s) @ s
        return Discriminants(M.T @ g.A @ M, b @ M, c, self.chain.affine.origin)
