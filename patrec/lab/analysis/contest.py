"""The lines that Projection compares, each with its error.

A line is judged as the rule that it becomes when the user takes it. So it has one error, here and
among the results.
"""

from dataclasses import dataclass, replace
from typing import Any

from patrec.evaluation.directions import Line, Turn
from patrec.lab.analysis import own_line
from patrec.lab.analysis.own_line import OwnLine
from patrec.lab.analysis.turning import Stage
from patrec.lab.jobs import NOTHING, Job
from patrec.lab.numerals import percent
from patrec.lab.state.scenario import RuleSpec
from patrec.lab.studies import assessment
from patrec.lab.studies.error_rates import true_figure
from patrec.lab.studies.study import Study
from patrec.lab.studies.trained import attempt

LEAST_ERROR, OWN = "least-error", "own"


@dataclass(frozen=True, eq=False)
class Contestant:
    line: Line
    job: Job[Any]
    """The work on its true error or, without the truth, on its training error."""

    @classmethod
    def of(cls, study: Study, line: Line, spec: RuleSpec) -> "Contestant":
        world = study.world
        if (rule := attempt(spec, world, study.scenario.reject_cost)[0]) is None:
            return cls(line, NOTHING)
        if world.problem:
            return cls(line, assessment.true_error(study, rule))
        return cls(line, assessment.counted(study, rule, world.training))

    @property
    def error(self) -> float:
        return float(self.job.latest.error) if self.job.latest else self.line.error

    def text(self, study: Study) -> str:
        if self.job.latest is None:
            return "–" if self.job.done else "…"
        return str(true_figure(study, self.job)) if study.world.problem else percent(self.error)


def methods(study: Study, stage: Stage, turn: Turn | None) -> dict[str, Contestant]:
    """Each method's line and, once V has been turned, the line of least error."""

    def judged(line: Line) -> Contestant:
        spec = replace(own_line.rule_of(stage, line), source="truth")
        return Contestant.of(study, line, spec)

    found = {name: judged(line) for name, line in stage.methods.items()}
    if turn:  # The search may have used simulated points, and so just missed a method's line.
        found[LEAST_ERROR] = min([judged(turn.best), *found.values()], key=lambda each: each.error)
    return found


def own(study: Study, stage: Stage, mine: OwnLine, line: Line) -> dict[str, Contestant]:
    """The user's line, or the one that is offered until the user moves it."""
    offered = replace(own_line.rule_of(stage, line), source="truth")
    return {OWN: Contestant.of(study, line, mine.entry.spec if mine.entry else offered)}
