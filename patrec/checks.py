"""Checks on the numbers that users give."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Array, Matrix, Vector
from patrec.errors import PatrecError
from patrec.numerics.products import sum_of_squares

LARGEST = 1e100
"""The largest magnitude accepted, so that sums of squares stay finite."""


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
