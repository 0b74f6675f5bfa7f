"""Logistic regression, by Newton's method."""

import numpy as np

from patrec.arrays import Labels, Matrix, Vector
from patrec.errors import PatrecError
from patrec.estimators.classifier import PosteriorClassifier
from patrec.estimators.moments import SampleMoments
from patrec.estimators.rules import BayesRule, LinearRule, Rule
from patrec.estimators.sample import Sample
from patrec.numerics.choosing import arg_max
from patrec.numerics.chunks import blocks
from patrec.numerics.logs import log, softmax
from patrec.numerics.products import centred, matmul
from patrec.options import Option

MOST_STEPS = 100
MOST_WEIGHTS = 4000


class Logistic(PosteriorClassifier):
    """P(k | x) = softmax(b_k'x + c_k), minimising -sum ln P(y | x) + penalty sum |b_k|^2 / 2."""

    name = "logistic"
    title = "Logistic"
    group = "Linear discriminants"
    position = 6
    summary = "Fits the posteriors directly, as a softmax of linear functions."
    options = (
        Option(
            "penalty",
            "Penalty",
            "number",
            "The cost of large weights. It keeps them finite on separable classes.",
            low=0,
            high=1e12,
            span=(0.001, 1000),
            logarithmic=True,
        ),
    )

    penalty: float = 0.0

    def _fit(self, sample: Sample) -> Rule:
        if (len(sample.counts) - 1) * (sample.task.dimension + 1) > MOST_WEIGHTS:
            raise PatrecError(
                f"Logistic fits at most {MOST_WEIGHTS:,} weights. Use fewer features or classes."
            )
        moments, n, K = SampleMoments(sample), len(sample.y), len(sample.counts)
        within, shares = moments.pooled, sample.counts / n
        mean = moments.means[0] + shares @ (moments.means - moments.means[0])
        gaps = moments.means - mean
        total = within + (shares * gaps.T) @ gaps
        # Whitened features make Newton's equations well conditioned, whatever the units.
        _, W = moments.whitener(total + self.penalty / n * np.eye(len(mean)))
        Z = np.empty((len(W) + 1, n))
        Z[-1] = 1
        for rows in blocks(n, len(Z)):
            Z[:-1, rows] = matmul(W, centred(sample.X[rows], mean))
        ridge = np.zeros((len(Z), len(Z)))
        ridge[:-1, :-1] = self.penalty * W @ W.T
        weights = _start(gaps @ W.T, shares)
        if K > 1 and not _newton(weights, Z, sample.y, ridge):
            sample.task.notes.append(
                "Some classes are separable, so no finite optimum exists and the posteriors are "
                "overconfident. Add a penalty to temper them."
            )
        c = weights[:, -1] + log(sample.task.priors / shares)
        return BayesRule(LinearRule(weights[:, :-1] @ W, c, mean), sample.task.loss)


def _start(means: Matrix, shares: Vector) -> Matrix:
    """LDA's weights for whitened features, unless they are so large that posteriors saturate."""
    within = (1 + 1e-6) * np.eye(means.shape[1]) - (shares * means.T) @ means
    b = np.linalg.solve(within, means.T).T
    if (b * b).sum(axis=1).max() > 25:
        b[:] = 0
    weights: Matrix = np.column_stack([b, np.log(shares) - (b * means).sum(axis=1) / 2])
    weights -= weights[0].copy()
    return weights


def _newton(weights: Matrix, Z: Matrix, y: Labels, ridge: Matrix) -> bool:
    """Minimise in place, with the first class's weights held at zero. Is the optimum finite?"""
    K, n = len(weights), len(y)
    coupling = np.eye(K) - 1 / K  # the penalty is on weights measured from their mean
    P = np.empty((K, n))

    def evaluate(w: Matrix) -> tuple[float, Vector]:
        """The objective and its gradient. The posteriors are left in P."""
        gradient = coupling @ w @ ridge
        value = (gradient * w).sum() / 2
        for rows in blocks(n, min(len(Z) + K, 32)):
            scores, targets = matmul(w, Z[:, rows]), y[rows] == np.arange(K)[:, None]
            P[:, rows], totals = softmax(scores)
            value += (totals - (scores * targets).sum(axis=0)).sum()
            gradient += matmul(P[:, rows] - targets, Z[:, rows].T)
        return value, gradient[1:].ravel()

    (value, gradient), inverse, gain = evaluate(weights), None, 0.0
    for _ in range(MOST_STEPS):
        # The last Hessian serves for as long as each step gains a hundredfold with it.
        if inverse is None or not 0 <= gradient @ inverse @ gradient < gain / 100:
            H = _curvature(P[1:], Z) + np.kron(coupling[1:, 1:], ridge)
            inverse = np.linalg.inv(H + (1e-13 * H.diagonal().max() + 1e-100) * np.eye(len(H)))
        step = np.zeros_like(weights)
        step[1:] = (inverse @ gradient).reshape(K - 1, -1)
        if (gain := float(gradient @ step[1:].ravel())) < 1e-8:
            weights -= step
            # At a true optimum the step vanishes too; on separable classes it never does.
            return bool(ridge.any() or np.abs(matmul(step, Z)).max() < 0.1)
        for _ in range(40):
            trial, gradient = evaluate(weights - step)
            if trial <= value * (1 + 1e-12):
                break
            step /= 2
        weights -= step
        value = trial
    return bool(ridge.any() or (arg_max(P) != y).any())


def _curvature(P: Matrix, Z: Matrix) -> Matrix:
    """The Hessian, whose block (k, l) is the sum of P_k ([k = l] - P_l) z z'."""
    K, d = len(P), len(Z)
    H = np.zeros((K, d, K, d))
    for rows in blocks(Z.shape[1], d):
        for k in range(K):
            for j in range(k + 1):
                root = Z[:, rows] * np.sqrt(P[k, rows] * np.abs((j == k) - P[j, rows]))
                H[k, :, j] += matmul(root, root.T) * (1 if j == k else -1)
                H[j, :, k] = H[k, :, j]
    return H.reshape(K * d, K * d)
