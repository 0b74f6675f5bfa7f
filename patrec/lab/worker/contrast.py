"""A few words for each of several similar scenarios, by which a user can tell them apart."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from patrec.lab.scenario.methods import MethodSpec
from patrec.lab.scenario.scenario import ClassSpec, Scenario

MOST_FACTS = 3
LONGEST_VALUE = 40
_UNSPOKEN = {"distribution", "options", "settings", "source", "layout"}
"""Fields whose parts are clear without their owner's name."""


def contrasts(scenarios: Sequence[Scenario]) -> list[str]:
    """For each scenario, the first few of its values that the others do not share.

    >>> from dataclasses import replace
    >>> from patrec.lab import example
    >>> xor = example("xor")
    >>> contrasts([xor, replace(xor, seed=7), xor.with_source(training_size=50)])
    ['training size 300; seed 0', 'seed 7', 'training size 50']
    """
    facts = [dict(_facts(scenario, "")) for scenario in scenarios]
    return ["; ".join(_telling(own, [f for f in facts if f is not own])) for own in facts]


def _telling(own: dict[str, str], others: list[dict[str, str]]) -> Iterator[str]:
    """Choose, each time, the fact that rules out most of the scenarios that are still alike."""
    for _ in range(MOST_FACTS):
        names = dict.fromkeys(name for facts in (own, *others) for name in facts)
        alike = {name: [f for f in others if f.get(name) == own.get(name)] for name in names}
        name = min(alike, key=lambda name: len(alike[name]))
        if len(alike[name]) == len(others):
            return
        yield f"{name} {own.get(name, 'not set')}"
        others = alike[name]


def _facts(value: Any, name: str) -> Iterator[tuple[str, str]]:
    """Every value in a part of a scenario, as text, under a name such as "class 1 mean"."""
    parts: Mapping[str, Any]
    if is_dataclass(value):
        parts = {field.name: getattr(value, field.name) for field in fields(value)}
    elif isinstance(value, Mapping):
        parts = value
    elif isinstance(value, tuple) and value and is_dataclass(value[0]):
        titles = [_title(each, f"{name} {k}") for k, each in enumerate(value, start=1)]
        yield name, _shortened(", ".join(titles))
        for k, (title, each) in enumerate(zip(titles, value, strict=True)):
            twins = titles[:k].count(title)
            yield from _facts(each, f"{title} ({twins + 1})" if twins else title)
        return
    else:
        if value is not None:
            yield name, _shortened(_written(value))
        return
    for key, part in parts.items():
        word = "" if key in _UNSPOKEN and not isinstance(part, str) else key.replace("_", " ")
        yield from _facts(part, f"{name} {word}".strip())


def _title(part: Any, otherwise: str) -> str:
    if isinstance(part, MethodSpec):
        return str(part.kind.title)
    return part.name if isinstance(part, ClassSpec) else otherwise


def _written(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_written, value))})"
    return f"{value:.3g}" if isinstance(value, float) else str(value)


def _shortened(text: str) -> str:
    """Both ends are kept, since a list grows at its end."""
    half = LONGEST_VALUE // 2
    return text if len(text) <= LONGEST_VALUE else f"{text[:half]}…{text[-half:]}"
