"""The lines that Projection compares, each with its error.

A line is judged as the rule that it becomes when the user takes it. So it has one error, here and
among the results.
"""

from dataclasses import dataclass, replace
from typing import Any

from patrec.evaluation.directions import Line, Turn
from patrec.lab.jobs import NOTHING, Job
from patrec.lab.results import assessment
from patrec.lab.results.error_rates import true_figure
from patrec.lab.results.results import Results
from patrec.lab.scenario.methods import RuleSpec
from patrec.lab.views.projection import own_line
from patrec.lab.views.projection.own_line import OwnLine
from patrec.lab.views.projection.turning import Stage
from patrec.numerals import percent

LEAST_ERROR, OWN = "least-error", "own"


@dataclass(frozen=True, eq=False)
class Contestant:
    line: Line
    job: Job[Any]
    """The work on its true error or, without the truth, on its training error."""

    @classmethod
    def of(cls, results: Results, line: Line, spec: RuleSpec) -> "Contestant":
        data = results.data
        if (rule := results.made(spec, results.scenario.reject_cost).latest) is None:
            return cls(line, NOTHING)
        if data.problem:
            return cls(line, assessment.true_error(results, rule))
        return cls(line, assessment.counted(results, rule, data.training))

    @property
    def error(self) -> float:
        return float(self.job.latest.error) if self.job.latest else self.line.error

    def text(self, results: Results) -> str:
        if self.job.latest is None:
            return "–" if self.job.done else "…"
        return str(true_figure(results, self.job)) if results.data.problem else percent(self.error)


def methods(results: Results, stage: Stage, turn: Turn | None) -> dict[str, Contestant]:
    """Each method's line and, once V has been turned, the line of least error."""

    def judged(line: Line) -> Contestant:
        spec = replace(own_line.rule_of(stage, line), source="truth")
        return Contestant.of(results, line, spec)

    found = {name: judged(line) for name, line in stage.methods.items()}
    if turn:  # The search may have used simulated points, and so just missed a method's line.
        found[LEAST_ERROR] = min(
            [*found.values(), judged(turn.best)], key=lambda each: round(each.error, 12)
        )
    return found


def own(results: Results, stage: Stage, mine: OwnLine, line: Line) -> dict[str, Contestant]:
    """The user's line, or the one that is offered until the user moves it."""
    offered = replace(own_line.rule_of(stage, line), source="truth")
    return {OWN: Contestant.of(results, line, mine.entry.spec if mine.entry else offered)}
