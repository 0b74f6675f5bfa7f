"""What the lab has worked out, kept within a budget of memory."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

T = TypeVar("T")

BUDGET = 80e6
"""In bytes."""


class Cache:
    """Each value is kept with the most bytes that it is likely to hold.

    Only `trim` drops values, so none disappears while a scene is being made.
    """

    def __init__(self) -> None:
        self._recent: dict[Hashable, tuple[Any, float]] = {}
        """Asked for since the last `trim`."""
        self._older: dict[Hashable, tuple[Any, float]] = {}
        """The oldest first."""

    def __call__(self, key: Hashable, make: Callable[[], T], size: Callable[[T], float]) -> T:
        if (kept := self._recent.get(key)) is None:
            kept = self._older.pop(key, None) or (value := make(), size(value))
            self._recent[key] = kept
        return cast(T, kept[0])

    def trim(self) -> None:
        """Drop the oldest values until the rest fit. Those in use stay, however large they are."""
        total = sum(size for _, size in (*self._older.values(), *self._recent.values()))
        for key in list(self._older):
            if total > BUDGET:
                total -= self._older.pop(key)[1]
        self._older |= self._recent
        self._recent = {}
