"""Array types, checks on users' numbers, and the few kernels that everything else is made of.

Public arrays have a row per point. Inside, they are transposed, so that the long axis is the
contiguous one: with two features or three classes that makes NumPy several times faster.
"""

import sys
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from patrec.errors import PatrecError

Array: TypeAlias = NDArray[np.float64]
Vector: TypeAlias = NDArray[np.float64]
Matrix: TypeAlias = NDArray[np.float64]
Labels: TypeAlias = NDArray[np.intp]
Item = TypeVar("Item", bound=np.generic)

LARGEST = 1e100
"""The largest magnitude accepted, so that sums of squares stay finite."""
LOWEST = -1e300
"""Stands for ln 0 in scores, so that the difference of two scores is always a number."""
BLOCK = 1 << 16
"""How many numbers are worked on at once: few enough to stay in the processor's cache."""

_HAS_BLAS = sys.platform != "emscripten"


class NotNumbersError(PatrecError, TypeError):
    """Something else was given where numbers are needed."""


def as_numbers(values: ArrayLike, what: str) -> Array:
    """`values` as finite floats. `what` starts the message if they are not."""
    if hasattr(type(values), "toarray"):
        raise NotNumbersError(f"{what} is sparse. Make it dense first, with .toarray().")
    if hasattr(values, "mask") and np.ma.isMaskedArray(values):  # numpy.ma is slow to import
        values = np.ma.filled(np.ma.asarray(values, dtype=float), np.nan)
    try:
        array = np.asarray(values)
        if array.dtype.kind == "c":
            raise ValueError("Complex data not supported")
        if array.dtype.kind in "mM":  # as floats they would lose their unit, and NaT be a number
            raise ValueError("turn dates and durations into numbers, such as days, first")
        numbers = array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise NotNumbersError(f"{what} must be real numbers in equal rows: {error}.") from None
    if not sum_of_squares(numbers) <= LARGEST**2:  # one pass finds NaN and infinity too
        _check_each(np.atleast_1d(numbers), what)
    return numbers


def _check_each(numbers: Array, what: str) -> None:
    if not len(places := np.argwhere(~(np.abs(numbers) <= LARGEST))):
        return
    place, value = places[0], numbers[tuple(places[0])]
    where = f" in row {place[0] + 1}, column {place[1] + 1}" if len(place) == 2 else ""
    if np.isfinite(value):
        raise PatrecError(
            f"{what} has {value:g}{where}: too large to compute with. Change its units."
        )
    found = "a missing value (NaN)" if np.isnan(value) else "an infinity"
    raise PatrecError(f"{what} has {found}{where}. Remove or replace it.")


def as_vector(values: ArrayLike, what: str) -> Vector:
    """A read-only copy of one or more numbers."""
    vector = np.atleast_1d(as_numbers(values, what))
    if vector.ndim != 1 or not vector.size:
        raise PatrecError(f"{what} must be one row of numbers, not of shape {vector.shape}.")
    return frozen(vector)


def as_matrix(X: ArrayLike) -> Matrix:
    """A table of shape (samples, features)."""
    table = as_numbers(X, "X")
    if table.ndim != 2:
        raise PatrecError(
            f"X must have a row per point, but its shape is {table.shape}. Reshape your data: "
            "[[1, 2]] is one point with two features, and [[1], [2]] is two points with one."
        )
    if not table.shape[1]:
        raise PatrecError(
            f"X has 0 feature(s) (shape={table.shape}) while a minimum of 1 is required."
        )
    return table


def as_sample(X: ArrayLike) -> Matrix:
    """At least one point to estimate a density from. A flat list is one feature."""
    table = as_numbers(X, "X")
    table = as_matrix(table[:, None] if table.ndim == 1 else table)
    if not len(table):
        raise PatrecError("X has no rows, so there is nothing to estimate from.")
    return table


def as_weights(values: ArrayLike | None, count: int, what: str) -> Vector:
    """`count` probabilities in the proportions of `values`; equal ones for None."""
    weights = np.ones(count) if values is None else as_vector(values, what)
    if len(weights) != count:
        raise PatrecError(f"{what} must be {count} numbers, not {len(weights)}.")
    if weights.min() < 0 or weights.max() == 0:
        raise PatrecError(f"{what} cannot be negative, and at least one must be above zero.")
    return frozen(weights / weights.sum())


def at_points(function: Callable[[Matrix], Array], x: ArrayLike, dimension: int) -> Array:
    """`function` of a table's rows, or of a single point. In one dimension a list is a table."""
    points = as_numbers(x, "x")
    single = points.ndim == (0 if dimension == 1 else 1)
    table = points.reshape(-1, 1) if dimension == 1 and points.ndim < 2 else np.atleast_2d(points)
    if table.ndim != 2 or table.shape[1] != dimension:
        raise PatrecError(f"Each point needs {dimension} features, but x has shape {points.shape}.")
    values = function(table)
    return values[0] if single else values


def frozen(array: Array) -> Array:
    """A copy that cannot be changed."""
    copy = np.array(array)
    copy.flags.writeable = False
    return copy


def blocks(rows: int, width: int) -> Iterator[slice]:
    """Runs of rows that each hold about BLOCK numbers, at `width` numbers a row."""
    step = max(1, BLOCK // width)
    return (slice(start, start + step) for start in range(0, max(rows, 1), step))


def by_blocks(function: Callable[[Matrix], NDArray[Any]], X: Matrix, width: int) -> NDArray[Any]:
    """`function`, whose last axis runs over the rows of X, computed in bounded memory."""
    parts = [function(X[rows]) for rows in blocks(len(X), width)]
    return parts[0] if len(parts) == 1 else np.concatenate(parts, axis=-1)


def centred(X: Matrix, origin: Vector) -> Matrix:
    """The points x - origin as columns: (features, samples)."""
    long_rows = _HAS_BLAS and X.shape[1] > 12  # these are fast as they lie
    columns: Matrix = np.subtract(X.T, origin[:, None], order="K" if long_rows else "C")
    return columns


def product(A: Matrix, B: Matrix) -> Matrix:
    """A @ B. The browser's NumPy has no BLAS, and there einsum is the faster way."""
    result: Matrix = A @ B if _HAS_BLAS else np.einsum("ij,jk->ik", A, B)
    return result


def pick(A: NDArray[Item], places: Labels) -> NDArray[Item]:
    """A[..., places], for places known to be in range. Unchecked, it is faster in a browser."""
    picked: NDArray[Item] = A.take(places, axis=-1, mode="clip")
    return picked


def sum_of_squares(A: Array) -> float:
    """Of all the entries, in one quick pass. If it overflows it is infinite, with no warning."""
    flat = A.ravel(order="K")
    return float(np.vdot(flat, flat) if _HAS_BLAS else np.einsum("i,i->", flat, flat))


def squared_lengths(Z: Matrix) -> Vector:
    """|z|^2 of each column."""
    lengths: Vector = np.einsum("ij,ij->j", Z, Z)
    return lengths


def grid_points(xs: Vector, ys: Vector) -> Matrix:
    """Every (x, y), with x running fastest."""
    points = np.empty((2, len(ys), len(xs)))
    points[0], points[1] = xs, ys[:, None]
    return points.reshape(2, -1).T


def log(values: ArrayLike) -> Array:
    """The natural logarithm, with ln 0 = -inf and no warning."""
    with np.errstate(divide="ignore"):
        result: Array = np.log(np.asarray(values))
    return result


def softmax(logs: Array) -> tuple[Array, Array]:
    """exp(logs) scaled to sum to one down the first axis, and the log of what it summed to."""
    top = np.maximum(logs.max(axis=0), LOWEST)
    shares = logs - top
    np.exp(shares, out=shares)
    total = shares.sum(axis=0)
    shares /= np.maximum(total, 1)  # the total is at least 1, unless every term is zero
    return shares, top + log(total)


def arg_max(scores: Array) -> Labels:
    """The first largest entry down the first axis; for a short axis, faster than NumPy's."""
    winner = np.zeros(scores.shape[1:], dtype=np.intp)
    best = scores[0]
    for k in range(1, len(scores)):
        np.maximum(winner, (scores[k] > best) * k, out=winner)
        best = np.maximum(best, scores[k])
    return winner
