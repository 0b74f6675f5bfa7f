"""Exported programs are run, and what they print and draw is compared with the lab."""

import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.figure import Figure

from patrec import plot
from patrec.classifiers.registry import catalogue
from patrec.errors import PatrecError
from patrec.lab.export import notebook, program, script
from patrec.lab.state.codec import Settings, put
from patrec.lab.state.examples import OPENING, example
from patrec.lab.state.scenario import Data, File, Painting, RuleSpec, StepSpec, Validation

HOSTILE = ['"""\nraise SystemExit #', "'\\{X}$\\frac$ \u202e\x00 RISK"]
STEPS = StepSpec("standard"), StepSpec("pca", Settings({"components": 2}))
RULES = RuleSpec("qda"), RuleSpec("knn", options=Settings({"k": 3})), RuleSpec("euclidean")
LOSS = (0.0, 1.0, 2.0), (3.0, 0.0, 1.0), (1.0, 1.0, 0.0)
IRIS = replace(OPENING, data=Data(builtin="iris"), rules=RULES, probe=None)
POINTS = tuple((k % 5 - 0.5 * (k % 2), k * k % 7 / 3) for k in range(12))
SCENARIOS = {
    **{name: example(name) for name in ("mahalanobis", "loss", "bernoulli", "exponential", "xor")},
    "every rule": replace(OPENING, rules=tuple(map(RuleSpec, catalogue())), training_size=40),
    "steps, loss and rejection": replace(
        example("three-classes"), steps=STEPS, loss=LOSS, reject_cost=0.3, seed=4
    ),
    "an empty class": replace(
        put(example("three-classes"), ("classes", 1, "prior"), 0.0), loss=LOSS
    ),
    "painted": replace(OPENING, painting=Painting(POINTS, (0, 1) * 6)),
    "nothing painted": replace(OPENING, painting=Painting((), ())),
    **{name: replace(OPENING, view=name) for name in ("projection", "roc", "training", "sums")},
    "names": replace(
        OPENING, classes=tuple(replace(OPENING.classes[k], name=HOSTILE[k]) for k in (0, 1))
    ),
    "folds": replace(IRIS, steps=STEPS, validation=Validation(folds=4, seed=3)),
    "leave-one-out": replace(IRIS, validation=Validation("leave-one-out"), rules=RULES[:1]),
    "hold-out with rejection": replace(
        IRIS,
        data=Data(builtin="wine", loss=LOSS, ignore=("proline",)),
        steps=STEPS,
        reject_cost=0.2,
        validation=Validation("hold-out"),
    ),
}
pytestmark = pytest.mark.filterwarnings("ignore:Glyph .* missing")


def rows(start):
    lines = (f"{k % 9 + k % 2 * 3},5;{k * k % 7};{k % 4};{'ab'[k % 2]}\n" for k in range(start, 60))
    return ("x;y;it's;kind\n" + "".join(lines)).encode()


def pixels(figure):
    figure.set_dpi(40)
    figure.canvas.draw()
    return np.array(figure.canvas.buffer_rgba())


@pytest.fixture
def check(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plt, "show", lambda: None)
    monkeypatch.setattr(Figure, "savefig", lambda *_, **__: None)
    plt.switch_backend("agg")

    def check(driver, view=None):
        for file, name in program.paths(driver.scenario).items():
            Path(name).write_bytes(driver.lab.library.content(file))
        names = {}
        for cell in json.loads(notebook(driver.lab, driver.scenario))["cells"]:
            exec(cell["source"] if cell["cell_type"] == "code" else "", names)
        compare(capsys.readouterr().out, driver.table("Errors"))
        shown = replace(driver.scenario, view=view or driver.scenario.view)
        expected = plot.figure(shown, lab=driver.lab, into=plt.figure())
        assert np.array_equal(pixels(names["figure"]), pixels(expected))

    yield check
    plt.close("all")


def compare(printed, table):
    best = table.pop("Best possible", None)
    made = {title: row for title, row in table.items() if [*row.values()][1].text != "–"}
    assert made
    for title, row in made.items():
        pattern = rf"^{re.escape(title)}: training (.*), test (.*)\n(    .*)?"
        training, test, more = re.search(pattern, printed, re.MULTILINE).groups()
        cells = list(row.values())
        assert training == (cells[0].detail.strip() or "0 of 0")
        wrong, tested = map(int, test.split(" of "))
        assert_shown(100 * wrong / tested, cells[1].text)
        if "True" in row:
            assert_shown(float(re.search(r"error (.*?)%", more)[1]), row["True"].text)
        if "Risk" in row:
            assert_shown(float(more.partition("risk ")[2]), row["Risk"].text)
    if best:
        assert_shown(float(re.search(r"Best possible: error (.*)%", printed)[1]), best["True"].text)


def assert_shown(value, text):
    digits = text.strip("% \u202f")
    assert value == pytest.approx(float(digits), abs=0.56 * 10 ** -len(digits.partition(".")[2]))


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_program_gives_the_labs_numbers_and_figure(drive, check, name):
    check(drive(SCENARIOS[name]))


def test_files_are_read_as_in_the_lab_and_never_from_another_folder(drive, check):
    driver = drive()
    training, test = (File("../a'\n.csv", driver.lab.library.add(rows(k))) for k in (0, 31))
    data = Data((training,), test=test, label="kind", ignore=("it's",))
    driver.scenario = replace(IRIS, data=data, view="table")
    assert list(program.paths(driver.scenario).values()) == ["_a'_.csv", "other-_a'_.csv"]
    check(driver, "map")


def test_a_table_that_is_not_understood_gives_no_program(drive):
    driver = drive(replace(IRIS, data=Data(builtin="iris", label="nothing")))
    with pytest.raises(PatrecError, match="must be understood first"):
        script(driver.lab, driver.scenario)


def test_the_script_is_short_and_runs_by_itself(drive, tmp_path):
    driver = drive()
    text = script(driver.lab, driver.scenario)
    (tmp_path / "run.py").write_text(text)
    settings = {"MPLBACKEND": "agg", "PYTHONPATH": str(Path(plot.__file__).parents[1])}
    printed = subprocess.check_output(
        [sys.executable, "run.py"], cwd=tmp_path, env=os.environ | settings, text=True
    )
    compare(printed, driver.table("Errors"))
    assert plt.imread(tmp_path / "patrec-figure.png").std() > 0.02
    assert len(text.splitlines()) < 50


@pytest.mark.parametrize("data", ["iris", ["fish.csv"], {"files": "fish.csv"}])
def test_data_in_another_form_is_refused_with_the_right_one(data):
    with pytest.raises(PatrecError, match="Give data as"):
        plot.view(data=data)
