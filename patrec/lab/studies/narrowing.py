"""A problem seen through a few of its features, and what that costs each rule."""

from collections.abc import Sequence
from dataclasses import replace

from patrec.lab.scenes.blocks import Note
from patrec.lab.studies.error_rates import ErrorRate
from patrec.lab.studies.study import Entry, Study
from patrec.lab.studies.trained import is_given


def narrowed(study: Study, features: Sequence[int]) -> Study:
    """The study in which only these features are measured, and every rule is made again."""
    narrow = study.of(study.scenario)
    narrow.world, narrow.probe = study.world.restricted(features), study.probe[list(features)]
    if narrow.world is not study.world:
        narrow.entries = tuple(
            replace(entry, rule=None, refusal="Its V is for all the features.")
            if is_given(entry.spec)
            else entry
            for entry in narrow.entries
        )
    return narrow


def errors_of(entry: Entry, narrow: Study, whole: Study) -> tuple[ErrorRate, ErrorRate]:
    """A refitted rule's error, and that of the full rule which it stands for."""
    full = next((each for each in whole.entries if each.index == entry.index), None)
    return ErrorRate.of(narrow, entry), ErrorRate.of(whole, full)


def refusals(narrow: Study) -> tuple[Note, ...]:
    """Why some rules cannot be made from these features alone, and so are not drawn."""
    return tuple(
        Note(f"{entry.title} is not drawn: it has no rule on these features alone. {entry.refusal}")
        for entry in narrow.entries
        if entry.refusal
    )
