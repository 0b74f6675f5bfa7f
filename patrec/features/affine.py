"""The map that every feature step makes."""

from dataclasses import dataclass

import numpy as np

from patrec.arrays import Matrix, Vector
from patrec.numerics.chunks import in_chunks
from patrec.numerics.products import centred, matmul


@dataclass(frozen=True, eq=False)
class Affine:
    """z = matrix (x - origin) + offset. The origin keeps a large offset in x out of the sums."""

    matrix: Matrix
    """(outputs, inputs)"""
    origin: Vector
    offset: Vector

    @classmethod
    def about(cls, origin: Vector, matrix: Matrix) -> "Affine":
        return cls(matrix, origin, np.zeros(len(matrix)))

    @classmethod
    def picking(cls, columns: list[int], inputs: int) -> "Affine":
        matrix = np.equal.outer(columns, np.arange(inputs)).astype(np.float64)
        return cls.about(np.zeros(inputs), matrix)

    def __call__(self, X: Matrix) -> Matrix:
        """z for each row of X."""
        if np.count_nonzero(self.matrix, axis=1).max() <= 1:  # it only picks and scales
            columns = np.abs(self.matrix).argmax(axis=1)
            Z = (X[:, columns] - self.origin[columns]) * self.matrix.sum(axis=1)
        else:
            Z = in_chunks(lambda x: matmul(self.matrix, centred(x, self.origin)), X, X.shape[1]).T
        shifted: Matrix = Z + self.offset
        return shifted
