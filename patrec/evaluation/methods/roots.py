"""Linear and quadratic rules with any number of classes, in one or two dimensions.

Along a line of a fan each discriminant is a r^2 + b r + c, so the decision can change only at the
roots of their differences, which are known exactly.
"""

from itertools import islice

import numpy as np

from patrec.arrays import Array, Labels, Matrix
from patrec.evaluation.decider import Polynomials
from patrec.evaluation.methods.conics import Conics, corners, pairs, solve
from patrec.evaluation.methods.fans import Fans
from patrec.evaluation.methods.quadrature import integrate
from patrec.evaluation.methods.task import MOST_STEPS, Choices, ErrorTask, Steps
from patrec.numerics.choosing import arg_max
from patrec.numerics.chunks import blocks


def roots(task: ErrorTask, rule: Polynomials, fans: Fans, tolerance: float) -> Steps:
    conics = Conics.of(rule, fans)
    classes, choices = len(rule.classes), task.rule.choices
    first, second = pairs(classes)
    ends = fans.ends
    owners = np.arange(len(task.parts))

    def trace(owner: Labels, t: Matrix) -> Array:
        a, b, c = conics.along(owner, fans.directions(owner, t))
        found = solve(*(each[first] - each[second] for each in (a, b, c)))
        low, high = ends[owner].T[:, :, None]
        edges = np.empty((len(found) + 2, *t.shape))
        edges[0], edges[-1] = low, high
        edges[1:-1] = np.fmin(np.where(found > low, found, high), high)
        edges.sort(axis=0)
        edges = edges[: (edges < high).any(axis=(1, 2)).sum() + 1]
        # Each stretch between neighbouring roots goes to the class that wins at its middle.
        r = (edges[1:] + edges[:-1]) / 2
        winner = arg_max((a[:, None] * r + b[:, None]) * r + c[:, None])
        beyond = fans.beyond(owner, edges.swapaxes(0, 1)).swapaxes(0, 1)
        cells = np.arange(t.size).reshape(t.shape) * choices + rule.classes[winner]
        shares = np.bincount(cells.ravel(), (beyond[:-1] - beyond[1:]).ravel(), t.size * choices)
        return shares.astype(float).reshape(*t.shape, choices)

    def along(owner: Labels, t: Matrix) -> Array:
        runs = blocks(len(t), 2 * t.shape[1] * classes**3)
        return np.concatenate([trace(owner[rows], t[rows]) for rows in runs])

    if fans.single_line:
        table = along(owners, np.zeros((len(owners), 1)))[:, 0]
        yield Choices("exact thresholds", table, conics.rounding(table))
        return
    cuts = []
    per_step = max(4000 // classes**3, 1)
    for start in range(0, len(owners), per_step):
        if start:
            yield None
        cuts.append(corners(conics, ends, owners[start : start + per_step]))
    turns = fans.turns(np.concatenate(cuts))
    rounds = integrate(
        along,
        np.hstack([turns, np.tile(np.linspace(0, 1, 4), (len(owners), 1))]),
        lambda table: task.allowance(table, tolerance) * 0.9,
        lines_per_step=2_000_000 // (classes**3 + 200),
    )
    for result in islice(rounds, MOST_STEPS):
        if result is None:
            yield None
        else:
            table, error = result
            bound = error + conics.rounding(table)
            yield Choices("exact boundaries along lines, and quadrature", table, bound)
