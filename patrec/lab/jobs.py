"""Work that is remembered, and work that is done a step at a time."""

import itertools
import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from time import perf_counter
from typing import Any, Generic, TypeVar, cast

from patrec.errors import PatrecError
from patrec.work import PIECE_SECONDS

T = TypeVar("T")

now = itertools.count().__next__
"""A clock that moves on whenever it is read."""


class Memo:
    """The results of the last few different requests.

    A result may have a `memo` of its own, as a data has, and the jobs in there refer back to it.
    Only Python's collector would free such a cycle, and it counts objects, not megabytes. So a
    result's own memo is emptied when the result is dropped.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._results: dict[Hashable, tuple[Any, int]] = {}
        """Each with the time when it was last asked for, the oldest first."""

    def __call__(self, key: Hashable, make: Callable[[], T]) -> T:
        result = self._results.pop(key)[0] if key in self._results else make()
        self._results[key] = result, now()
        if len(self._results) > self._size:
            _forget_within(self._results.pop(next(iter(self._results)))[0], math.inf)
        return cast(T, result)

    def forget_before(self, time: float) -> None:
        """Drop what has not been asked for since then, also from each result's own `memo`."""
        results, self._results = self._results, {}
        for key, (result, asked) in results.items():
            _forget_within(result, time if asked > time else math.inf)
            if asked > time:
                self._results[key] = result, asked


def _forget_within(result: object, time: float) -> None:
    if isinstance(inner := getattr(result, "memo", result), Memo):
        inner.forget_before(time)


class Job(Generic[T]):
    """A generator of ever better results that can be left, and taken up again where it stopped.

    A step that has nothing new to show yields None.
    """

    def __init__(self, steps: Iterator[T | None]) -> None:
        self._steps = steps
        self.latest: T | None = None
        self.refusal = ""
        self.done = False

    @staticmethod
    def refused(reason: str) -> "Job[Any]":
        """A job that is over before it has begun."""
        job = Job[Any](iter(()))
        job.refusal, job.done = reason, True
        return job

    def advance(self) -> None:
        """Work until there is something new to show, or for one piece's time."""
        deadline = perf_counter() + PIECE_SECONDS
        try:
            while (result := next(self._steps)) is None:
                if perf_counter() > deadline:
                    return
            self.latest = result
        except StopIteration:
            self.done = True
        except PatrecError as error:
            self.refusal, self.done = str(error), True

    def begin(self) -> "Job[T]":
        """Take a step, unless there is something to show already."""
        if self.latest is None and not self.done:
            self.advance()
        return self

    def __iter__(self) -> Iterator[T | None]:
        """The result so far, if there is one, and then the result after each further step."""
        if self.latest is not None:
            yield self.latest
        while not self.done:
            self.advance()
            if not self.done:
                yield self.latest
        if self.refusal:
            raise PatrecError(self.refusal)


def neediest(jobs: Iterable[Job[Any]]) -> Job[Any] | None:
    """The job to advance next: every one gets its first estimate before any is polished."""
    waiting = (job for job in jobs if not job.done)
    return min(waiting, key=lambda job: job.latest is not None, default=None)


NOTHING = Job.refused("")
"""The job of a question that does not arise, such as the true error on real data."""
