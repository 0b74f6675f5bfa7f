"""The scales that floating-point numbers can learn from. Every training table is checked here.

Inside these bounds the squares of differences neither overflow nor vanish, even for a query at
1e100, and a mean is right to a ten-thousandth of its feature's span.
"""

from collections.abc import Sequence

import numpy as np

from patrec.arrays import Matrix
from patrec.errors import PatrecError, quoted
from patrec.numerics.products import sum_of_squares

LARGEST_VALUE = 1e40
NARROWEST_SPAN = 1e-40
RESOLUTION = 1e-12
"""The least span of a feature, as a share of its magnitude."""
_LAST_WHOLE = 2.0**53
"""Beyond this, different whole numbers may have been rounded to the same float."""


def check_spans(X: Matrix, names: Sequence[str] | None = None) -> None:
    """Refuse a feature that is too large, too narrow, or lost in the rounding of its own offset."""
    # A few rows are enough to show that a feature is wide enough, which spares a pass over all.
    glance = np.abs(X[:: len(X) // 8 + 1] - X[0]).max(axis=0)
    doubtful = glance < np.maximum(2 * RESOLUTION * np.abs(X[0]), NARROWEST_SPAN)
    columns = np.flatnonzero(doubtful | (sum_of_squares(X) > LARGEST_VALUE**2))
    if not len(columns):
        return
    lows, highs = X.min(axis=0), X.max(axis=0)
    for j in columns.tolist():
        low, high = float(lows[j]), float(highs[j])
        if fault := _fault(high - low, max(-low, high)):
            name = j + 1 if names is None else quoted(names[j])
            raise PatrecError(f"Feature {name} runs from {low} to {high}: {fault} or leave it out.")


def _fault(span: float, size: float) -> str | None:
    if size > LARGEST_VALUE:
        return f"too large to compute with (the limit is {LARGEST_VALUE:g}). Change its units,"
    if span < RESOLUTION * size and (span > 0 or size > _LAST_WHOLE):
        return "so close together that rounding hides the differences. Subtract its offset,"
    if 0 < span < NARROWEST_SPAN:
        return f"too small to compute with (the limit is {NARROWEST_SPAN:g}). Change its units,"
    return None
