"""A problem seen through a few of its features, and what that costs each rule."""

from collections.abc import Sequence
from dataclasses import replace

from patrec.lab.results.error_rates import ErrorRate
from patrec.lab.results.results import Entry, Results
from patrec.lab.results.trained import is_given
from patrec.lab.scene.blocks import Note


def on_features(results: Results, features: Sequence[int]) -> Results:
    """The results when only these features are measured, and every rule is made again."""
    narrow = results.of(results.scenario)
    narrow.data, narrow.probe = results.data.restricted(features), results.probe[list(features)]
    if narrow.data is not results.data:
        narrow.entries = tuple(
            replace(entry, rule=None, refusal="Its V is for all the features.")
            if is_given(entry.spec)
            else entry
            for entry in narrow.entries
        )
    return narrow


def errors_of(entry: Entry, narrow: Results, whole: Results) -> tuple[ErrorRate, ErrorRate]:
    """A refitted rule's error, and that of the full rule which it stands for."""
    full = next((each for each in whole.entries if each.index == entry.index), None)
    return ErrorRate.of(narrow, entry), ErrorRate.of(whole, full)


def refusals(narrow: Results) -> tuple[Note, ...]:
    """Why some rules cannot be made from these features alone, and so are not drawn."""
    return tuple(
        Note(f"{entry.title} is not drawn: it has no rule on these features alone. {entry.refusal}")
        for entry in narrow.entries
        if entry.refusal
    )
