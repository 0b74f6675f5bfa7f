"""Decision rules as immutable values. A classifier makes one, by design or from a sample."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from patrec.arrays import Array, Matrix, Vector
from patrec.distributions import Distribution, Gaussian, Mixture
from patrec.distributions.base import Density
from patrec.estimators import tex
from patrec.estimators.description import Described, Equation, Fitted, OwnMark, per_class
from patrec.estimators.gaussians import Gaussians
from patrec.numerics.choosing import grid_points
from patrec.numerics.chunks import in_chunks
from patrec.numerics.logs import LOWEST, log, softmax
from patrec.problem import is_zero_one
from patrec.theory.discriminants import Discriminants


class Rule(Described, ABC):
    """A score for each class at each point. The first largest score wins."""

    @abstractmethod
    def scores(self, X: Matrix) -> Matrix:
        """Finite scores, as (samples, classes)."""

    def grid_scores(self, xs: Vector, ys: Vector) -> Array:
        """The scores over a grid in the plane, as (classes, len(ys), len(xs))."""
        scores = self.scores(grid_points(xs, ys)).T
        return scores.reshape(len(scores), len(ys), len(xs))

    def compared(self, x: Vector) -> list[tuple[str, float]]:
        """The number that speaks for each class at one point, and what kind of number it is."""
        g = self.scores(x[None])[0].tolist()
        if len(g) == 2 and self.polynomials():
            return [("threshold", 0.0), ("h(x)", g[1] - g[0])]
        return [("score", value) for value in g]

    def quadratic(self) -> Discriminants | None:
        """Polynomials that decide as this rule does at every point, if there are any."""
        return None

    def polynomials(self) -> Discriminants | None:
        """Polynomials that decide as this rule does on the inputs it is meant for."""
        return self.quadratic()

    def gaussians(self) -> Gaussians | None:
        """The Gaussian classes for which this is the Bayes rule, if it was made from them."""
        return None

    @property
    def kept_rows(self) -> int:
        """How many training points the rule consults at each decision, as k-NN and Parzen do."""
        return 0

    @property
    def own_densities(self) -> tuple[Density, ...]:
        """The densities of x that the rule evaluates, if any."""
        return ()

    def batch(self, features: int, classes: int) -> int:
        """About how many points the rule decides in 10 ms in a browser.

        It only sets the size of a first piece of work, and how fine a first picture is.
        """
        parts = sum(len(getattr(p, "components", [p])) for p in self.own_densities)
        work = self.kept_rows * (features + 7) + max(classes, parts) * (features + 4) ** 2
        return int(3e7 / work) + 1


@dataclass(frozen=True, eq=False)
class LinearRule(Rule):
    """g_k(x) = b_k'(x - origin) + c_k."""

    b: Matrix
    c: Vector
    origin: Vector
    symbols: str = field(default="", kw_only=True)
    """TeX for how V, or each g_k, comes from the `estimates`."""
    estimates: Sequence[Fitted] = field(default=(), kw_only=True)

    @classmethod
    def between(cls, V: Vector, offset: float, origin: Vector) -> "LinearRule":
        """The two-class rule h(x) = V'(x - origin) + offset: the second class where h > 0."""
        c = [-np.inf, 0.0] if offset == np.inf else [0.0, offset]
        return cls(np.array([np.zeros_like(V), V]), np.array(c), origin)

    def scores(self, X: Matrix) -> Matrix:
        return self.quadratic().scores(X)

    def quadratic(self) -> Discriminants:
        return Discriminants(None, self.b, self.c, self.origin)

    def explained(self, symbols: str, estimates: Sequence[Fitted]) -> Self:
        """The same rule, which can say how it was made."""
        return replace(self, symbols=symbols, estimates=estimates)

    def formula(self, names: Sequence[str]) -> Sequence[Equation | str]:
        numbers, of_scores = tex.polynomials(self.quadratic()), self.symbols.startswith("g")
        lines: list[Equation | str] = [Equation(self.symbols)] if self.symbols else []
        if not numbers and not of_scores:
            two = len(names) == 2
            numbers = [Equation(r"h(x) = V^\top x + v_0" if two else r"g_k = b_k^\top x + c_k")]
        lines += [*numbers, tex.verdict(names, of_scores)]
        if numbers and of_scores and len(names) > 2:
            lines.append("The numbers may leave out a term that all classes share.")
        return lines

    def fitted(self) -> Sequence[Fitted]:
        if self.estimates or tex.is_short(self.b, curved=False):
            return self.estimates
        b, c = self.b, self.c - self.b @ self.origin
        if len(c) == 2:
            return [Fitted("V", b[1] - b[0]), Fitted("v_0", c[1] - c[0])]
        return [*per_class("b", b), *per_class("c", c)]


@dataclass(frozen=True, eq=False)
class DensityRule(Rule):
    """ln P_k p(x | k), for any densities. Where no class can give x, the priors decide."""

    densities: tuple[Density, ...]
    priors: Vector

    def scores(self, X: Matrix) -> Matrix:
        def block(rows: Matrix) -> Matrix:
            return self._joint(np.array([p.log_density(rows) for p in self.densities]))

        return in_chunks(block, X, X.shape[1] + len(self.priors)).T

    @property
    def own_densities(self) -> tuple[Density, ...]:
        return self.densities

    def formula(self, names: Sequence[str]) -> Sequence[Equation | str]:
        parts = [part for p in self.densities for part in getattr(p, "components", [p])]
        if all(isinstance(part, Gaussian) for part in parts):
            return [Equation(r"g_k = P_k \textstyle\sum_j w_{k,j}\, N(x;\, m_{k,j},\, S_{k,j})")]
        return [Equation(r"g_k = P_k\, p(x \mid k)")]

    def fitted(self) -> Sequence[Fitted]:
        values = per_class("P", self.priors)
        for k, p in enumerate(self.densities):
            parts: list[tuple[str, Density]] = [(f"{k + 1}", p)]
            if isinstance(p, Mixture):
                values.append(Fitted(f"w_{{{k + 1}}}", p.weights, k))
                parts = [(f"{k + 1},{j + 1}", part) for j, part in enumerate(p.components)]
            for index, part in parts:
                if isinstance(part, Distribution):
                    values.append(Fitted(f"m_{{{index}}}", part.mean, k))
                if isinstance(part, Gaussian):
                    values.append(Fitted(f"S_{{{index}}}", part.cov, k))
        return values

    def _joint(self, log_densities: Matrix) -> Matrix:
        log_priors = log(self.priors)[:, None]
        joint = log_densities + log_priors
        if joint.min(initial=0) < LOWEST:
            joint[:, joint.max(axis=0) < LOWEST] = log_priors
            np.maximum(joint, LOWEST, out=joint)
        return joint


@dataclass(frozen=True, eq=False)
class BayesRule(Rule):
    """The choice of least expected loss.

    The scores of `joint` are ln P_k p(x | k), give or take a term that all classes share.
    """

    joint: Rule
    loss: Matrix

    belief: ClassVar[str] = "posterior"
    """What P(k | x) is called."""

    def posterior(self, X: Matrix) -> Matrix:
        """P(k | x), as (samples, classes)."""
        return softmax(self.joint.scores(X).T)[0].T

    def scores(self, X: Matrix) -> Matrix:
        return self.weigh(self.joint.scores(X).T).T

    def grid_scores(self, xs: Vector, ys: Vector) -> Array:
        return self.weigh(self.joint.grid_scores(xs, ys))

    def compared(self, x: Vector) -> list[tuple[str, float]]:
        if is_zero_one(self.loss):
            return [(self.belief, P) for P in self.posterior(x[None])[0].tolist()]
        return self.expected_losses(x)

    def expected_losses(self, x: Vector) -> list[tuple[str, float]]:
        """Of choosing each class at one point."""
        return [("expected loss", r) for r in (self.posterior(x[None])[0] @ self.loss).tolist()]

    def quadratic(self) -> Discriminants | None:
        return self._weigh_polynomials(self.joint.quadratic())

    def polynomials(self) -> Discriminants | None:
        return self._weigh_polynomials(self.joint.polynomials())

    def formula(self, names: Sequence[str]) -> Sequence[Equation | str]:
        lines = self.joint.formula(names) or [Equation(r"g_i = P(i \mid x)")]
        if is_zero_one(self.loss):
            decided = any(isinstance(line, tex.WhoWins) for line in lines)
            return lines if decided else [*lines, tex.WhoWins("The largest g wins.")]
        if (g := self.polynomials()) and (numbers := tex.polynomials(g)):
            return [*numbers, tex.verdict(names), "These numbers include the loss."]
        lines = [line for line in lines if not isinstance(line, tex.WhoWins)]
        return [*lines, tex.risks(self.loss), tex.WhoWins("The least r wins.")]

    def fitted(self) -> Sequence[Fitted]:
        return self.joint.fitted()

    def marks(self) -> Sequence[OwnMark]:
        return self.joint.marks()

    def gaussians(self) -> Gaussians | None:
        return self.joint.gaussians()

    @property
    def kept_rows(self) -> int:
        return self.joint.kept_rows

    @property
    def own_densities(self) -> tuple[Density, ...]:
        return self.joint.own_densities

    def risks(self, joint: Array) -> Array:
        """Each choice's expected loss, from log joints with the classes down the first axis."""
        return np.tensordot(self.loss.T, softmax(joint)[0], axes=1)

    def weigh(self, joint: Array) -> Array:
        """Scores from log joints, both with the classes down the first axis."""
        if (weights := self._class_weights) is None:
            return -self.risks(joint)
        return joint if (weights == 1).all() else (joint.T + np.log(weights)).T

    @cached_property
    def _class_weights(self) -> Vector | None:
        """What a mistake on each class adds to the loss, if that is positive and the same whatever
        is chosen instead. Such a loss acts as a change of priors."""
        extra = self.loss - self.loss.diagonal()[:, None]
        weights: Vector = extra.max(axis=1)
        if len(weights) == 1:
            return np.ones(1)
        even = (extra + np.diag(weights) == weights[:, None]).all()
        return weights if even and weights.min() > 0 else None

    def _weigh_polynomials(self, g: Discriminants | None) -> Discriminants | None:
        if g is not None and self._class_weights is not None:
            return replace(g, c=g.c + np.log(self._class_weights))
        if g is None or len(g.c) != 2:
            return None
        # Two classes, and a loss under which some mistake is free or even pays.
        saving = (self.loss[:, 0] - self.loss[:, 1]) * (g.c > -np.inf)  # of choosing the second
        if saving.min() >= 0 or saving.max() <= 0:
            c = [-np.inf, 0.0] if saving.max() > 0 else [0.0, -np.inf]
            return Discriminants(None, np.zeros_like(g.b), np.array(c), g.origin)
        A = None if g.A is None else g.A[::-1]
        return Discriminants(A, g.b[::-1], (g.c + np.log(np.abs(saving)))[::-1], g.origin)
