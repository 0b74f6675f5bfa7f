"""Long work, cut into pieces between which a caller can draw, or stop.

Such work is a generator. It yields None to pause, and returns its result. Within other work, write
`result = yield from work`. Anywhere else, write `result = finish(work)`.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from time import perf_counter
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
Signal = TypeVar("Signal")
Work: TypeAlias = Generator[None, None, T]

PIECE_SECONDS = 0.01
"""How long to work between two pauses."""


def finish(work: Generator[Any, None, T]) -> T:
    """Do all the work now, and return its result."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


def pausing(work: Generator[Any, None, T], signal: Signal) -> Generator[Signal, None, T]:
    """The same work, with `signal` in place of whatever it yields."""
    try:
        while True:
            next(work)
            yield signal
    except StopIteration as end:
        result: T = end.value
        return result


def run_out(steps: Iterator[T]) -> T:
    """The last of the steps."""
    return deque(steps, maxlen=1)[0]


def pieces(
    function: Callable[[NDArray[Any]], T], X: NDArray[Any], first: int
) -> Iterator[tuple[slice, T]]:
    """Runs of rows, each with its `function(X[rows])`.

    The first run has `first` rows. The clock says how many each later one should have.
    """
    start, count = 0, max(first, 1)
    while True:
        rows, began = slice(start, start := min(start + count, len(X))), perf_counter()
        result = function(X[rows])
        # A browser's clock is coarse, so a piece may seem to take no time.
        count = int(count * min(PIECE_SECONDS / max(perf_counter() - began, 1e-9), 4)) + 1
        yield rows, result
        if start == len(X):
            return


def piecemeal(
    function: Callable[[NDArray[Any]], NDArray[Any]], X: NDArray[Any], first: int
) -> Work[NDArray[Any]]:
    """function(X), for a function that treats each row by itself, with a pause between `pieces`."""
    parts = []
    for rows, part in pieces(function, X, first):
        parts.append(part)
        if rows.stop < len(X):
            yield None
    return np.concatenate(parts)
