"""What version 1 stored must open in every release. Add to the fixtures; never change them."""

import hashlib
import json
from dataclasses import MISSING, fields
from pathlib import Path

import pytest

from patrec import features
from patrec.estimators import registry
from patrec.lab import document
from patrec.lab.scenario import flat
from patrec.lab.scenario.methods import RuleSpec
from patrec.lab.scenario.scenario import Scenario, Simulation, Tables, Validation
from patrec.lab.views import VIEWS
from patrec.tables import builtin

FIXTURES = Path(__file__).parents[2] / "fixtures" / "version-1"
EXPECTED = json.loads((FIXTURES / "expected.json").read_text("utf-8"))


RENAMED = {
    f"field Scenario {size}": f"field Simulation {size}" for size in ("training_size", "test_size")
}


def vocabulary():
    """Every name that a scenario can hold, with what it means when it is left out."""
    found = {f"view {name}": {} for name in VIEWS}

    def option(owner, option, default):
        ends = {end: getattr(option, end) for end in ("low", "high")}
        ends = {end: value for end, value in ends.items() if abs(value) < float("inf")}
        choices = {"choices": option.choices} if option.choices else {}
        found[f"{owner} {option.name}"] = {"default": default, **ends, **choices}

    for setting in document.SETTINGS:
        option("setting", setting.option, setting.default)
    for what, kinds in (("rule", registry.catalogue()), ("step", features.catalogue())):
        for name, kind in kinds.items():
            found[f"{what} {name}"] = {}
            for each in kind.options:
                option(f"{what} {name}", each, getattr(kind(), each.name))
    for kind in (Scenario, Simulation, Tables, RuleSpec, Validation):
        for field in fields(kind):
            if field.default is not MISSING and isinstance(field.default, int | float | str):
                found[f"field {kind.__name__} {field.name}"] = {"default": field.default}
    for name in builtin.CATALOGUE:
        data = builtin.load(name)
        rows = json.dumps([data.X.tolist(), data.y.tolist()]).encode()
        found[f"builtin {name}"] = {"default": hashlib.sha256(rows).hexdigest()}
    return json.loads(json.dumps(found))


def holds(now, then):
    """Whether everything that was stored is still there. Later releases may add fields."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("name", EXPECTED)
def test_a_saved_file_and_its_link_open_whole_with_the_same_numbers(drive, name):
    driver, text = drive(), (FIXTURES / f"{name}.json").read_bytes()
    library = driver.lab.library
    driver.scenario = document.read(document.expand(EXPECTED[name]["link"]), library)
    assert document.read(text, library) == driver.scenario
    stored = json.loads(text)
    saved = json.loads(document.write(driver.scenario, library))
    assert holds(saved | flat.fields_of(driver.scenario) | {"version": 1}, stored)
    assert document.read(json.dumps(saved), library) == driver.scenario
    assert driver.scene.picture.plots
    table = driver.table("Errors")
    for title, figures in EXPECTED[name]["errors"].items():
        for (column, cell), figure in zip(table[title].items(), figures, strict=True):
            if column in ("True", "Risk") and figure.strip("–"):  # A method may gain digits.
                now, then = (float(each.strip("%")) for each in (cell.text, figure))
                assert now == pytest.approx(then, rel=0.005)
            else:
                assert cell.text == figure


def test_no_name_is_lost_no_default_changed_and_no_range_narrowed():
    current = vocabulary()
    for name, then in json.loads((FIXTURES / "names.json").read_text("utf-8")).items():
        now = current[RENAMED.get(name, name)]
        assert now.get("default") == then.get("default"), name
        assert set(now.get("choices", ())) >= set(then.get("choices", ())), name
        assert now.get("low", -1e999) <= then.get("low", -1e999), name
        assert now.get("high", 1e999) >= then.get("high", 1e999), name
