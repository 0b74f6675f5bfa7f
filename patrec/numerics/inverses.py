"""The inverse of a covariance, held in the form that loses the least to rounding."""

from dataclasses import dataclass

import numpy as np

from patrec.arrays import Array, Matrix, Vector
from patrec.numerics.products import centred, matmul, squared_lengths


@dataclass(frozen=True, eq=False)
class Inverse:
    """S^-1 = W'W. It multiplies as a matrix does: `S_inv @ v`, or `rows @ S_inv`."""

    W: Array
    """A diagonal W may be given as a vector."""
    log_det: float
    """ln |S|."""

    __array_ufunc__ = None  # This makes NumPy leave `rows @ S_inv` to this class.

    def __matmul__(self, v: Vector) -> Vector:
        return self.__rmatmul__(v)

    def __rmatmul__(self, rows: Array) -> Array:
        product: Array = rows * self.W**2 if self.W.ndim == 1 else rows @ self.W.T @ self.W
        return product

    @property
    def matrix(self) -> Matrix:
        """S^-1 itself."""
        return np.diag(self.W**2) if self.W.ndim == 1 else matmul(self.W.T, self.W)

    def squared_distances(self, X: Matrix, m: Vector) -> Vector:
        """(x - m)' S^-1 (x - m) for each row x."""
        Z = centred(X, m)
        if self.W.ndim == 1:
            distances: Vector = matmul(self.W[None] ** 2, np.square(Z, out=Z))[0]
            return distances
        return squared_lengths(matmul(self.W, Z))
