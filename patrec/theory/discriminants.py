"""Decision rules that are polynomials of degree one or two."""

from dataclasses import dataclass

import numpy as np

from patrec.arrays import Array, Matrix, Vector
from patrec.numerics.chunks import in_chunks
from patrec.numerics.logs import LOWEST
from patrec.numerics.products import centred, matmul


@dataclass(frozen=True, eq=False)
class Discriminants:
    """g_k(x) = z'A_k z + b_k'z + c_k with z = x - origin. The first largest g_k wins.

    A is (K, d, d), or None for a linear rule; b is (K, d); c is (K,), and -inf for a class that
    is never chosen. An origin near the data keeps a large offset from swamping the differences.
    """

    A: Array | None
    b: Matrix
    c: Vector
    origin: Vector

    def scores(self, X: Matrix) -> Matrix:
        """g_k(x), as (samples, K)."""
        constants = np.maximum(self.c, LOWEST)[:, None]

        def block(rows: Matrix) -> Matrix:
            Z = centred(rows, self.origin)
            g = matmul(self.b, Z)
            g += constants
            if self.A is not None:
                g += [np.einsum("ij,ij->j", Z, matmul(A, Z)) for A in self.A]
            return g

        return in_chunks(block, X, sum(self.b.shape)).T
