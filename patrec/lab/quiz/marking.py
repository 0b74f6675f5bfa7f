"""Whether a student's answer is right."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from patrec import notation
from patrec.errors import PatrecError
from patrec.lab.quiz.expressions import Scope
from patrec.lab.state import codec
from patrec.lab.state.scenario import Scenario
from patrec.lab.studies.study import Study

GIVENS: dict[str, Callable[[Scenario], object]] = {
    "data": lambda s: s.data and (s.data.files, s.data.builtin),
    "class distributions": lambda s: [each.distribution for each in s.classes],
    "priors": lambda s: s.problem.priors.round(9).tolist(),
    "losses": lambda s: (s.problem.loss.tolist(), s.reject_cost),
    "number of training points": lambda s: s.training_size,
    "painted points": lambda s: s.painting,
}
"""What makes a problem easy or hard. A goal may not be reached by changing the wrong one."""


@dataclass(frozen=True)
class Key:
    """How one question is marked."""

    kind: Literal["number", "share", "choice", "goal"]
    expected: float = 0.0
    """The number, or the right option's place from 0."""
    within: float = 0.0
    until: str = ""
    """A goal: the comparison that must hold of the student's own scenario."""
    fixed: tuple[str, ...] = ()
    """The GIVENS that must still be as in `start`."""
    start: Scenario | None = None


@dataclass(frozen=True)
class Attempt:
    key: Key
    reply: str


@dataclass(frozen=True)
class Verdict:
    right: bool
    message: str


def mark(key: Key, reply: str, study: Study) -> Verdict:
    """A reply that cannot be judged, such as a word for a number, is refused and not marked."""
    if key.kind == "goal":
        return _goal(key, study)
    number = notation.parse_number(reply)
    readings = [number]
    if key.kind == "share" and "%" not in reply:
        readings.append(number / 100)
    miss = min((reading - key.expected for reading in readings), key=abs)
    if abs(miss) <= key.within:
        return Verdict(True, "Right.")
    if key.kind == "choice":
        return Verdict(False, "Not that one.")
    close = abs(miss) <= 4 * key.within
    return Verdict(False, "Close, but not close enough: keep more digits." if close else "Not yet.")


def _goal(key: Key, study: Study) -> Verdict:
    for name, part in GIVENS.items():
        if key.start and name in key.fixed and part(study.scenario) != part(key.start):
            advice = "Press “Set up this step again”, and find another way."
            return Verdict(False, f"This question leaves the {name} alone. {advice}")
    reached = Scope(study).holds(key.until)
    return Verdict(reached, "Right." if reached else "The lab is not there yet.")


def answer(attempt: str, study: Study) -> dict[str, object]:
    """The verdict on an attempt from the page, or why there is none."""
    try:
        made = codec.decode(Attempt, json.loads(attempt))
        return vars(mark(made.key, made.reply, study))
    except PatrecError as error:
        return {"right": None, "message": str(error)}
