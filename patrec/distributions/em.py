"""Fitting a Gaussian mixture by expectation-maximisation."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Array, Matrix, Vector
from patrec.checks import as_numbers, as_sample
from patrec.distributions.gaussian import Gaussian
from patrec.distributions.k_means import k_means, memberships
from patrec.distributions.mixture import Mixture
from patrec.distributions.spans import check_spans
from patrec.errors import PatrecError
from patrec.numerics.chunks import blocks, in_chunks
from patrec.numerics.logs import softmax
from patrec.numerics.moments import feature_squares, mean_and_squares
from patrec.numerics.products import centred, matmul
from patrec.options import Option
from patrec.streams import Stream

COMPONENTS = Option("components", "Components", "integer", "Gaussians to mix.", 1, 100, span=(1, 8))
COVARIANCE = Option(
    "covariance",
    "Covariance",
    "choice",
    "The shape that each component may take.",
    choices=("full", "diagonal", "spherical"),
)
_ITERATIONS = Option("iterations", "Iterations", "integer", low=0)
FLOOR = 1e-6
"""No component's variance, in any direction, falls below this share of the data's."""


@dataclass(frozen=True, eq=False)
class EMStep:
    """A mixture, its (samples, components) responsibilities, and the sum of ln p(x)."""

    _build: Callable[[], Mixture]
    responsibilities: Matrix
    log_likelihood: float
    notes: tuple[str, ...] = ()

    @cached_property
    def mixture(self) -> Mixture:
        """Built when asked for: on a small sample that costs more than the iteration does."""
        return self._build()


class Estimate(NamedTuple):
    """All the components' parameters in arrays, for the features u = (x - origin) / scale."""

    weights: Vector
    means: Matrix
    covariances: Array

    def mixture(self, origin: Vector, scale: Vector) -> Mixture:
        means, covariances = origin + self.means * scale, self.covariances * np.outer(scale, scale)
        return Mixture(list(map(Gaussian, means, covariances)), self.weights)

    def log_terms(self, U: Matrix) -> Matrix:
        """ln w_j N(u; m_j, S_j), a row per component, for the columns (u, 1) of U."""
        (count, d), W = self.means.shape, np.linalg.inv(np.linalg.cholesky(self.covariances))
        whiten = np.concatenate([W, -W @ self.means[:, :, None]], axis=2).reshape(-1, d + 1)
        terms = np.empty((count, U.shape[1]))
        for block in blocks(U.shape[1], len(whiten) + d):
            Z = matmul(whiten, U[:, block]).reshape(count, d, -1)
            np.einsum("kij,kij->kj", Z, Z, out=terms[:, block])
        peaks = np.log(W.diagonal(0, 1, 2)).sum(axis=1) - d / 2 * math.log(2 * math.pi)
        terms *= -0.5
        terms += (np.log(self.weights) + peaks)[:, None]
        return terms


def spreads(variances: Vector) -> Vector:
    """Standard deviations to measure by. A constant feature borrows the largest."""
    return np.sqrt(np.where(variances > 1e-90, variances, max(variances.max(), 1e-90)))


def em_steps(
    X: ArrayLike,
    components: int = 2,
    covariance: str = "full",
    start: Mixture | ArrayLike | None = None,
    seed: int = 0,
    *,
    iterations: int = 200,
    tolerance: float = 1e-4,
    scale: Vector | None = None,
) -> Iterator[EMStep]:
    """The start, then each iteration, until the mean of ln p(x) gains less than `tolerance`.

    `start` is a mixture, or a row of starting means per component. By default k-means++ picks them.
    `scale` is for rows of a larger, checked table: its standard deviations, which set the floor.
    """
    COMPONENTS.check(components)
    COVARIANCE.check(covariance)
    _ITERATIONS.check(iterations)
    points = as_sample(X)
    if scale is None:
        check_spans(points)
    fitting = _Fitting(points, covariance, scale)
    step = fitting.start(start, components, seed)
    before = -np.inf
    for _ in range(iterations):
        yield step
        if step.log_likelihood - before < tolerance * len(points):
            return
        before, step = step.log_likelihood, fitting.iterate(step.responsibilities.T)
    if step.log_likelihood - before >= tolerance * len(points):
        stopped = f"EM was stopped after {iterations} iterations, still improving."
        step = replace(step, notes=(*step.notes, stopped))
    yield step


class _Fitting:
    """EM's steps on one sample, which is held as the columns (u, 1) of U."""

    def __init__(self, points: Matrix, covariance: str, scale: Vector | None) -> None:
        n, d = points.shape
        self.points, self.covariance = points, covariance
        self.origin, squares = mean_and_squares(points, np.arange(n), feature_squares)
        self.scale = spreads(squares / n) if scale is None else scale
        self.U = np.ones((d + 1, n))  # the ones make a sum of u u' give the counts and means too
        for block in blocks(n, 2 * d):
            self.U[:-1, block] = centred(points[block], self.origin) / self.scale[:, None]
        self.log_units = n * float(np.log(self.scale).sum())  # from the density of u to that of x
        self.notes: dict[str, None] = {}

    def start(self, start: Mixture | ArrayLike | None, components: int, seed: int) -> EMStep:
        """The given mixture, or the one that gives each point wholly to its nearest centre."""
        d = len(self.origin)
        if isinstance(start, Mixture):
            _check_start((len(start.weights), start.dimension), components, d)
            R, logs = softmax(in_chunks(start.log_terms, self.points, d + components))
            if not np.isfinite(logs).all():
                raise PatrecError("The start gives some points no density. Start from Gaussians.")
            return EMStep(lambda: start, R.T, float(logs.sum()))
        if start is None:
            centres = k_means(self.U[:-1], components, Stream(seed, "em"))
        else:
            means = as_sample(as_numbers(start, "The start"))
            _check_start(means.shape, components, d)
            centres = (means - self.origin) / self.scale
        if len(centres) < components:
            self.notes[f"There are too few different points for {components} components."] = None
        return self.iterate(memberships(self.U[:-1], centres))

    def iterate(self, R: Matrix) -> EMStep:
        """From responsibilities, a row per component, to the likeliest mixture and its own."""
        return self.expect(self.maximise(R))

    def maximise(self, R: Matrix) -> Estimate:
        """The M step: each component's share, mean and covariance, with the points weighed by R."""
        U, (size, n) = self.U, self.U.shape
        sums = np.zeros((len(R), size, size))
        for block in blocks(n, (len(R) + 1) * size):
            weighted = (R[:, None, block] * U[:, block]).reshape(len(R) * size, -1)
            sums += matmul(weighted, U[:, block].T).reshape(sums.shape)
        if sums[:, -1, -1].min() < 1e-100:
            self.notes["A component was left with no points, and was dropped."] = None
            sums = sums[sums[:, -1, -1] >= 1e-100]
        moments = sums / sums[:, -1:, -1:]
        means = moments[:, -1, :-1]
        S = moments[:, :-1, :-1] - means[:, :, None] * means[:, None]
        S, floored = _constrain((S + S.swapaxes(1, 2)) / 2, self.covariance, self.scale)
        if floored:
            self.notes["A component collapsed, so its variance is held at a floor."] = None
        return Estimate(sums[:, -1, -1] / n, means, S)

    def expect(self, estimate: Estimate) -> EMStep:
        """The E step: each component's posterior probability at each point."""
        R, logs = softmax(estimate.log_terms(self.U))
        build = partial(estimate.mixture, self.origin, self.scale)
        return EMStep(build, R.T, float(logs.sum()) - self.log_units, tuple(self.notes))


def _check_start(shape: tuple[int, ...], components: int, features: int) -> None:
    if shape != (components, features):
        raise PatrecError(
            f"The start must have {components} components with {features} features each."
        )


def _constrain(S: Array, covariance: str, scale: Vector) -> tuple[Array, bool]:
    """The likeliest covariances of the given shape that are above the floor, and whether it binds.
    Being the likeliest is what keeps EM's likelihood from ever falling."""
    identity = np.eye(len(scale))
    if covariance == "full":
        with suppress(np.linalg.LinAlgError):
            np.linalg.cholesky(S - FLOOR * identity)  # it fails if any direction is below the floor
            return S, False
        variances, axes = np.linalg.eigh(S)
        return (axes * np.maximum(variances, FLOOR)[:, None]) @ axes.swapaxes(1, 2), True
    variances, floor = S.diagonal(0, 1, 2), np.full(len(scale), FLOOR)
    if covariance == "spherical":  # round in the units of x
        variances, floor = (
            (v * scale**2).mean(-1)[..., None] / scale**2 for v in (variances, floor)
        )
    return np.maximum(variances, floor)[:, None] * identity, bool((variances < floor).any())
