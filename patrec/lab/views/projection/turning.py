"""The plane in which the direction V turns."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from patrec.arrays import Matrix, Vector
from patrec.distributions import Gaussian
from patrec.errors import PatrecError, quoted
from patrec.estimators.registry import catalogue
from patrec.evaluation.directions import Directions, Line, angle_of
from patrec.lab.data.samples import Data, PointSet
from patrec.lab.drawing.plane import Plane
from patrec.numerals import rounded
from patrec.problem import Problem
from patrec.theory.means import levelled

METHODS = {name: kind for name, kind in catalogue().items() if kind.criterion}
"""Those that choose V by a criterion."""
SIMULATED = 20_000
"""Points to find each angle's best threshold on, where the classes are not Gaussian."""
_STREAM = 2**20  # beyond those of the training and test samples, and of their repeats


@dataclass(frozen=True, eq=False)
class Stage:
    """The data seen in the plane z = B x. A direction u of the plane is V = B'u."""

    B: Matrix
    title: str
    """Which plane it is, unless that is plain."""
    seen: Data
    directions: Directions

    @cached_property
    def plane(self) -> Plane:
        return Plane.through(self.seen, 0, 1)

    @cached_property
    def centre(self) -> Vector:
        """Midway between the means. V turns about this point."""
        first, second = self.directions.gaussians.distributions
        return (first.mean + second.mean) / 2

    @cached_property
    def reach(self) -> float:
        """Half the diagonal of the plane's window."""
        left, right, bottom, top = self.plane.window
        return math.hypot(right - left, top - bottom) / 2

    @cached_property
    def methods(self) -> dict[str, Line]:
        """Each method's line in this plane, from the classes' moments."""
        lines = {}
        for name, kind in METHODS.items():
            rule = kind().design(self.directions.gaussians)
            if (length := float(np.linalg.norm(rule.coef_))) > 0:
                v0 = float(rule.intercept_[0]) / length
                lines[name] = self.directions.line(rule.coef_[0] / length, v0)
        return lines

    @cached_property
    def start(self) -> float:
        """Where the axis of angles begins, so that the good directions come near its middle."""
        middle = next((angle_of(line.V) for line in self.methods.values()), 0)
        return 30.0 * round(middle / 30) - 90

    def snapped(self, threshold: float) -> float:
        """In the few digits that are both stored and shown."""
        return rounded(threshold, self.reach / 10)

    def on_axis(self, u: Vector) -> float:
        """The angle of u or of -u, whichever lies on the axis."""
        angle = angle_of(u)
        return angle if 0 <= angle - self.start <= 180 else self.start + (angle - self.start) % 180


def stage_of(data: Data) -> Stage:
    return data.memo("stage", lambda: _stage(data))


def _stage(data: Data) -> Stage:
    covs = _covariances(data)
    means = levelled(data.means, np.array([cov.diagonal() for cov in covs]))
    B, features, title = _basis(data, means[1] - means[0], covs[0] + covs[1])
    flat = [B @ cov @ B.T for cov in covs]
    # A class of one point, or along a line, has no Gaussian; one a hair wider judges V alike.
    hair = 1e-10 * np.diag(np.where((total := (flat[0] + flat[1]).diagonal()) > 0, total, 1))
    gaussians = Problem(
        [Gaussian(B @ m, cov + hair) for m, cov in zip(means, flat, strict=True)], data.priors
    )
    training, problem = PointSet(data.training.X @ B.T, data.training.y), data.problem
    counted, noise = None if problem else (training.X, np.eye(2)[:, training.y]), 0.0
    if problem and not all(isinstance(each, Gaussian) for each in problem.distributions):
        X, weights = _stand_ins(data, problem)
        counted, noise = (X @ B.T, weights.T), 0 if _is_enumerated(data) else SIMULATED**-0.5
    seen = Data(
        data.names,
        features,
        data.loss,
        problem and gaussians,
        training,
        None,
        painted=data.painted,
    )
    return Stage(B, title, seen, Directions(gaussians, counted, noise))


def _is_enumerated(data: Data) -> bool:
    return data.is_binary and 2**data.dimension <= SIMULATED


def _stand_ins(data: Data, problem: Problem) -> tuple[Matrix, Matrix]:
    """Points that stand for the truth, and each class's weight at each. None is a test point."""
    if _is_enumerated(data):
        X = np.indices((2,) * data.dimension, dtype=float).reshape(data.dimension, -1).T
        return X, problem.joint(X)
    X, _ = problem.sample(SIMULATED, stream=_STREAM)
    return X, problem.posterior(X)


def _covariances(data: Data) -> list[Matrix]:
    if data.problem:
        return [p.cov for p in data.problem.distributions]
    for name, share in zip(data.names, data.priors, strict=True):
        if not share:
            raise PatrecError(
                f"No training row is of class {quoted(name)}, so no line can part them."
            )
    return [np.cov(data.training.rows(k).T, bias=True) for k in (0, 1)]


def _basis(data: Data, gap: Vector, spread: Matrix) -> tuple[Matrix, tuple[str, ...], str]:
    """Two features span the plane. Of more, take the plane that holds Fisher's V and the gap.

    A table's columns may be in any units, so there each is measured in its standard deviation.
    """
    if data.dimension == 2 and Plane.through(data, 0, 1).equal:
        return np.eye(2), data.features, ""
    deviation = np.sqrt(spread.diagonal() / 2 + gap**2 / 4)
    scale = np.where(deviation > 0, deviation, 1)
    fisher = np.linalg.lstsq(spread / np.outer(scale, scale), gap / scale, rcond=1e-10)[0] / scale
    if data.problem:
        scale = np.ones_like(scale)
    if data.dimension == 2:
        return np.diag(1 / scale), tuple(f"{name} / its SD" for name in data.features), ""
    names = "Fisher's V", "m₂ − m₁", *data.features
    basis: dict[str, Vector] = {}
    for name, v in zip(names, (fisher * scale, gap / scale, *np.eye(len(gap))), strict=True):
        rest = v - sum((v @ axis) * axis for axis in basis.values())
        if len(basis) < 2 and (length := np.linalg.norm(rest)) > 1e-6 * np.linalg.norm(v):
            basis[name] = rest / length
    first, second = basis
    title = f"Plane of {first} and {second}"
    return np.array([*basis.values()]) / scale, (f"along {first}", "across it"), title
