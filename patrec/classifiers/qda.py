"""Quadratic discriminant analysis."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from patrec.arrays import Matrix, Vector
from patrec.classifiers.lda import linear_joint
from patrec.distributions.covariance import SingularError
from patrec.estimators import tex
from patrec.estimators.description import Equation, Fitted
from patrec.estimators.gaussian_classifier import FullCovarianceClassifier
from patrec.estimators.gaussians import Gaussians
from patrec.estimators.leave_one_out import own_covariances
from patrec.estimators.moments import Moments, inverse_over, whitener_of
from patrec.estimators.rules import BayesRule, Rule
from patrec.estimators.sample import Sample
from patrec.numerics.chunks import in_chunks
from patrec.numerics.inverses import Inverse
from patrec.numerics.logs import LOWEST, log
from patrec.theory.discriminants import Discriminants
from patrec.work import Work


@dataclass(frozen=True, eq=False)
class QuadraticRule(Rule):
    """g_k(x) = ln P_k p(x | k), for classes N(m_k, S_k)."""

    classes: Gaussians
    inverses: Sequence[Inverse]

    def g(self, X: Matrix) -> Matrix:
        """c_k - (x - m_k)' S_k^-1 (x - m_k) / 2, with a row for each point."""
        g = np.empty((len(X), len(self.c)), order="F")
        for k, (m, S_inv) in enumerate(zip(self.classes.means, self.inverses, strict=True)):
            g[:, k] = -0.5 * S_inv.squared_distances(X, m)
        g += self.c
        return np.maximum(g, LOWEST, out=g)

    @cached_property
    def c(self) -> Vector:
        """ln P_k - ln |S_k| / 2 - d ln(2 pi) / 2."""
        P, d = self.classes.priors, self.classes.means.shape[1]
        log_dets = np.array([S_inv.log_det for S_inv in self.inverses])
        c: Vector = log(P) - (log_dets + d * math.log(2 * math.pi)) / 2
        return c

    def scores(self, X: Matrix) -> Matrix:
        return in_chunks(lambda rows: self.g(rows).T, X, 2 * X.shape[1] + len(self.c)).T

    def quadratic(self) -> Discriminants:
        S_inv = np.array([each.matrix for each in self.inverses])
        # Multiplying out about the tightest class loses the least to rounding.
        origin = self.classes.means[np.trace(S_inv, axis1=1, axis2=2).argmax()]
        m = self.classes.means - origin
        b = np.einsum("kij,kj->ki", S_inv, m)
        return Discriminants(-S_inv / 2, b, self.c - (b * m).sum(axis=1) / 2, origin)

    def formula(self, names: Sequence[str]) -> Sequence[Equation | str]:
        terms = [r"-\tfrac12 (x - m_k)^\top S_k^{-1} (x - m_k)", r"- \tfrac12 \ln |S_k| + \ln P_k"]
        if self.classes.covariances.ndim == 2:
            terms[0] = r"-\tfrac12 \textstyle\sum_j (x_j - m_{kj})^2 / s_{kj}^2"
            terms[1] = r"- \textstyle\sum_j \ln s_{kj} + \ln P_k"
        short = len(names) == 2 and tex.is_short(self.classes.means, curved=True)
        numbers = tex.polynomials(self.quadratic()) if short else []
        return [tex.aligned([("g_k", terms)], each=1), *numbers, tex.verdict(names, of_scores=True)]

    def fitted(self) -> Sequence[Fitted]:
        return self.classes.fitted()

    def gaussians(self) -> Gaussians:
        return self.classes


class QDA(FullCovarianceClassifier):
    """g_k(x) = -(x - m_k)' S_k^-1 (x - m_k) / 2 - ln |S_k| / 2 + ln P_k."""

    name = "qda"
    title = "QDA"
    position = 3
    summary = "Assumes Gaussian classes, each with its own covariance, so its boundaries curve."

    def _rule(self, moments: Moments) -> Work[Rule]:
        return BayesRule((yield from quadratic_joint(moments, self.shrinkage)), moments.task.loss)

    def _left_out(self, sample: Sample, moments: Moments) -> Work[Matrix]:
        return own_covariances(sample, moments, self.unbiased)


def quadratic_joint(moments: Moments, shrinkage: float) -> Work[Rule]:
    """ln P_k p(x | k) for the Gaussians that have these moments."""
    covariances = moments.shrunk(moments.covariances, shrinkage)
    kept, _ = moments.whitener(covariances.mean(axis=0))
    inverses = []
    for k, S in enumerate(covariances):
        yield None
        try:
            if not shrinkage and moments.counts is not None and moments.counts[k] <= len(kept):
                raise SingularError
            inverses.append(inverse_over(kept, whitener_of(S, kept)))
        except SingularError:
            rows = "" if moments.counts is None else f" (rows: {moments.counts[k]})"
            raise SingularError(
                f"The covariance of {moments.task.name(k)} has no inverse: its points{rows} do not "
                "spread in every direction. Add shrinkage, give it more rows, or use LDA."
            ) from None
    return gaussian_joint(Gaussians(moments.priors, moments.means, covariances), inverses)


def gaussian_joint(classes: Gaussians, inverses: Sequence[Inverse]) -> Rule:
    """The quadratic rule; or for equal covariances the linear one, which is exact far away."""
    if all((S_inv.W == inverses[0].W).all() for S_inv in inverses[1:]):
        return linear_joint(classes, inverses[0])
    return QuadraticRule(classes, inverses)
