"""The one error that a plot quotes for a rule: the true one, or else the test error."""

from typing import Any

from patrec.evaluation.truth import TrueError
from patrec.lab.jobs import NOTHING, Job
from patrec.lab.numerals import percent
from patrec.lab.studies import assessment, validation
from patrec.lab.studies.study import Entry, Study


def error_kind(study: Study) -> str:
    """The best measure of error that there is."""
    return "true" if study.world.problem else "test"


def error_job(study: Study, entry: Entry | None) -> Job[Any]:
    """The work on a rule's error of that kind."""
    if not (entry and entry.rule):
        return NOTHING
    if study.world.problem:
        return assessment.true_error(study, entry.rule)
    return validation.validated(study, entry)


def is_rough(result: TrueError) -> bool:
    """Whether a hundredth of a percent is more than its tolerance supports."""
    return result.tolerance > 1.5e-4


def error_text(job: Job[Any]) -> str:
    if isinstance(job.latest, TrueError):
        return percent(job.latest.error, 1 if is_rough(job.latest) else 2)
    score = validation.finished(job)
    return percent(score.error) if score else "–" if job.done else "…"
