"""Pictures that get better as their jobs go on."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from patrec.lab.jobs import Job, neediest
from patrec.lab.scene.scene import Picture

MOST_AT_ONCE = 12
"""Jobs that take their first step before the first picture."""
QUIET_STEPS = 40
"""Work that is over sooner than this shows no progress bar, which would only flicker."""


def refined(
    picture: Callable[[], Picture], drawn: Sequence[Job[Any]], numbers: Sequence[Job[Any]] = ()
) -> Iterator[Picture]:
    """The picture now, and after each further step of the jobs that it shows.

    The first picture waits for one step of each job that is `drawn`, but not for the `numbers`.
    """
    for job in [job for job in drawn if job.latest is None and not job.done][:MOST_AT_ONCE]:
        job.advance()
    jobs = [*drawn, *numbers]
    shown, pictured, steps = picture(), _findings(jobs), 0
    while waiting := neediest(jobs):
        steps += 1
        if steps < QUIET_STEPS or shown.progress is not None:
            yield shown
        else:
            yield replace(shown, progress=sum(job.done for job in jobs) / len(jobs))
        waiting.advance()
        # The results beside the picture advance some of the same jobs, so all are looked at.
        if any(map(operator.is_not, pictured, _findings(jobs))):
            shown, pictured = picture(), _findings(jobs)
    yield shown


def _findings(jobs: Sequence[Job[Any]]) -> list[object]:
    return [part for job in jobs for part in (job.latest, job.done)]
