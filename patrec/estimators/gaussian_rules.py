"""ln P_k p(x | k) for Gaussian classes, with a common covariance or with one each."""

import math
from dataclasses import dataclass

import numpy as np

from patrec.arrays import Array, Matrix, Vector
from patrec.estimators.rules import LinearRule, Rule
from patrec.numerics.chunks import in_chunks
from patrec.numerics.logs import LOWEST, log
from patrec.numerics.products import centred, matmul, squared_lengths
from patrec.theory.discriminants import Discriminants


@dataclass(frozen=True, eq=False)
class DistanceRule(LinearRule):
    """The class of least |W (x - m_k)|. Without W, the distance is Euclidean."""

    means: Matrix
    W: Matrix | None

    def compared(self, x: Vector) -> list[tuple[str, float]]:
        gaps = x - self.means if self.W is None else (x - self.means) @ self.W.T
        return [("distance", math.hypot(*gap)) for gap in gaps]


def nearest_mean(
    means: Matrix, W: Matrix | None = None, priors: Vector | None = None
) -> LinearRule:
    """ln P_k - |W (x - m_k)|^2 / 2, less the term in x alone, which all classes share."""
    origin = means[0] + (means - means[0]).mean(axis=0)
    gaps = means - origin
    b = gaps if W is None else gaps @ W.T @ W
    c = -0.5 * (b * gaps).sum(axis=1)
    if priors is None:
        return DistanceRule(b, c, origin, means, W)
    return LinearRule(b, c + log(priors), origin)


@dataclass(frozen=True, eq=False)
class QuadraticRule(Rule):
    """c_k - |W_k (x - m_k)|^2 / 2. Diagonal whiteners W_k are given as their diagonals."""

    means: Matrix
    whiteners: Array
    c: Vector

    def scores(self, X: Matrix) -> Matrix:
        def block(rows: Matrix) -> Matrix:
            g = np.empty((len(self.c), len(rows)))
            for k, (mean, W) in enumerate(zip(self.means, self.whiteners, strict=True)):
                Z = centred(rows, mean)
                if W.ndim == 1:
                    g[k] = matmul(W[None] ** 2, np.square(Z, out=Z))
                else:
                    g[k] = squared_lengths(matmul(W, Z))
            g *= -0.5
            g += self.c[:, None]
            return np.maximum(g, LOWEST, out=g)

        return in_chunks(block, X, 2 * X.shape[1] + len(self.c)).T

    def quadratic(self) -> Discriminants:
        precisions = np.array([np.diag(W**2) if W.ndim == 1 else W.T @ W for W in self.whiteners])
        # Expanding about the tightest class loses the least to rounding.
        origin = self.means[np.trace(precisions, axis1=1, axis2=2).argmax()]
        gaps = self.means - origin
        b = np.einsum("kij,kj->ki", precisions, gaps)
        return Discriminants(-0.5 * precisions, b, self.c - 0.5 * (b * gaps).sum(axis=1), origin)


def gaussian_joint(means: Matrix, whiteners: Array, log_dets: Vector, priors: Vector) -> Rule:
    """The rule for classes N(m_k, S_k), from their whiteners and ln |S_k|. It is linear when the
    covariances are equal, and is then written so, which stays exact far from the means."""
    if (whiteners == whiteners[0]).all():
        W = whiteners[0]
        return nearest_mean(means, np.diag(W) if W.ndim == 1 else W, priors)
    constant = means.shape[1] * math.log(2 * math.pi)
    return QuadraticRule(means, whiteners, log(priors) - (log_dets + constant) / 2)
