"""Whether a student's answer is right."""

import json
from dataclasses import dataclass
from typing import Literal

from patrec import notation
from patrec.errors import PatrecError
from patrec.lab.quiz.goals import Goal
from patrec.lab.results.results import Results
from patrec.lab.scenario import codec


@dataclass(frozen=True)
class Key:
    """How one question is marked."""

    kind: Literal["number", "share", "choice", "goal"]
    expected: float = 0.0
    """The number, or the right option's place from 0."""
    within: float = 0.0
    goal: Goal | None = None


@dataclass(frozen=True)
class Attempt:
    key: Key
    reply: str


@dataclass(frozen=True)
class Verdict:
    right: bool
    message: str


def mark(key: Key, reply: str, results: Results) -> Verdict:
    """A reply that cannot be judged, such as a word for a number, is refused and not marked."""
    if key.goal:
        return _reached(key.goal, results)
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


def _reached(goal: Goal, results: Results) -> Verdict:
    if not goal.holds(results):
        return Verdict(False, "The lab is not there yet.")
    if shortcuts := goal.shortcuts(results):
        advice = "Press “Set up this step again”, and find another way."
        return Verdict(False, f"This question leaves {' and '.join(shortcuts)} alone. {advice}")
    return Verdict(True, "Right.")


def answer(attempt: str, results: Results) -> dict[str, object]:
    """The verdict on an attempt from the page, or why there is none."""
    try:
        made = codec.decode(Attempt, json.loads(attempt))
        return vars(mark(made.key, made.reply, results))
    except PatrecError as error:
        return {"right": None, "message": str(error)}
