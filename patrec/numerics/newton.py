"""The two slow parts of a Newton step, as work that pauses."""

from collections.abc import Callable

import numpy as np

from patrec.arrays import Matrix, Vector
from patrec.numerics.chunks import blocks
from patrec.numerics.products import matmul
from patrec.work import Work


def softmax_hessian(P: Matrix, Z: Matrix) -> Work[Matrix]:
    """The matrix whose block (k, j) is the sum over the rows of P_k ([k = j] - P_j) z z'."""
    K, d = P.shape[1], Z.shape[1]
    H = np.zeros((K, d, K, d))
    for rows in blocks(len(Z), d):
        for k in range(K):
            for j in range(k + 1):
                root = Z[rows].T * np.sqrt(P[rows, k] * np.abs((j == k) - P[rows, j]))
                H[k, :, j] += matmul(root, root.T) * (1 if j == k else -1)
                H[j, :, k] = H[k, :, j]
                yield None
    return H.reshape(K * d, K * d)


def solver(H: Matrix) -> Work[Callable[[Vector], Vector]]:
    """The function b -> H^-1 b, for a positive definite H. It factors H = L D L' by blocks."""
    if len(H) <= 64:
        return np.linalg.inv(H).dot
    parts = [slice(start, start + 64) for start in range(0, len(H), 64)]
    L, LD = np.zeros_like(H), np.zeros_like(H)
    for J in parts:
        done, rest = slice(J.start), slice(J.start, None)
        LD[rest, J] = H[rest, J] - matmul(L[rest, done], LD[J, done].T)
        if J.stop < len(H):
            L[J.stop :, J] = np.linalg.solve(LD[J, J], LD[J.stop :, J].T).T
            yield None

    def solve(b: Vector) -> Vector:
        x = b.copy()
        for J in parts:
            x[J] -= L[J] @ x
        for J in reversed(parts):
            x[J] = np.linalg.solve(LD[J, J], x[J]) - x @ L[:, J]
        return x

    return solve
