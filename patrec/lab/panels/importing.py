"""Opening the user's files, changing how they are read, and closing them."""

import re
from dataclasses import replace
from typing import Any

from patrec.errors import PatrecError
from patrec.lab.scenes.blocks import Action
from patrec.lab.state.codec import put
from patrec.lab.state.scenario import Data, File, RuleSpec, Scenario
from patrec.lab.studies.study import Study, unframed

_TRAINING = {"tr", "tra", "trn", "train", "training"}
_TEST = {"te", "tes", "tst", "test", "testing"}


def opened(study: Study, action: Action) -> Scenario:
    """One table, one for each class, or training and test files whose names say so."""
    current, files = study.scenario.data, action.files
    if current and len(current.files) == len(files) == 1:
        training, new = current.files[0], files[0]
        if _TEST & set(_words(new)) and _name(new, _TEST) == _name(training, _TRAINING):
            return with_test(study, action)
    return _readable(study, replace(showing(study.scenario, sorted_out(files)), view="table"))


def sorted_out(files: tuple[File, ...]) -> Data:
    """A file that is called a test is one only beside its training files, not beside "control"."""
    tests = [file for file in files if _TEST & set(_words(file))]
    others = tuple(file for file in files if file not in tests)
    if len(tests) == 1 and others:
        stem = _name(tests[0], _TEST)
        if all(_TRAINING & set(_words(file)) or _words(file) == stem for file in others):
            return Data(others, test=tests[0])
    return Data(files)


def with_test(study: Study, action: Action) -> Scenario:
    if len(action.files) != 1:
        raise PatrecError("A test table must be one file.")
    return _readable(study, changed(study, test=action.files[0]))


def showing(scenario: Scenario, data: Data | None) -> Scenario:
    """The scenario with other data or, for None, with its simulated problem again."""
    settings = scenario.settings.without("window", "across", "up", "first_feature")
    scenario = replace(scenario, data=data, probe=None, settings=settings)
    if data and not any(spec.kind.can_fit for spec in scenario.rules):
        return replace(scenario, rules=(*scenario.rules[:1], RuleSpec("lda")))
    if not data and scenario.view == "table":
        return replace(scenario, view="map")
    return scenario


def changed(study: Study, **fields: Any) -> Scenario:
    """The scenario with its files read in another way. A loss lasts as long as its classes."""
    before, read = study.scenario.data, study.library.reading
    assert before
    data = replace(before, **fields)
    if data.loss and read(before).classes != read(data).classes:
        data = replace(data, loss=None)
    return replace(unframed(study.scenario), data=data, probe=None)


def _readable(study: Study, scenario: Scenario) -> Scenario:
    """A table that is too wide may be within the limits once its samples are taken as columns."""
    data, read = scenario.data, study.library.reading
    assert data
    reading = read(data)
    too_wide = "samples" in reading.options and not reading.tables
    if reading.hopeless or (
        too_wide and not read(put(data, ("layout", "samples"), "columns")).tables
    ):
        raise PatrecError(reading.doubt)
    return scenario


def _words(file: File) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", file.name)]


def _name(file: File, marks: set[str]) -> list[str]:
    return [word for word in _words(file) if word not in marks]
