"""What a rule says of itself: its formula, and the values that it has fitted."""

from collections.abc import Sequence
from dataclasses import replace

from patrec.estimators import tex
from patrec.estimators.description import Described, Equation, Fitted
from patrec.lab.results.results import Results
from patrec.lab.results.trained import Trained
from patrec.lab.scene.blocks import Block, Formula, Group, Note

_MOST_VALUES = 13
"""For one class."""


def blocks(results: Results, rule: Trained) -> list[Block]:
    names, made = [results.data.names[k] for k in rule.classifier.classes_], rule.decider.rule_
    stepped = rule.last is not rule.classifier
    note = "These are for the features that the steps give." if stepped else ""
    return [*lines(made, names), *parameters(made, names, note)]


def lines(made: Described, names: Sequence[str]) -> list[Block]:
    return [
        Formula(line.tex) if isinstance(line, Equation) else Note(str(line), "quiet")
        for line in made.formula(names)
    ]


def parameters(made: Described, names: Sequence[str], note: str = "") -> list[Block]:
    """A fold with the fitted values, if there are any. Without `names`, they are one list."""
    fitted = [each if names else replace(each, owner=None) for each in made.fitted()]
    values = _values(fitted, names)
    notes = [Note(note, "quiet")] if note else []
    return [Group("fitted", "fold", (*values, *notes), "Parameters")] if values else []


def _values(fitted: Sequence[Fitted], names: Sequence[str]) -> list[Block]:
    """Each class's values under its name, and then those that all the classes share."""
    owners = sorted({each.owner for each in fitted if each.owner is not None})[: tex.MOST_LINES]
    shown: list[Block] = []
    left = len(fitted)
    for owner in (*owners, None):
        if own := [each for each in fitted if each.owner == owner][:_MOST_VALUES]:
            if owners:
                shown.append(Note("All classes" if owner is None else names[owner]))
            shown.append(Formula(tex.aligned([(v.symbol, [tex.array(v.value)]) for v in own]).tex))
            left -= len(own)
    return [*shown, Note(f"{left:,} more are not shown.", "quiet")] if left else shown
