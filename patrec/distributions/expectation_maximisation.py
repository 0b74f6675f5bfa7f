"""Fitting a mixture of Gaussians by expectation-maximisation (EM).

X has a row for each point. R holds the responsibilities: R[n, j] = P(component j | point n).
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Array, Matrix, Vector
from patrec.checks import as_numbers, as_sample
from patrec.distributions.base import Distribution
from patrec.distributions.gaussian import Gaussian
from patrec.distributions.k_means import lloyd, spread_out
from patrec.distributions.spans import check_spans
from patrec.errors import PatrecError
from patrec.numerics.chunks import in_chunks
from patrec.numerics.distances import nearest_centre
from patrec.numerics.gaussians import log_gaussians, weighted_covariances
from patrec.numerics.logs import softmax
from patrec.numerics.moments import deviations, feature_squares
from patrec.numerics.products import matmul
from patrec.options import Option
from patrec.streams import Stream
from patrec.work import finish, run_out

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


def expect(X: Matrix, weights: Vector, means: Matrix, covariances: Array) -> tuple[Matrix, float]:
    """The E step: R = w_j N(x; m_j, S_j) / p(x). It also gives the sum of ln p(x)."""
    log_terms = log_gaussians(X, means, covariances)
    log_terms += np.log(weights)
    R, log_p = softmax(log_terms.T)
    return R.T, float(log_p.sum())


def maximise(X: Matrix, R: Matrix) -> tuple[Vector, Matrix, Array]:
    """The M step: each component's weight, mean and covariance, with the points weighted by R."""
    N = R.sum(axis=0)  # each component's share of the points
    means = matmul(R.T, X) / N[:, None]
    covariances = weighted_covariances(X, R, N, means)
    return N / len(X), means, covariances


@dataclass(frozen=True, eq=False)
class Iteration:
    """A mixture that EM has reached, its R, and the sum of its ln p(x)."""

    weights: Vector
    components: Callable[[], Sequence[Distribution]]
    """It builds them. On a small sample that takes longer than the iteration does."""
    responsibilities: Matrix
    log_likelihood: float
    notes: tuple[str, ...]
    last: bool


def iterate(
    points: ArrayLike,
    components: int,
    covariance: str,
    start: Any,
    seed: int,
    iterations: int = 200,
    tolerance: float = 1e-4,
    scale: Vector | None = None,
) -> Iterator[Iteration]:
    """The start, and then M and E steps in turn. `em_steps` explains the arguments."""
    COMPONENTS.check(components)
    COVARIANCE.check(covariance)
    _ITERATIONS.check(iterations)
    points = as_sample(points)
    if scale is None:
        check_spans(points)
    # EM works on X = (points - origin) / scale, so that units and offsets do no harm.
    origin, D = deviations(points)
    scale = spreads(feature_squares(D) / len(points)) if scale is None else scale
    X = np.divide(D.T, scale, order="F")
    log_units = len(X) * float(np.log(scale).sum())
    notes: dict[str, None] = {}
    first, likelihood = 0, -np.inf

    if isinstance(start, Distribution):
        given: Any = start
        R, likelihood = _from_mixture(points, given, components)
        yield Iteration(given.weights, lambda: given.components, R, likelihood, (), not iterations)
        first = 1
    else:
        centres = _centres(X, components, start, seed, origin, scale)
        R = np.equal.outer(np.arange(len(centres)), nearest_centre(X, centres)).T.astype(float)
        if len(centres) < components:
            notes[f"There are too few different points for {components} components."] = None

    for number in range(first, iterations + 1):
        if (mass := R.sum(axis=0)).min() < 1e-100:
            notes["A component was left with no points, and was dropped."] = None
            R = R[:, mass >= 1e-100]
        weights, means, covariances = maximise(X, R)
        covariances, floored = _constrain(covariances, covariance, scale)
        R, total = expect(X, weights, means, covariances)

        before, likelihood = likelihood, total - log_units
        converged = likelihood - before < tolerance * len(X)
        if floored:
            notes["A component collapsed, so its variance is held at a floor."] = None
        if number == iterations and not converged:
            notes[f"EM was stopped after {iterations} iterations, still improving."] = None
        gaussians = partial(_gaussians, means, covariances, origin, scale)
        last = converged or number == iterations
        yield Iteration(weights, gaussians, R, likelihood, tuple(notes), last)
        if converged:
            return


def spreads(variances: Vector) -> Vector:
    """Standard deviations to measure by. A constant feature borrows the largest."""
    return np.sqrt(np.where(variances > 1e-90, variances, max(variances.max(), 1e-90)))


def _gaussians(means: Matrix, covariances: Array, origin: Vector, scale: Vector) -> list[Gaussian]:
    """The components in the units of the original points."""
    return list(map(Gaussian, origin + means * scale, covariances * np.outer(scale, scale)))


def _centres(
    X: Matrix, count: int, start: ArrayLike | None, seed: int, origin: Vector, scale: Vector
) -> Matrix:
    """The given means in the units of X, or else the centres after three moves of k-means."""
    if start is None:
        return run_out(islice(lloyd(X, finish(spread_out(X, count, Stream(seed, "em")))), 4))
    means = as_sample(as_numbers(start, "The start"))
    _check_start(means.shape, count, X.shape[1])
    return (means - origin) / scale


def _from_mixture(points: Matrix, start: Any, count: int) -> tuple[Matrix, float]:
    """The E step for a given Mixture, whose components may be of any kind."""
    _check_start((len(getattr(start, "weights", ())), start.dimension), count, points.shape[1])
    R, log_p = softmax(in_chunks(start.log_terms, points, points.shape[1] + count))
    if not np.isfinite(log_p).all():
        raise PatrecError("The start gives some points no density. Start from Gaussians.")
    return R.T, float(log_p.sum())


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
