"""Opening the user's files, changing how they are read, and closing them."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from patrec.errors import PatrecError
from patrec.lab.results.results import Results, unframed
from patrec.lab.scenario.codec import put
from patrec.lab.scenario.examples import latest_simulation
from patrec.lab.scenario.scenario import File, Scenario, Tables
from patrec.lab.scene.blocks import Action
from patrec.lab.sidebar.usable_rules import suited

if TYPE_CHECKING:
    from patrec.lab.data.reading import Reading

_TRAINING = {"tr", "tra", "trn", "train", "training"}
_TEST = {"te", "tes", "tst", "test", "testing"}
_NO_PICTURE_OF_THE_DATA = ("table", "sums")


def opened(results: Results, action: Action) -> Scenario:
    """One table, one for each class, or training and test files whose names say so."""
    current, files = results.scenario.source, action.files
    if isinstance(current, Tables) and len(current.files) == len(files) == 1:
        training, new = current.files[0], files[0]
        if _TEST & set(_words(new)) and _name(new, _TEST) == _name(training, _TRAINING):
            return with_test(results, action)
    data = sorted_out(files)
    doubt, scenario = _checked_reading(results, data).doubt, showing(results, data)
    # The table stays on screen once the doubt is settled, so that the effect can be seen.
    return replace(scenario, view="table") if doubt else scenario


def sorted_out(files: tuple[File, ...]) -> Tables:
    """A file that is called a test is one only beside its training files, not beside "control"."""
    tests = [file for file in files if _TEST & set(_words(file))]
    others = tuple(file for file in files if file not in tests)
    if len(tests) == 1 and others:
        stem = _name(tests[0], _TEST)
        if all(_TRAINING & set(_words(file)) or _words(file) == stem for file in others):
            return Tables(others, test=tests[0])
    return Tables(files)


def with_test(results: Results, action: Action) -> Scenario:
    if len(action.files) != 1:
        raise PatrecError("A test table must be one file.")
    _checked_reading(results, replace(results.scenario.tables, test=action.files[0]))
    return changed(results, test=action.files[0])


def showing(results: Results, data: Tables | None) -> Scenario:
    """The scenario with other data or, for None, with the simulation that was set aside."""
    before = results.scenario
    settings = before.settings.without("window", "across", "up", "first_feature")
    view = "map" if before.view in _NO_PICTURE_OF_THE_DATA else before.view
    scenario = before.using(data or latest_simulation(before))
    scenario = replace(scenario, probe=None, view=view, settings=settings)
    return suited(results.of(scenario)) if data else scenario


def changed(results: Results, **fields: Any) -> Scenario:
    """The scenario with its files read in another way. A loss lasts as long as its classes.

    The rules are suited to a table when it becomes usable. After that they are the user's choice.
    """
    data = replace(results.scenario.tables, **fields)
    before, after = map(results.library.reading, (results.scenario.tables, data))
    if before.classes != after.classes:
        data = replace(data, loss=None)
    scenario = replace(unframed(results.scenario), source=data, probe=None)
    usable = len(before.classes) > 1 and not before.doubt
    return scenario if usable else suited(results.of(scenario))


def _checked_reading(results: Results, data: Tables) -> "Reading":
    """Files that no option can make a table of are refused.

    A table that is too wide may be within the limits once its samples are taken as columns.
    """
    read = results.library.reading
    reading = read(data)
    too_wide = "samples" in reading.options and not reading.tables
    if reading.hopeless or (
        too_wide and not read(put(data, ("layout", "samples"), "columns")).tables
    ):
        raise PatrecError(reading.doubt)
    return reading


def _words(file: File) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", file.name)]


def _name(file: File, marks: set[str]) -> list[str]:
    return [word for word in _words(file) if word not in marks]
