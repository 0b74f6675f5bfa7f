"""Logistic regression, by Newton's method.

Each point is a row z = (x, 1) of Z, with its class marked by a 1 in the same row of T. Each class
has a row of weights in W, and its posterior is P = softmax(W z).
"""

from collections.abc import Callable, Generator

import numpy as np

from patrec.arrays import Matrix, Vector
from patrec.errors import PatrecError
from patrec.estimators.classifier import PosteriorClassifier
from patrec.estimators.moments import estimate
from patrec.estimators.rules import BayesRule, LinearRule, Rule
from patrec.estimators.sample import Sample
from patrec.estimators.steps import Step, Steps
from patrec.numerals import significant
from patrec.numerics.chunks import blocks
from patrec.numerics.logs import log, softmax
from patrec.numerics.newton import softmax_hessian, solver
from patrec.numerics.products import centred, inner_products, matmul
from patrec.options import Option
from patrec.work import Work

MOST_STEPS = 100
MOST_WEIGHTS = 4000


def cross_entropy(W: Matrix, Z: Matrix, T: Matrix, R: Matrix) -> Work[tuple[float, Vector, Matrix]]:
    """The cost -sum ln P(true class | x) + sum w'R w / 2, its gradient, and the posteriors.

    Only differences between classes matter. So the penalty is on weights measured from their mean,
    and the first class's weights stay at zero and have no gradient.
    """
    gradient = (W - W.sum(axis=0) / len(W)) @ R
    cost, P = (gradient * W).sum() / 2, np.empty(T.shape, order="F")
    for rows in blocks(len(Z), min(sum(W.shape), 32)):
        g = inner_products(Z[rows], W)
        P[rows], log_totals = softmax(g, axis=1)
        cost += (log_totals - (g * T[rows]).sum(axis=1)).sum()
        gradient += matmul((P[rows] - T[rows]).T, Z[rows])
        yield None
    return float(cost), gradient[1:].ravel(), P


def newton(
    W: Matrix, Z: Matrix, T: Matrix, R: Matrix, show: Callable[[int, Matrix, float], Step[Rule]]
) -> Generator[Step[Rule] | None, None, bool]:
    """Repeat W <- W - H^-1 gradient, and show each W. Return whether the optimum is finite."""
    cost, gradient, P = yield from cross_entropy(W, Z, T, R)
    yield show(0, W, cost)
    K, solve, gain = len(W), None, 0.0
    if K == 1:
        return True
    for t in range(1, MOST_STEPS + 1):
        # The Hessian H is slow to find, so it is kept while each step gains a hundredfold with it.
        if solve is None or not 0 <= gradient @ (change := solve(gradient)) < gain / 100:
            H = yield from softmax_hessian(P[:, 1:], Z)
            if R.any():
                H += np.kron(np.eye(K - 1) - 1 / K, R)
            solve = yield from solver(H + (1e-13 * H.diagonal().max() + 1e-100) * np.eye(len(H)))
            change = solve(gradient)
        step = np.zeros(W.shape)
        step[1:] = change.reshape(K - 1, -1)
        if (gain := float(gradient @ change)) < 1e-8:
            yield show(t, W - step, cost)
            # At a true optimum the step vanishes too. On separable classes it never does.
            return bool(R.any() or np.abs(inner_products(Z, step)).max() < 0.1)
        for _ in range(40):  # Halve a step that goes too far.
            trial, gradient, P = yield from cross_entropy(W - step, Z, T, R)
            if trial <= cost * (1 + 1e-12):
                break
            step /= 2
        W, cost = W - step, trial
        yield show(t, W, cost)
    return bool(R.any() or (P.argmax(axis=1) != T.argmax(axis=1)).any())


class Logistic(PosteriorClassifier):
    """P(k | x) = softmax(b_k'x + c_k), minimising -sum ln P(y | x) + penalty sum |b_k|^2 / 2."""

    name = "logistic"
    title = "Logistic"
    group = "Linear discriminants"
    position = 6
    summary = "Fits the posteriors directly, as a softmax of linear functions."
    about_steps = (
        "Each iteration is a step of Newton's method, which lowers the cross-entropy: the mean of "
        "−ln P(true class | x). The run starts from LDA's weights, or from zero if those are large."
    )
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

    def _steps(self, sample: Sample) -> Steps[Rule]:
        (n, d), K, task = sample.X.shape, len(sample.counts), sample.task
        if (K - 1) * (d + 1) > MOST_WEIGHTS:
            raise PatrecError(
                f"Logistic fits at most {MOST_WEIGHTS:,} weights. Use fewer features or classes."
            )
        moments, shares = (yield from estimate(sample)), sample.counts / n
        mean = moments.means[0] + shares @ (moments.means - moments.means[0])
        gaps = moments.means - mean
        total = moments.pooled + (shares * gaps.T) @ gaps
        # Whitened features A (x - mean) keep Newton's equations well conditioned in any units.
        _, A = moments.whitener(total + self.penalty / n * np.eye(d))
        Z = np.ones((n, len(A) + 1), order="F")
        for rows in blocks(n, d):
            Z[rows, :-1] = inner_products(centred(sample.X[rows], mean).T, A)
            yield None
        T = np.eye(K).take(sample.y, axis=1).T
        R = np.zeros((len(A) + 1, len(A) + 1))
        R[:-1, :-1] = self.penalty * A @ A.T
        name = "Penalised cross-entropy" if self.penalty else "Cross-entropy"
        shift = log(task.priors / shares)  # from the sample's priors to those that were asked for

        def show(t: int, W: Matrix, cost: float) -> Step[Rule]:
            g = LinearRule(W[:, :-1] @ A, W[:, -1] + shift, mean)
            caption = f"Iteration {t}: the {name.lower()} is {significant(cost / n, 5)} per point."
            return Step(BayesRule(g, task.loss), {name: cost / n}, caption, None, t / MOST_STEPS)

        if not (yield from newton(_start(gaps @ A.T, shares), Z, T, R, show)):
            task.notes.append(
                "Some classes are separable, so no finite optimum exists and the posteriors are "
                "overconfident. Add a penalty to temper them."
            )
        return None


def _start(means: Matrix, shares: Vector) -> Matrix:
    """LDA's weights for whitened features, unless they are so large that posteriors saturate."""
    within = (1 + 1e-6) * np.eye(means.shape[1]) - (shares * means.T) @ means
    b = np.linalg.solve(within, means.T).T
    if (b * b).sum(axis=1).max() > 25:
        b[:] = 0
    weights: Matrix = np.column_stack([b, np.log(shares) - (b * means).sum(axis=1) / 2])
    weights -= weights[0].copy()
    return weights
