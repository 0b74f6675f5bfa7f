"""A covariance matrix, checked and factored once."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Array, Matrix
from patrec.checks import as_numbers, frozen
from patrec.distributions.base import Immutable
from patrec.errors import PatrecError
from patrec.numerics.inverses import Inverse

RANK_TOLERANCE = 1e-11
"""A feature is a combination of others if they leave less than this share of its variance.
Being a share, it does not depend on anyone's units."""


class SingularError(PatrecError):
    """A covariance matrix that has no inverse."""


class Covariance(Immutable):
    """A symmetric positive definite matrix S = L L', with its Cholesky factor L.

    >>> Covariance([[4, 0], [0, 1]]).solve([2, 2]).tolist()
    [0.5, 2.0]
    """

    def __init__(self, matrix: ArrayLike) -> None:
        S = np.atleast_2d(as_numbers(matrix, "The covariance"))
        if S.ndim != 2 or S.shape[0] != S.shape[1] or not S.size:
            raise PatrecError(f"A covariance must be a square matrix, not of shape {S.shape}.")
        variances = S.diagonal()
        if variances.min() < 1e-100:
            raise SingularError(
                "The covariance is not positive definite: each variance on its diagonal must be "
                f"above zero (at least 1e-100), but one is {variances.min():g}."
            )
        spread = np.sqrt(variances)
        scale = spread[:, None] * spread
        if (uneven := np.abs(S - S.T) > 1e-9 * scale).any():
            i, j = np.argwhere(uneven)[0]
            raise PatrecError(
                f"The covariance is not symmetric: row {i + 1}, column {j + 1} is {S[i, j]:.10g}, "
                f"but row {j + 1}, column {i + 1} is {S[j, i]:.10g}."
            )
        self.matrix: Matrix = frozen((S + S.T) / 2)
        try:
            factor = np.linalg.cholesky(self.matrix / scale)
        except np.linalg.LinAlgError:
            factor = np.zeros_like(S)
        if factor.diagonal().min() ** 2 < RANK_TOLERANCE:
            raise SingularError(
                "The covariance is not positive definite: some direction would have no variance, "
                "or a negative one. Make the entries off the diagonal smaller."
            )
        self._spread, self._factor = spread, factor
        self.cholesky: Matrix = frozen(spread[:, None] * factor)
        self.log_det = 2 * float(np.log(self.cholesky.diagonal()).sum())

    @cached_property
    def whitener(self) -> Matrix:
        """W = L^-1, so that W x has covariance I and S^-1 = W'W."""
        return frozen(np.linalg.inv(self._factor) / self._spread)

    @cached_property
    def inverse(self) -> Inverse:
        """S^-1."""
        return Inverse(self.whitener, self.log_det)

    def solve(self, b: ArrayLike) -> Array:
        """S^-1 b, for a vector or for each column of a matrix."""
        x: Array = self.whitener.T @ (self.whitener @ np.asarray(b, dtype=np.float64))
        return x

    def whiten(self, X: ArrayLike) -> Array:
        """L^-1 x for a vector, or for each row of a table."""
        Z: Array = np.asarray(X, dtype=np.float64) @ self.whitener.T
        return Z


def independent_features(S: Matrix) -> list[int]:
    """The features that are not constant, and not linear combinations of earlier ones."""
    left = np.array(S)  # the covariance that the features kept so far do not explain
    kept = []
    for j in range(len(S)):
        if left[j, j] > 2 * RANK_TOLERANCE * S[j, j]:
            kept.append(j)
            left[j:, j:] -= left[j:, j, None] * (left[j, j:] / left[j, j])
    return kept
