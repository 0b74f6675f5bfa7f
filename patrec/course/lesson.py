"""A lesson's file, read, checked and worked out. Every lesson comes in through `load`."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path

from markdown_it.token import Token

from patrec.course import prose
from patrec.course.changes import changed
from patrec.course.files import name_of, read, starting_point
from patrec.course.places import Passage
from patrec.course.questions import Question, check_claim, question
from patrec.errors import quoted
from patrec.lab import Lab, Scenario, views
from patrec.lab.quiz.expressions import Scope
from patrec.lab.quiz.values import written
from patrec.lab.scenario.scenario import File

MOST_STEPS = 30
MOST_QUESTIONS = 10
"""In one step."""
_COVER = "lab cover"
_BLOCKS = {"lab": "lab", _COVER: "lab", "claims": "claims", "question": "question"}


@dataclass(frozen=True)
class LessonStep:
    title: str
    scenario: Scenario
    body: list[prose.Node]
    questions: list[Question]


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    summary: str
    steps: list[LessonStep]
    tables: list[File]
    """The instructor's own files that the steps, or the goals' solutions, need."""
    cover: Scenario
    """The scenario that stands for the lesson in the index."""


def load(path: Path, lab: Lab) -> Lesson:
    """The lesson with every number computed. A fault is refused by its file, line and field.

    Any tables that it uses are put into the lab's library.
    """
    source = read(path)
    tokens = prose.PARSER.parse(source.text)
    starts = [
        k for k, t in enumerate(tokens) if (t.type, t.tag, t.level) == ("heading_open", "h2", 0)
    ]
    if [token.tag for token in tokens[: min(starts, default=0)]] != ["h1", "", "h1", "p", "", "p"]:
        raise source.error("Begin with “# Title”, one paragraph of summary, and then “## A step”.")
    if len(starts) > MOST_STEPS:
        raise source.error(f"A lesson can have up to {MOST_STEPS} steps, not {len(starts)}.")
    steps: list[LessonStep] = []
    asked: Counter[str] = Counter()
    scope: Scope | None = None
    cover: Scenario | None = None
    for first, end in zip(starts, [*starts[1:], len(tokens)], strict=True):
        step, scope = _step(tokens[first:end], source, path, lab, scope)
        steps.append(replace(step, questions=[_distinct(each, asked) for each in step.questions]))
        if any(_kind(token) == _COVER for token in tokens[first:end]):
            cover = step.scenario
    title, summary = _plain(tokens[1], source, 80), _plain(tokens[4], source, 300)
    goals = (each.key.goal for step in steps for each in step.questions if each.key.goal)
    scenarios = [step.scenario for step in steps] + [goal.solved for goal in goals]
    tables = list(dict.fromkeys(file for scenario in scenarios for file in scenario.files))
    return Lesson(name_of(path), title, summary, steps, tables, cover or steps[0].scenario)


def _step(
    tokens: Sequence[Token], source: Passage, path: Path, lab: Lab, earlier: Scope | None
) -> tuple[LessonStep, Scope]:
    heading = _passage(tokens[1], source)
    blocks: dict[str, list[Passage]] = {kind: [] for kind in _BLOCKS.values()}
    body = []
    for token in tokens[3:]:
        if kind := token.type == "fence" and _BLOCKS.get(_kind(token)):
            blocks[kind].append(_passage(token, source).part(token.content, 1))
        elif token.type == "fence" and re.search(r"(?m)^(ask|until|answer):", token.content):
            raise _passage(token, source).error("Begin a question with ```question.")
        elif token.type == "fence" and (meant := _mistyped(token)):
            raise _passage(token, source).error(
                f"There is no block called {quoted(token.info.strip())}. Begin it with "
                f"```{meant} or, to show it as code, with ```text."
            )
        else:
            body.append(token)
    for extra in blocks["lab"][1:]:
        raise extra.error("A step sets up the lab once. Begin a new step with “## ”.")
    for extra in blocks["question"][MOST_QUESTIONS:]:
        raise extra.error(f"A step can have up to {MOST_QUESTIONS} questions.")

    setup = blocks["lab"][0] if blocks["lab"] else heading.part("", 0)
    change = partial(changed, start=partial(starting_point, path, lab.library))
    scenario = change(earlier.results.scenario if earlier else None, setup)
    scope = Scope(lab.results(scenario), earlier)
    with setup.blamed():
        views.check_suits(scope.results)
    for claim in (line for block in blocks["claims"] for line in block.lines()):
        if claim.text.strip():
            check_claim(claim, scope)
    nodes = prose.tree(body, source, lambda text: written(scope.value(text)))
    questions = [question(each, scope, partial(change, scenario)) for each in blocks["question"]]
    return LessonStep(_plain(tokens[1], source, 80), scenario, nodes, questions), scope


def _distinct(question: Question, asked: Counter[str]) -> Question:
    """A question that is asked again has to be answered again."""
    asked[question.id] += 1
    times = asked[question.id]
    return question if times == 1 else replace(question, id=f"{question.id}-{times}")


def _kind(token: Token) -> str:
    return " ".join(token.info.lower().split())


def _mistyped(fence: Token) -> str | None:
    """The block that a fence was meant to be: it has nearly that name, and fields or comparisons.

    Any other name is a language's, such as "matlab", and its fence is shown as code.
    """
    words = re.findall(r"[a-z]+", _kind(fence))
    if not words or not re.search("[=<>:]", fence.content):
        return None
    if _is_near("".join(words), "labcover") or words == ["cover"]:
        return _COVER
    return next((kind for kind in _BLOCKS.values() if _is_near(words[0], kind)), None)


def _is_near(typed: str, word: str) -> bool:
    """Whether letters are swapped, one is wrong, or few are missing or added."""
    one_wrong = len(typed) == len(word) and sum(map(str.__ne__, typed, word)) == 1
    alike = SequenceMatcher(None, typed, word).ratio() >= 0.8
    return one_wrong or alike or sorted(typed) == sorted(word)


def _passage(token: Token, source: Passage) -> Passage:
    return source.part(token.content, token.map[0] if token.map else 0)


def _plain(token: Token, source: Passage, longest: int) -> str:
    """A title or a summary, which is text alone."""
    parts = token.children or []
    text = "".join(" " if part.type == "softbreak" else part.content for part in parts)
    if (
        any(part.type not in ("text", "softbreak") for part in parts)
        or not 0 < len(text) <= longest
    ):
        raise _passage(token, source).error(f"Write this as plain text, of 1 to {longest} letters.")
    return text
