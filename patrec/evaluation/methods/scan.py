"""Any rule in one or two dimensions: step along lines, and bisect wherever its decision changes.

Only `predict` is used, so a region can hide between the points that are tried. Three things keep
that within the tolerance. The points are so dense that each stands for a fraction of it. Each line
also tries its closest approach to every part, true or fitted, where a thin class wins if it wins
anywhere. And strips that were hit by a single point tell how much more of their kind was missed.
"""

from itertools import islice

import numpy as np

from patrec.arrays import Array, Labels, Matrix, Vector
from patrec.distributions import Gaussian
from patrec.evaluation.methods.fans import Fans
from patrec.evaluation.methods.quadrature import NODES, integrate
from patrec.evaluation.methods.task import MOST_STEPS, Choices, ErrorTask, Steps

_BLIND = 3  # A region as heavy as this many points may go unseen.
_RUNGS = 37  # Evenly spaced points, for the tails.
_THIN = 3  # A part this many times narrower than a fan's own is aimed at.
_HALVINGS = 13
_GOLDEN = (5**0.5 - 1) / 2


def scan(task: ErrorTask, fans: Fans, tolerance: float) -> Steps:
    return islice(_ever_denser(task, fans, tolerance), 3 * MOST_STEPS)


def _ever_denser(task: ErrorTask, fans: Fans, tolerance: float) -> Steps:
    most = MOST_STEPS * task.rule.batch // len(task.parts)
    points = min(int(1.7 * _BLIND / max(tolerance, 1e-9)), most) + 1
    while True:
        scanner = _Scanner(task, fans, max(points, 2000))
        for result in scanner.one_line() if fans.single_line else scanner.sweep(tolerance):
            yield result
            if result and 4 * points < most and scanner.unseen().max() > 0.8 * tolerance:
                points *= 4
                break
        else:
            return


class _Scanner:
    """One survey of every fan, with about `points` evenly weighted points in each."""

    def __init__(self, task: ErrorTask, fans: Fans, points: int) -> None:
        self.task, self.fans, self.points = task, fans, points
        self.owners = np.arange(len(task.parts))
        self.missed = np.zeros(len(task.parts))
        low, high = fans.ends.T
        self.ladder = np.linspace(low, high, _RUNGS, axis=1)
        self.rungs = np.linspace(low, high, 721, axis=1)
        # Points follow the probability, with a quarter more by the origin, where lines hold little.
        near = self.rungs.clip(-0.4, 0.4)
        near = (near - near[:, :1]) / np.ptp(near, axis=1, keepdims=True)
        self.shares = (1 - fans.beyond(self.owners, self.rungs) + near / 4) / 1.25
        # Each fan's axes, and the way to each part's mean, in that part's own whitened units.
        fitted = [p for p in task.rule.parts if isinstance(p, Gaussian) and p not in task.parts]
        own = np.linalg.inv(fans.axes)
        whiteners = np.array([*own, *(part.covariance.whitener for part in fitted)])
        gaps = np.array([part.mean for part in (*task.parts, *fitted)]) - fans.origins[:, None]
        self.stretch = whiteners @ fans.axes[:, None]
        self.targets = (whiteners @ gaps[..., None])[..., 0]
        self.bearings = gaps @ own.swapaxes(1, 2)

    def one_line(self) -> Steps:
        table = np.zeros((len(self.owners), self.task.rule.choices))
        for part in self.owners:
            owner, u = self.owners[[part]], np.ones((1, 1))
            r, hints = self._places(owner, u, self.points * 5 // 4, np.full(1, _GOLDEN))
            for first in range(0, r.shape[1] - 1, self.task.rule.batch):
                if part or first:
                    yield None
                stretch = r[:, first : first + self.task.rule.batch + 1]
                shares, doubt = self._trace(owner, u, stretch, hints)
                table[part] += shares[0]
                self.missed[part] += doubt[0]
        yield Choices("thresholds found by search", table, self.unseen())

    def sweep(self, tolerance: float) -> Steps:
        arcs = int(np.ceil((1.3 * self.points) ** 0.5 / NODES))
        nodes = int(1.25 * self.points / (arcs * NODES)) + 1
        surveying = True

        def along(owner: Labels, t: Matrix) -> Array:
            line_owner = np.repeat(owner, NODES)
            u = self.fans.directions(owner, t).reshape(-1, 2)
            r, hints = self._places(line_owner, u, nodes, t.ravel() * (1e6 * _GOLDEN) % 1)
            shares, doubt = self._trace(line_owner, u, r, hints)
            if surveying:  # Later rounds go where the trouble is, so they are no fair sample.
                np.add.at(self.missed, line_owner, doubt * np.gradient(t, axis=1).ravel())
            return shares.reshape(*t.shape, -1)

        _, narrowness, axes = np.linalg.svd(self.stretch)
        thin = narrowness[..., 0] > _THIN
        aims = [self.fans.turns(towards) * thin for towards in (self.bearings, axes[:, :, -1])]
        even = np.tile(np.linspace(0, 1, arcs + 1), (len(self.owners), 1))
        for result in integrate(
            along,
            np.hstack([even, *aims]),
            lambda table: self.task.allowance(table, tolerance) / 5,
            lines_per_step=self.task.rule.batch // (nodes + _RUNGS + 4 * _HALVINGS),
        ):
            if result is None:
                yield None
                continue
            surveying = False
            table, error = result
            method = "boundaries found by search along lines, and quadrature"
            yield Choices(method, table, error + self.unseen())

    def unseen(self) -> Vector:
        return self.missed + _BLIND / self.points

    def _places(
        self, owner: Labels, u: Matrix, nodes: int, jitter: Vector
    ) -> tuple[Matrix, Matrix]:
        """The sorted r to try on each line, and those of them that aim at another part."""
        even = (np.arange(nodes) + jitter[:, None]) / nodes
        for part in set(owner.tolist()):
            rows = owner == part
            even[rows] = np.interp(even[rows], self.shares[part], self.rungs[part])
        heading = np.einsum("npij,nj->npi", self.stretch[owner], u)
        hints = (heading * self.targets[owner]).sum(axis=2) / (heading**2).sum(axis=2)
        hints = np.clip(hints, *self.fans.ends[owner].T[:, :, None])
        return np.sort(np.hstack([even, self.ladder[owner], hints]), axis=1), hints

    def _trace(self, owner: Labels, u: Matrix, r: Matrix, hints: Matrix) -> tuple[Matrix, Vector]:
        """Each line's probability by choice between its first and last r, and the doubt in it."""
        decide = self.task.rule.decide
        start = self.fans.origins[owner].T
        heading = np.einsum("nij,nj->in", self.fans.axes[owner], u)
        X = (start[:, :, None] + heading[:, :, None] * r).reshape(len(start), -1)
        labels = decide(X.T).reshape(r.shape)
        shares, doubt = np.zeros((len(r), self.task.rule.choices)), np.zeros(len(r))

        def beyond(line: Labels, place: Vector) -> Vector:
            return self.fans.beyond(owner[line], place[:, None])[:, 0]

        every = np.arange(len(r))
        shares[every, labels[:, 0]] += beyond(every, r[:, 0])
        shares[every, labels[:, -1]] -= beyond(every, r[:, -1])
        changes = labels[:, 1:] != labels[:, :-1]

        line, i = np.nonzero(changes[:, 1:] & (labels[:, 2:] == labels[:, :-2]))
        lucky = (r[line, i + 1, None] != hints[line]).all(axis=1)
        np.add.at(doubt, line, lucky * (beyond(line, r[line, i]) - beyond(line, r[line, i + 2])))

        line, i = np.nonzero(changes)
        low, high = r[line, i], r[line, i + 1]
        before, after = labels[line, i], labels[line, i + 1]
        for _ in range(_HALVINGS):
            if not 0 < len(line) <= r.size // 8:  # More than that is a rule made of noise.
                break
            middle = (low + high) / 2
            found = decide((start[:, line] + heading[:, line] * middle).T)
            # Keep each half that still holds a change: both, if a third decision lies between.
            halves = np.concatenate([found != before, found != after])
            line, low, high, before, after = (
                np.concatenate(pair)[halves]
                for pair in (
                    (line, line),
                    (low, middle),
                    (middle, high),
                    (before, found),
                    (found, after),
                )
            )
        past_low, past_high = beyond(line, low), beyond(line, high)
        np.add.at(shares, (line, before), -(past_low + past_high) / 2)
        np.add.at(shares, (line, after), (past_low + past_high) / 2)
        np.add.at(doubt, line, past_low - past_high)
        return shares, doubt
