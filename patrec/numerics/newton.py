"""What makes Newton's method fast and safe for `classifiers/logistic.py`, in the same symbols."""

from collections.abc import Callable

import numpy as np

from patrec.arrays import Matrix, Vector
from patrec.numerics.chunks import blocks
from patrec.numerics.products import centred, inner_products, matmul
from patrec.work import Work


class Hessian:
    """H, the second derivatives of the cost with respect to the weights.

    It is slow to find, so an old one is kept while each step gains a hundredfold with it.
    """

    def __init__(self, Z: Matrix, R: Matrix) -> None:
        self._Z, self._R, self._gain = Z, R, 0.0
        self._solve: Callable[[Vector], Vector] | None = None

    def solve(self, gradient: Matrix, P: Matrix) -> Work[Matrix]:
        """H^-1 gradient. Only differences between classes matter, so the first does not move."""
        K, g = len(gradient), gradient[1:].ravel()
        if self._solve is None or not 0 <= g @ (change := self._solve(g)) < self._gain / 100:
            H = yield from softmax_hessian(P[:, 1:], self._Z)
            if self._R.any():
                H += np.kron(np.eye(K - 1) - 1 / K, self._R)
            H += (1e-13 * H.diagonal().max() + 1e-100) * np.eye(len(H))
            self._solve = yield from solver(H)
            change = self._solve(g)
        self._gain, step = float(g @ change), np.zeros(gradient.shape)
        step[1:] = change.reshape(K - 1, -1)
        return step


def descend(
    W: Matrix,
    step: Matrix,
    cost: float,
    cost_at: Callable[[Matrix], Work[tuple[float, Matrix, Matrix]]],
) -> Work[tuple[Matrix, float, Matrix, Matrix]]:
    """W - step, and what `cost_at` gives there. The step is halved while it raises the cost."""
    for _ in range(40):
        trial, gradient, P = yield from cost_at(W - step)
        if trial <= cost * (1 + 1e-12):
            break
        step = step / 2
    return W - step, trial, gradient, P


def overall_moments(shares: Vector, means: Matrix, pooled: Matrix) -> tuple[Vector, Matrix]:
    """The mean and covariance of all the classes together."""
    mean = means[0] + shares @ (means - means[0])
    gaps = means - mean
    return mean, pooled + (shares * gaps.T) @ gaps


def whitened(X: Matrix, mean: Vector, A: Matrix) -> Work[Matrix]:
    """A row (A (x - mean), 1) for each row x."""
    Z = np.ones((len(X), len(A) + 1), order="F")
    for rows in blocks(*X.shape):
        Z[rows, :-1] = inner_products(centred(X[rows], mean).T, A)
        yield None
    return Z


def starting_weights(means: Matrix, shares: Vector) -> Matrix:
    """LDA's weights for whitened features, unless they are so large that posteriors saturate."""
    within = (1 + 1e-6) * np.eye(means.shape[1]) - (shares * means.T) @ means
    b = np.linalg.solve(within, means.T).T
    if (b * b).sum(axis=1).max() > 25:
        b[:] = 0
    weights: Matrix = np.column_stack([b, np.log(shares) - (b * means).sum(axis=1) / 2])
    weights -= weights[0].copy()
    return weights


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
