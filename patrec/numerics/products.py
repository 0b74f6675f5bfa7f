"""Matrix products and sums of squares, by whichever way is faster here."""

import sys

import numpy as np

from patrec.arrays import Array, Matrix, Vector

_HAS_BLAS = sys.platform != "emscripten"


def centred(X: Matrix, origin: Vector) -> Matrix:
    """The points x - origin as columns: (features, samples)."""
    long_rows = _HAS_BLAS and X.shape[1] > 12  # these are fast as they lie
    columns: Matrix = np.subtract(X.T, origin[:, None], order="K" if long_rows else "C")
    return columns


def matmul(A: Matrix, B: Matrix) -> Matrix:
    """A @ B. The browser's NumPy has no BLAS, and there einsum is the faster way."""
    result: Matrix = A @ B if _HAS_BLAS else np.einsum("ij,jk->ik", A, B)
    return result


def inner_products(X: Matrix, W: Matrix) -> Matrix:
    """X W'. It is stored column by column, which makes work along its short rows fast."""
    return matmul(W, X.T).T


def sum_of_squares(A: Array) -> float:
    """Of all the entries, in one quick pass. If it overflows it is infinite, with no warning."""
    flat = A.ravel(order="K")
    return float(np.vdot(flat, flat) if _HAS_BLAS else np.einsum("i,i->", flat, flat))


def squared_lengths(Z: Matrix) -> Vector:
    """|z|^2 of each column."""
    lengths: Vector = np.einsum("ij,ij->j", Z, Z)
    return lengths
