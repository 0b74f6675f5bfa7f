"""Logistic regression, by Newton's method.

Each point is a row z = (x, 1) of Z, with its class marked by a 1 in the same row of T. Each class
has a row of weights in W, and R is the penalty on them.

    posteriors      P = softmax(Z W')
    gradient        (P - T)' Z, and the penalty's
    Newton's step   W <- W - H^-1 gradient, where H is the Hessian of the cost
"""

from collections.abc import Callable, Generator
from functools import partial

import numpy as np

from patrec.arrays import Matrix
from patrec.errors import PatrecError
from patrec.estimators.classifier import PosteriorClassifier
from patrec.estimators.moments import estimate
from patrec.estimators.rules import BayesRule, LinearRule, Rule
from patrec.estimators.sample import Sample
from patrec.estimators.steps import Step, Steps
from patrec.numerals import significant
from patrec.numerics.chunks import blocks
from patrec.numerics.logs import log, softmax
from patrec.numerics.newton import Hessian, descend, overall_moments, starting_weights, whitened
from patrec.numerics.products import inner_products, matmul
from patrec.options import Option
from patrec.work import Work

MOST_STEPS = 100
MOST_WEIGHTS = 4000


def cross_entropy(W: Matrix, Z: Matrix, T: Matrix, R: Matrix) -> Work[tuple[float, Matrix, Matrix]]:
    """The cost -sum ln P(true class | x) + sum w'R w / 2, its gradient, and the posteriors.

    Only differences between classes matter. So the penalty is on weights measured from their mean.
    """
    gradient = (W - W.sum(axis=0) / len(W)) @ R
    cost, P = (gradient * W).sum() / 2, np.empty(T.shape, order="F")
    for rows in blocks(len(Z), min(sum(W.shape), 32)):
        g = inner_products(Z[rows], W)
        P[rows], log_totals = softmax(g, axis=1)
        cost += (log_totals - (g * T[rows]).sum(axis=1)).sum()
        gradient += matmul((P[rows] - T[rows]).T, Z[rows])
        yield None
    return float(cost), gradient, P


def newton(
    W: Matrix, Z: Matrix, T: Matrix, R: Matrix, show: Callable[[int, Matrix, float], Step[Rule]]
) -> Generator[Step[Rule] | None, None, bool]:
    """Repeat W <- W - H^-1 gradient, and show each W. Return whether the optimum is finite."""
    cost_at, H = partial(cross_entropy, Z=Z, T=T, R=R), Hessian(Z, R)
    cost, gradient, P = yield from cost_at(W)
    yield show(0, W, cost)
    if len(W) == 1:
        return True
    for t in range(1, MOST_STEPS + 1):
        step = yield from H.solve(gradient, P)  # H^-1 gradient
        if np.vdot(gradient, step) < 1e-8:  # The cost can hardly fall any more.
            yield show(t, W - step, cost)
            # At a true optimum the step vanishes too. On separable classes it never does.
            return bool(R.any() or np.abs(inner_products(Z, step)).max() < 0.1)
        # W <- W - step, or a part of that step if all of it would raise the cost.
        W, cost, gradient, P = yield from descend(W, step, cost, cost_at)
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
        # Whitened features A (x - mean) keep Newton's equations well conditioned in any units.
        mean, S = overall_moments(shares, moments.means, moments.pooled)
        _, A = moments.whitener(S + self.penalty / n * np.eye(d))
        Z = yield from whitened(sample.X, mean, A)
        T = np.eye(K).take(sample.y, axis=1).T
        R = np.zeros((len(A) + 1, len(A) + 1))
        R[:-1, :-1] = self.penalty * A @ A.T
        name = "Penalised cross-entropy" if self.penalty else "Cross-entropy"
        shift = log(task.priors / shares)  # from the sample's priors to those that were asked for

        def show(t: int, W: Matrix, cost: float) -> Step[Rule]:
            g = LinearRule(W[:, :-1] @ A, W[:, -1] + shift, mean)
            caption = f"Iteration {t}: the {name.lower()} is {significant(cost / n, 5)} per point."
            return Step(BayesRule(g, task.loss), {name: cost / n}, caption, None, t / MOST_STEPS)

        W = starting_weights((moments.means - mean) @ A.T, shares)
        if not (yield from newton(W, Z, T, R, show)):
            task.notes.append(
                "Some classes are separable, so no finite optimum exists and the posteriors are "
                "overconfident. Add a penalty to temper them."
            )
        return None
