"""Seeded random numbers that are the same in every NumPy version and in the browser.

A draw is a hash (SplitMix64) of its seed, keys, row and column, and of nothing else. So asking for
more rows or more columns extends what fewer gave, and saved links keep their samples.
"""

from functools import lru_cache
from numbers import Integral
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from patrec.arrays import Labels, Matrix
from patrec.errors import PatrecError, quoted

MOST_DRAWS = 200_000_000

MOST_REMEMBERED = 150_000
"""Numbers in a draw that is kept for the next frame of a drag. No drag can follow a larger one."""
_MASK = (1 << 64) - 1
_GOLDEN = 0x9E3779B97F4A7C15
_Bits = TypeVar("_Bits", int, NDArray[Any])


def _mix(z: _Bits) -> _Bits:
    z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
    z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & _MASK
    mixed: _Bits = z ^ (z >> 31)
    return mixed


def _unit(bits: NDArray[np.uint64]) -> Matrix:
    """The top 52 bits as a number strictly between 0 and 1."""
    return ((bits >> 12).view(np.int64) + 0.5) * 2.0**-52


def check_size(rows: int, columns: int = 1) -> None:
    """Refuse a sample size that is not a whole number, or that would not fit in memory."""
    if not isinstance(rows, Integral) or rows < 0:
        raise PatrecError(f"A sample size must be a whole number from 0, not {quoted(rows)}.")
    if int(rows) * columns > MOST_DRAWS:
        raise PatrecError(f"A sample can hold at most {MOST_DRAWS:,} numbers. Ask for fewer rows.")


class Stream:
    """An endless table of random numbers, named by a seed and any number of keys.

    >>> bool((Stream(7, "train").normal(5, 3)[:2, :2] == Stream(7, "train").normal(2, 2)).all())
    True
    """

    def __init__(self, seed: "int | Stream", *keys: int | str) -> None:
        if not isinstance(seed, Stream | Integral):
            raise PatrecError(f"A seed must be a whole number, not {quoted(seed)}.")
        state: int = seed._state if isinstance(seed, Stream) else _mix((int(seed) + 1) & _MASK)
        for key in keys:
            for word in (-1, *key.encode(), -2) if isinstance(key, str) else (int(key),):
                state = _mix((_mix(state) + (2 * word + 1) * _GOLDEN) & _MASK)
        self._state: int = state

    def child(self, key: int | str) -> "Stream":
        """An independent stream: Stream(seed, a).child(b) is Stream(seed, a, b)."""
        return Stream(self, key)

    def uniform(self, n: int, d: int = 1) -> Matrix:
        """(n, d) draws, uniform between 0 and 1 and never equal to either."""
        return _unit(_bits(self._state, n, d)).T

    def normal(self, n: int, d: int = 1) -> Matrix:
        """(n, d) standard normal draws, by the Box-Muller transform."""
        check_size(n, d)
        if n * d > MOST_REMEMBERED:
            return _normal.__wrapped__(self._state, n, d).T
        return _normal(self._state, n, d).copy().T

    def permutation(self, n: int) -> Labels:
        """0 ... n - 1 in random order."""
        return np.argsort(_bits(self._state, n, 1)[0], kind="stable")


def _bits(state: int, n: int, d: int) -> NDArray[np.uint64]:
    check_size(n, d)
    columns = _mix(np.arange(1, d + 1, dtype=np.uint64) * _GOLDEN + state)
    counters: NDArray[Any] = np.arange(1, n + 1, dtype=np.uint64) * _GOLDEN + columns[:, None]
    return _mix(counters)


@lru_cache(maxsize=16)
def _normal(state: int, n: int, d: int) -> Matrix:
    bits = _bits(state, n, d)
    draws: Matrix = np.sqrt(-2 * np.log(_unit(bits))) * np.cos(2 * np.pi * _unit(_mix(bits)))
    return draws
