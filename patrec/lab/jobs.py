"""Work that is done a step at a time."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from time import perf_counter
from typing import Any, Generic, TypeVar

from patrec.errors import PatrecError
from patrec.work import PIECE_SECONDS

T = TypeVar("T")


@dataclass(frozen=True)
class Progress:
    """A pause that says what share of the work is done."""

    share: float


class Job(Generic[T]):
    """A generator of ever better results that can be left, and taken up again where it stopped.

    A step that has nothing new to show yields None, or its Progress.
    """

    def __init__(self, steps: Iterator[T | Progress | None]) -> None:
        self._steps = steps
        self.latest: T | None = None
        self.refusal = ""
        self.progress = 0.0
        self.begun = self.done = False

    @staticmethod
    def refused(reason: str) -> "Job[Any]":
        """A job that is over before it has begun."""
        job = Job[Any](iter(()))
        job.refusal, job.done = reason, True
        return job

    def advance(self) -> None:
        """Work until there is something new to show, or for one piece's time."""
        self.begun, deadline = True, perf_counter() + PIECE_SECONDS
        try:
            while (result := next(self._steps)) is None or isinstance(result, Progress):
                self.progress = result.share if result else self.progress
                if perf_counter() > deadline:
                    return
            self.latest = result
        except StopIteration:
            self.done = True
        except PatrecError as error:
            self.refusal, self.done = str(error), True
        except BaseException as error:  # The generator is dead, and the job stays in the cache.
            self.refusal, self.done = f"The work was stopped by {type(error).__name__}.", True
            raise

    def begin(self) -> "Job[T]":
        """Take a step, unless there is something to show already."""
        if self.latest is None and not self.done:
            self.advance()
        return self

    def result(self) -> T:
        """Finish the work now."""
        while not self.done:
            self.advance()
        if self.latest is None or self.refusal:
            raise PatrecError(self.refusal or "The lab has no such figure for this scenario.")
        return self.latest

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


def reporting(work: Generator[Any, None, T]) -> Iterator[T | Progress | None]:
    """The steps of a job for work that returns its result, such as a fit."""
    try:
        while True:
            share = getattr(next(work), "progress", None)
            yield None if share is None else Progress(share)
    except StopIteration as end:
        yield end.value


def neediest(jobs: Iterable[Job[Any]]) -> Job[Any] | None:
    """The job to advance next: every one gets its first estimate before any is polished."""
    waiting = (job for job in jobs if not job.done)
    return min(waiting, key=lambda job: job.latest is not None, default=None)


NOTHING = Job.refused("")
"""The job of a question that does not arise, such as the true error on real data."""
