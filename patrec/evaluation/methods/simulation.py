"""Any rule on any problem: draw points, and weigh each decision by the true posteriors.

At a point x, choice j has the expected cost r(j | x), the sum over k of P(k | x) costs[k, j]. So a
rule's expected cost is the least possible one plus its *excess*, the mean over x of

    r(its choice | x) - min_j r(j | x).

No term of that mean is negative, and most are zero or small. It therefore takes far fewer points
than counting mistakes does, and it never puts a rule below the best possible.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from patrec.arrays import Array, Labels, Matrix, Vector
from patrec.distributions import Distribution, Exponential, Gaussian
from patrec.evaluation.methods.task import MOST_STEPS, Choices, ErrorTask
from patrec.numerics.logs import softmax
from patrec.numerics.products import matmul
from patrec.streams import Stream

REPLICATES = 16
UNSEEN = 10
"""A region that should have had this many points gets none once in 22,000 times."""

_STANDARD_ERRORS = 5.5  # Student's t on 16 replicates passes this once in 16,000 times.
_STRIDES = np.sqrt([2, 3, 5, 7, 11, 13, 17, 19]) % 1
_SEED = Stream(0, "true error")


@dataclass(frozen=True)
class Sampled(Choices):
    """A simulated table. Its bound is the weight of the points that may have been missed."""

    replicates: Array
    """Independent estimates of the table."""
    excesses: Matrix
    """A row of independent estimates of the excess for each cost matrix."""

    def tolerance(self, task: ErrorTask, costs: Matrix) -> float:
        figures = (self.replicates * task.stakes(costs)).sum(axis=(1, 2))
        return float(margin(figures)) + self.unseen(task, costs)

    def confusion_tolerance(self, task: ErrorTask) -> Matrix:
        unseen = (task.weights * self.bound).max(axis=1, keepdims=True)
        tolerance: Matrix = margin(task.weights @ self.replicates) + unseen
        return tolerance

    def unseen(self, task: ErrorTask, costs: Matrix) -> float:
        """The most that the missed points can cost, which is when all are of the dearest part."""
        return float((self.bound * np.ptp(task.stakes(costs), axis=1)).max())


def simulation(task: ErrorTask, costs: Sequence[Matrix], share: float = 1) -> Iterator[Sampled]:
    """Ever better tables, with the excess under each of `costs`. The caller decides when to stop.

    Each step does this `share` of a step's usual work.
    """
    parts, choices, d = len(task.parts), task.rule.choices, task.parts[0].dimension
    sizes = batch_sizes(task, share / (1 / task.rule.batch + parts * (d + 4) ** 2 / 1e7))
    sums, excesses = np.zeros((REPLICATES, parts, choices)), np.zeros((len(costs), REPLICATES))
    replicate = np.repeat(np.arange(REPLICATES), sizes.sum())
    for step in range(MOST_STEPS):
        X = np.concatenate(draw(task, sizes, step), axis=1).reshape(-1, d)
        weights, chosen = _weights(task.parts, sizes, X), task.rule.decide(X)
        for part, row in enumerate(weights):
            cells = np.bincount(replicate * choices + chosen, row, REPLICATES * choices)
            sums[:, part] += cells.reshape(REPLICATES, choices)
        for excess, each in zip(excesses, costs, strict=True):
            r = matmul(task.stakes(each).T, weights)
            regret = r[chosen, np.arange(len(X))] - r[: len(task.priors)].min(axis=0)
            excess += np.bincount(replicate, regret)
        drawn = REPLICATES * sizes * (step + 1)
        yield Sampled(
            f"simulation of {int(drawn.sum()):,} points",
            _shares(sums.sum(axis=0)),
            UNSEEN / drawn,
            _shares(sums),
            excesses / (step + 1),
        )


def margin(replicates: Array) -> Array:
    """How far the mean of independent estimates, down the first axis, may be from the truth."""
    spread: Array = replicates.std(axis=0, ddof=1)
    return _STANDARD_ERRORS / np.sqrt(len(replicates)) * spread


def _weights(parts: Sequence[Distribution], sizes: Labels, X: Matrix) -> Matrix:
    """(parts, points): the share of each part that a point stands for, wherever it came from.

    With n_i points from part i, that is p_i(x) over the sum of n_j p_j(x).
    """
    n: Vector = sizes[:, None].astype(np.float64)
    weights: Matrix = softmax(np.array([part.logpdf(X) for part in parts]) + np.log(n))[0] / n
    return weights


def _shares(sums: Array) -> Array:
    shares: Array = sums / sums.sum(axis=-1, keepdims=True)
    return shares


def batch_sizes(task: ErrorTask, total: float) -> Labels:
    """Points for each part in one replicate of one step: more where the mass is, some for all."""
    share = np.sqrt(task.priors @ task.weights) + 0.1 / len(task.parts)
    sizes: Labels = np.ceil(share / share.sum() * total / REPLICATES).astype(np.intp)
    return sizes


def draw(task: ErrorTask, sizes: Labels, step: int) -> list[Array]:
    """This step's points from each part, as (replicates, size, features) arrays."""
    return [
        _points(part, int(size), step, _SEED.child(index))
        for index, (part, size) in enumerate(zip(task.parts, sizes, strict=True))
    ]


def _points(part: Distribution, size: int, step: int, stream: Stream) -> Array:
    d = part.dimension
    if d > len(_STRIDES) or not isinstance(part, Gaussian | Exponential):
        return part.sample(REPLICATES * size, stream.child(step)).reshape(REPLICATES, size, d)
    # Multiples of irrational strides fill the unit cube more evenly than random points do. A
    # random shift for each replicate makes its estimate unbiased and independent of the others.
    even = d + d % 2
    index = np.arange(step * size, (step + 1) * size)
    u = _STRIDES[:even, None, None] * index + stream.uniform(REPLICATES, even).T[:, :, None]
    u -= np.floor(u)
    if isinstance(part, Exponential):
        waits: Array = -np.log(1 - u[:d]) * part.mean[:, None, None]
        return waits.transpose(1, 2, 0)
    radius, angle = np.sqrt(-2 * np.log(1 - u[::2])), 2 * np.pi * u[1::2]
    z = np.concatenate([radius * np.cos(angle), radius * np.sin(angle)])[:d]
    X: Array = matmul(part.covariance.cholesky, z.reshape(d, -1)) + part.mean[:, None]
    return X.T.reshape(REPLICATES, size, d)
