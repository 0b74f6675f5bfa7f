"""A `question` block: lines of `field: text`, made into a question and the key that marks it."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from patrec.course.places import Passage
from patrec.course.prose import Node, phrase
from patrec.errors import PatrecError, quoted
from patrec.lab import Scenario, dumps
from patrec.lab.quiz.expressions import Scope
from patrec.lab.quiz.goals import Goal
from patrec.lab.quiz.marking import Key
from patrec.lab.quiz.values import Pick, Share, written
from patrec.notation import parse_number

FIELDS = ("ask", "answer", "within", "right", "wrong", "until", "change", "claim", "hint", "then")
_REPEATED = ("wrong", "change", "claim", "hint")
_WITHIN = 0.02
"""Of the answer: room for a student who rounds to two or three digits on the way."""
_ANY_GOAL = '{"version":1,"classe'
"""A part of every goal's id. Browsers keep answers under those ids, so it must not change."""


@dataclass(frozen=True)
class Question:
    id: str
    """Browsers keep answers under it. It changes with the question, and with nothing else."""
    ask: list[Node]
    options: list[list[Node]]
    hints: list[list[Node]]
    then: list[Node]
    """What is said once it is answered."""
    key: Key
    solution: str
    """A right reply or, for a goal, a scenario that reaches it."""


def question(block: Passage, step: Scope, change: Callable[[Passage], Scenario]) -> Question:
    fields = _fields(block)
    if sum(name in fields for name in ("answer", "right", "until")) != 1 or "ask" not in fields:
        raise block.error("A question needs ask, and one of answer, right and until.")
    for name, partner in (("wrong", "right"), ("right", "wrong"), ("within", "answer")):
        if name in fields and partner not in fields:
            raise fields[name][0].error(f"This goes with {partner}, which is missing.")
    scope = step
    if changes := fields.get("change"):
        together = changes[0].part("\n".join(line.text for line in changes), 0)
        scope = Scope(step.results.of(change(together)), step)
    for claim in fields.get("claim", []):
        check_claim(claim, scope)

    def said(*names: str) -> list[list[Node]]:
        passages = sorted((p for n in names for p in fields.get(n, [])), key=lambda p: p.line)
        return [phrase(each, lambda text: written(scope.value(text))) for each in passages]

    options = said("right", "wrong")
    if "until" in fields:
        key, solution = _goal(fields["until"][0], step, scope), dumps(scope.results.scenario)
    elif "right" in fields:
        place = sum(each.line < fields["right"][0].line for each in fields["wrong"])
        key, solution = Key("choice", place), str(place)
    else:
        key, solution, options = _computed(fields["answer"][0], fields.get("within", []), scope)
    ask, then = said("ask"), said("then")
    essence = ask, options, *((key.goal.until, _ANY_GOAL) if key.goal else ("", solution[:20]))
    id = hashlib.sha256(repr(essence).encode()).hexdigest()[:10]
    return Question(id, ask[0], options, said("hint"), then[0] if then else [], key, solution)


def check_claim(claim: Passage, scope: Scope) -> None:
    with claim.blamed():
        if not scope.holds(claim.text):
            raise claim.error(f"The lab does not bear out {quoted(claim.text, 120)}.")


def _fields(block: Passage) -> dict[str, list[Passage]]:
    """An indented line carries on the one before it."""
    fields: dict[str, list[Passage]] = defaultdict(list)
    for found in re.finditer(r"^.*\S.*(?:\n[ \t]+\S.*)*", block.text, re.MULTILINE):
        name, _, text = found[0].partition(":")
        line = block.part(text.strip(), block.text.count("\n", 0, found.start()))
        if name not in FIELDS or not line.text:
            raise line.error(f"Begin the line with one of {', '.join(FIELDS)}, a colon and text.")
        if name in fields and name not in _REPEATED:
            raise line.error(f"A question has only one {name}.")
        fields[name].append(line.part(line.text, 0, name))
    return dict(fields)


def _computed(
    answer: Passage, within: list[Passage], scope: Scope
) -> tuple[Key, str, list[list[Node]]]:
    with answer.blamed():
        value = scope.value(answer.text)
    if isinstance(value, bool):
        value = Pick(2 - value, ("Yes", "No"))
    if isinstance(value, Pick):
        return Key("choice", value.place - 1), str(value.place - 1), [[n] for n in value.among]
    if not isinstance(value, int | float):
        raise answer.error("An answer must be one number, a comparison, choice(…) or best(…).")
    share = isinstance(value, Share)
    room = 0.0 if isinstance(value, int) else max(_WITHIN * abs(value), 5e-4 if share else 1e-12)
    for each in within:
        with each.blamed():
            room = abs(parse_number(each.text))
    return Key("share" if share else "number", float(value), room), _reply(value, room), []


def _reply(value: float, room: float) -> str:
    """The answer as the lab shows it, or with as many more digits as make it right."""
    shown, unit = (100 * value, "%") if isinstance(value, Share) else (value, "")
    least = len(f"{abs(shown):.0f}") if 1000 <= abs(shown) < 1e15 else 3
    replies = [written(value)] if isinstance(value, Share) and 1e-4 < value < 1 else []
    replies += [f"{shown:.{digits}g}{unit}" for digits in range(least, 18)]
    return next((text for text in replies if abs(parse_number(text) - value) <= room), repr(value))


def _goal(until: Passage, step: Scope, solved: Scope) -> Key:
    """A goal is known to be open at the start and within reach."""
    if solved is step:
        raise until.error("Add a change that reaches this goal, to show that it can be done.")
    check_claim(until, Scope(solved.results))
    reached = False
    with suppress(PatrecError):  # It may name a classifier that the student has yet to tick.
        reached = Scope(step.results).holds(until.text)
    if reached:
        raise until.error("This holds already, before the student has changed anything.")
    return Key("goal", goal=Goal(until.text, step.results.scenario, solved.results.scenario))
