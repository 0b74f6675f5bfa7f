"""A rule's true error and risk as they are written, and the one error that a plot quotes.

No rule that never rejects does better than the best possible. Where the tolerances or the rounding
of two figures would say otherwise, the less certain one gives way.
"""

from dataclasses import dataclass
from typing import Any

from patrec.estimates import Estimate
from patrec.evaluation.truth import TrueError
from patrec.lab.jobs import NOTHING, Job
from patrec.lab.results import assessment, validation
from patrec.lab.results.results import Entry, Results
from patrec.numerals import percent


def error_kind(results: Results) -> str:
    """The best measure of error that there is."""
    return "true" if results.data.problem else "test"


def estimate(value: float, tolerance: float, risk: bool) -> Estimate:
    return Estimate.number(value, tolerance) if risk else Estimate.share(value, tolerance)


def true_figure(results: Results, job: Job[TrueError], risk: bool = False) -> Estimate | None:
    """The error, or the risk, that the job has found so far."""
    if job.latest is None:
        return None
    if job is assessment.best_possible(results)[risk]:
        return _best(results, risk)
    own = job.latest.written(risk=risk)
    return own if job.latest.rejected else above_best(results, own, risk)


def above_best(results: Results, figure: Estimate, risk: bool = False) -> Estimate:
    """The true error or risk of any rule that never rejects, to stand beside the best possible."""
    best = _best(results, risk)
    return figure.at_least(best) if best else figure


def _best(results: Results, risk: bool) -> Estimate | None:
    if (found := assessment.best_possible(results)[risk].latest) is None:
        return None
    best = found.written(found, risk)
    for entry in results.entries if best.tolerance > 1e-9 else ():
        result = entry.rule and assessment.true_error(results, entry.rule).latest
        if result and result is not found and not result.rejected:
            best = best.at_most(result.written(risk=risk))
    return best


@dataclass(frozen=True, eq=False)
class ErrorRate:
    """A rule's error of the best kind that there is. As text, it is the figure so far."""

    results: Results
    job: Job[Any]

    @classmethod
    def of(cls, results: Results, entry: Entry | None) -> "ErrorRate":
        if not (entry and entry.rule):
            return cls(results, NOTHING)
        if results.data.problem:
            return cls(results, assessment.true_error(results, entry.rule))
        return cls(results, validation.validated(results, entry))

    def __str__(self) -> str:
        if isinstance(self.job.latest, TrueError):
            return str(true_figure(self.results, self.job))
        return percent(self.job.latest.error) if self.job.latest else "–" if self.job.done else "…"
