"""Work on a few rows at a time, which bounds memory and suits the processor's cache."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from patrec.arrays import Matrix

BLOCK = 1 << 16
"""How many numbers are worked on at once: few enough to stay in the processor's cache."""


def blocks(rows: int, width: int) -> Iterator[slice]:
    """Runs of rows that each hold about BLOCK numbers, at `width` numbers a row."""
    step = max(1, BLOCK // width)
    return (slice(start, start + step) for start in range(0, max(rows, 1), step))


def in_chunks(function: Callable[[Matrix], NDArray[Any]], X: Matrix, width: int) -> NDArray[Any]:
    """`function`, whose last axis runs over the rows of X, computed in bounded memory."""
    parts = [function(X[rows]) for rows in blocks(len(X), width)]
    return parts[0] if len(parts) == 1 else np.concatenate(parts, axis=-1)
