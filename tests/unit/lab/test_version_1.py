"""What versions 1 and 2 stored must open in every release. Never change a fixture."""

import hashlib
import json
from dataclasses import MISSING, fields, replace
from pathlib import Path

import pytest

from patrec.course import publish
from patrec.errors import PatrecError
from patrec.estimators import registry
from patrec.lab import Lab, document
from patrec.lab.quiz import marking
from patrec.lab.scenario import flat
from patrec.lab.scenario.methods import RuleSpec
from patrec.lab.scenario.scenario import Scenario, Simulation, Tables, Validation
from patrec.lab.views import VIEWS
from patrec.lab.worker.bridge import Bridge
from patrec.tables import builtin

FIXTURES = Path(__file__).parents[2] / "fixtures" / "version-1"
SECOND = FIXTURES.with_name("version-2")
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
    families = {"rule": "classifiers", "step": "features", "clustering": "clustering"}
    for what, family in families.items():
        for name, kind in registry.catalogue(family).items():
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
    return json.loads(json.dumps(found, default=list))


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


@pytest.mark.parametrize("name", ["painted", "builtin-table"])
def test_a_file_of_version_2_opens_whole_as_its_namesake_of_version_1(name):
    text = (SECOND / f"{name}.json").read_bytes()
    scenario = document.loads(text)
    assert holds(json.loads(document.dumps(scenario)), json.loads(text))
    assert replace(scenario, clustering=()) == document.loads(
        (FIXTURES / f"{name}.json").read_bytes()
    )


def test_the_simulation_behind_a_table_of_version_1_comes_back_with_its_own_loss(drive):
    simulated, table = (
        json.loads((FIXTURES / f"{name}.json").read_bytes())
        for name in ("painted", "builtin-table")
    )
    simulated["loss"] = [[0, 7], [1, 0]]
    lab = drive(document.from_json(simulated | {"data": table["data"]}))
    assert lab.results.data.loss.tolist() == table["data"]["loss"]
    lab.scenario = document.loads(document.dumps(lab.use("Examples", "iris").scenario))
    data = lab.use("Back to the simulation").results.data
    assert (data.loss.tolist(), data.training.X.tolist()) == (
        simulated["loss"],
        simulated["painting"]["points"],
    )


def test_work_from_the_browser_s_storage_comes_back_as_version_2():
    text = (FIXTURES / "painted.json").read_text("utf-8")
    answer = json.loads(Bridge().request(text))
    assert json.loads(answer["scenario"])["version"] == 2
    assert document.loads(answer["scenario"]) == document.loads(text)


def test_the_longest_scenario_of_version_1_can_be_stored_again():
    stored = json.loads((FIXTURES / "builtin-table.json").read_bytes())
    room = 2_000_000 - len(json.dumps(stored, separators=(",", ":")))
    stored["data"]["ignore"][0] += "x" * room
    scenario = document.from_json(stored)
    assert document.loads(document.dumps(scenario)) == scenario


def test_a_fault_in_version_1_is_named_as_that_version_has_it():
    stored = json.loads((FIXTURES / "builtin-table.json").read_bytes())
    for change, message in [
        ({"classes": [{"name": 7}]}, r"^classes\[0\].prior is missing"),
        ({"data": {"builtin": 7}}, "^data.builtin must be text"),
        ({"source": {}}, "“source” is not a known field"),
    ]:
        with pytest.raises(PatrecError, match=message):
            document.from_json(stored | change)


def test_a_lesson_keeps_its_numbers_and_the_ids_that_browsers_have_stored(tmp_path, monkeypatch):
    monkeypatch.setattr(publish, "catalogue", lambda _: {"lesson": FIXTURES / "lesson.md"})
    steps = json.loads(publish.course_files([], tmp_path)["lessons/lesson/lesson.json"])["steps"]
    figures = [[part["children"][0] for part in step["body"][0]["children"][::2]] for step in steps]
    assert figures == [["20", "200", "7", "2"], ["4", "9", "1"], ["40", "12", "1"]]
    assert [step["id"] for step in steps] == [
        "511ba29d65ce033d",
        "0188a59513497b7c",
        "aed322fbfc2bd885",
    ]
    goals = [each for step in steps for each in step["questions"]]
    assert [goal["id"] for goal in goals] == ["829cbf7708", "2a2d5a7e39"]
    for goal in goals:
        attempt = f'{{"key": {goal["key"]["text"]}, "reply": ""}}'
        assert marking.answer(attempt, Lab().results(document.loads(goal["solution"])))["right"]


@pytest.mark.parametrize("folder", [FIXTURES, SECOND], ids=lambda folder: folder.name)
def test_no_name_is_lost_no_default_changed_and_no_range_narrowed(folder):
    current = vocabulary()
    for name, then in json.loads((folder / "names.json").read_text("utf-8")).items():
        now = current[RENAMED.get(name, name)]
        assert now.get("default") == then.get("default"), name
        assert set(now.get("choices", ())) >= set(then.get("choices", ())), name
        assert now.get("low", -1e999) <= then.get("low", -1e999), name
        assert now.get("high", 1e999) >= then.get("high", 1e999), name
