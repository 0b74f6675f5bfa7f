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
from patrec.errors import PatrecError
from patrec.estimators.registry import catalogue
from patrec.lab.composing import ON_PAPER
from patrec.lab.export import notebook, program, script
from patrec.lab.scenario.codec import Settings, put
from patrec.lab.scenario.examples import OPENING, example
from patrec.lab.scenario.methods import RuleSpec, StepSpec
from patrec.lab.scenario.scenario import File, Painting, Tables, Validation
from patrec.lab.scene.blocks import Note, Table, flattened
from patrec.lab.views.training import learnt_from, played
from patrec.lab.views.training.runs import playable, run
from tests.scenarios import varied

HOSTILE = ['"""\nraise SystemExit #', "'\\{X}$\\frac$ \u202e\x00 RISK"]
STEPS = StepSpec("standard"), StepSpec("pca", options=Settings({"components": 2}))
RULES = RuleSpec("qda"), RuleSpec("knn", options=Settings({"k": 3})), RuleSpec("euclidean")
LOSS = (0.0, 1.0, 2.0), (3.0, 0.0, 1.0), (1.0, 1.0, 0.0)
IRIS = varied(OPENING, source=Tables(builtin="iris"), rules=RULES, probe=None)
POINTS = tuple((k % 5 - 0.5 * (k % 2), k * k % 7 / 3) for k in range(12))
SCENARIOS = {
    **{name: example(name) for name in ("mahalanobis", "loss", "bernoulli", "exponential", "xor")},
    "every rule": varied(OPENING, rules=tuple(map(RuleSpec, catalogue())), training_size=40),
    "steps, loss and rejection": varied(
        example("three-classes"), steps=STEPS, loss=LOSS, reject_cost=0.3, seed=4
    ),
    "an empty class": varied(
        put(example("three-classes"), ("source", "classes", 1, "prior"), 0.0), loss=LOSS
    ),
    "painted": varied(OPENING, painting=Painting(POINTS, (0, 1) * 6)),
    "nothing painted": varied(OPENING, painting=Painting((), ())),
    **{name: replace(OPENING, view=name) for name in ("densities", "panels", "features", "sums")},
    "redraw": replace(OPENING, view="learning", settings=Settings({"learning_varies": "redraw"})),
    "own line after steps": replace(
        OPENING,
        steps=STEPS,
        rules=(RuleSpec("linear", options=Settings({"V": (1.0, 0.5), "v0": -1.0})),),
    ),
    "projection of three features": replace(example("mahalanobis"), view="projection"),
    "names": varied(
        OPENING, classes=tuple(replace(OPENING.source.classes[k], name=HOSTILE[k]) for k in (0, 1))
    ),
    "folds": replace(IRIS, steps=STEPS, validation=Validation(folds=4, seed=3)),
    "leave-one-out": replace(IRIS, validation=Validation("leave-one-out"), rules=RULES[:1]),
    "hold-out with rejection": varied(
        IRIS,
        source=Tables(builtin="wine", loss=LOSS, ignore=("proline",)),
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
        printed = capsys.readouterr().out
        compare(printed, driver.table("Errors"))
        shown = replace(driver.scenario, view=view or driver.scenario.view)
        expected = plot.figure(shown, lab=driver.lab, into=plt.figure())
        assert np.array_equal(pixels(names["figure"]), pixels(expected))
        compare_view(printed, driver.lab.finished(shown, ON_PAPER).picture)
        return printed

    yield check
    plt.close("all")


def compare(printed, table):
    best = table.pop("Best possible", None)
    made = {title: row for title, row in table.items() if [*row.values()][1].text != "–"}
    assert made
    for title, row in made.items():
        pattern = rf"^{re.escape(title)}: training (.*), test (.*)\n((?:    .*\n)*)"
        training, test, more = re.search(pattern, printed, re.MULTILINE).groups()
        cells = list(row.values())
        assert training == (cells[0].detail.strip() or "0 of 0")
        wrong, tested = map(int, test.split(" of "))
        assert_shown(100 * wrong / tested, cells[1].text)
        if "True" in row:
            assert f"true error {row['True'].text}" in more
        if "Risk" in row:
            assert_shown(after("risk", more), row["Risk"].text)
    if best:
        assert f"Best possible: error {best['True'].text}" in printed


def compare_view(printed, picture):
    """Every title, cell and note of the view is printed, in the page's order."""
    texts = [each.title for each in picture.plots]
    for block in flattened(picture.caption):
        if isinstance(block, Table):
            texts += [cell.text for row in (block.header, *block.rows) for cell in row]
        elif isinstance(block, Note):
            texts.append(block.text)
    rest = " ".join(printed.split())
    for text in (" ".join(text.replace("−", "-").split()) for text in texts):
        assert text in rest
        rest = rest[rest.index(text) + len(text) :]


def after(words, printed):
    return float(re.search(rf"{words} (-?[\d.]*\d)", printed)[1])


def assert_shown(value, text):
    digits = text.strip("%° \u202f").replace("−", "-")
    assert value == pytest.approx(float(digits), abs=0.56 * 10 ** -len(digits.partition(".")[2]))


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_program_gives_the_labs_numbers_and_figure(drive, check, name):
    check(drive(SCENARIOS[name]))


def own_lines(printed, title, start):
    """What the program works out for itself about one rule."""
    return re.search(rf"(?m)^{re.escape(title)}: {start}.*(\n    .*)?", printed)[0]


@pytest.mark.parametrize("table", [False, True])
@pytest.mark.parametrize("costly", [False, True])
def test_the_program_works_out_the_areas_and_operating_points(drive, check, table, costly):
    driver, loss = drive(), ((0.0, 3.0), (1.0, 0.0)) if costly else None
    data = Tables((File("a.csv", driver.lab.library.add(rows(0))),), label="kind", loss=loss)
    driver.scenario = varied(
        OPENING,
        view="roc",
        rules=RULES,
        loss=loss,
        reject_cost=0.4 if costly else None,
        source=data if table else None,
    )
    printed = check(driver)
    for title, row in driver.table("ROC").items():
        lines = own_lines(printed, title, "t... AUC")
        for heading in row.keys() - {"Threshold"}:
            assert_shown(after(f"(?i){heading}", lines), row[heading].text)


def test_the_program_works_out_the_criteria(drive, check):
    driver = drive(replace(OPENING, view="projection")).use("Prior of class 1", "0.3")
    printed, table = check(driver), driver.table("Directions")
    for title in ("Fisher", "Prior-weighted", "Least squares"):
        (lines,) = re.findall(rf"(?m)^{title}.*?: (angle.*\n.*)", printed)
        for heading, cell in table[title].items():
            assert_shown(after(f"(?i){heading}", lines), cell.text)


@pytest.mark.parametrize(
    ("start", "varied"),
    [
        (replace(OPENING, rules=RULES[:1], seed=2), "size"),
        (varied(OPENING, rules=RULES[:1], loss=((0.0, 3.0), (1.0, 0.0))), "dimension"),
        (replace(IRIS, rules=RULES[1:2], steps=STEPS), "option"),
    ],
)
def test_the_program_works_out_the_lowest_point_of_a_curve(drive, check, start, varied):
    settings = Settings({"learning_varies": varied, "learning_draws": 2, "noise_features": 2})
    driver = drive(replace(start, view="learning", settings=settings))
    printed = check(driver)
    ((title, row),) = driver.table("Lowest point of each curve").items()
    line, (least, at, _) = own_lines(printed, title, "least"), row.values()
    assert_shown(after("(?:error|risk)", line), least.text)
    assert line.endswith(f" at {at.text}")


@pytest.mark.parametrize("method", playable())
def test_the_program_works_out_the_step_on_screen_and_the_end_of_the_run(drive, check, method):
    settings = Settings({"training_method": method, "training_step": 1, "up": 3})
    driver = drive(varied(IRIS, view="training", settings=settings, loss=LOSS))
    compare_run(check(driver), driver.results)


def test_a_method_without_a_public_name_runs_on_rows_without_labels(drive, capsys, monkeypatch):
    monkeypatch.setattr("patrec.lab.export.calls.patrec", object())
    tables = Tables(builtin="iris", label="", ignore=("species",))
    settings = Settings({"training_method": "clustering.k-means"})
    driver = drive(varied(IRIS, source=tables, view="training", settings=settings))
    *sections, _ = program.sections(driver.lab, driver.scenario)
    text = "\n".join(code for _, code in sections)
    assert "method = KMeans(" in text
    exec(text, {})
    compare_run(capsys.readouterr().out, driver.results)


def compare_run(printed, results):
    spec = played(results)
    steps = run(results, spec, learnt_from(results, spec)).result().steps
    for number in (1, len(steps) - 1):
        step = steps[number]
        measures = "".join(f"    {name}: {value:.5g}\n" for name, value in step.measures.items())
        assert measures
        assert f"Step {number:,} of {len(steps) - 1:,}. {step.caption}\n{measures}" in printed


def test_files_are_read_as_in_the_lab_and_never_from_another_folder(drive, check):
    driver = drive()
    training, test = (File("../a'\n.csv", driver.lab.library.add(rows(k))) for k in (0, 31))
    data = Tables((training,), test=test, label="kind", ignore=("it's",))
    driver.scenario = varied(IRIS, source=data, view="table")
    assert list(program.paths(driver.scenario).values()) == ["_a'_.csv", "other-_a'_.csv"]
    check(driver, "map")


def test_a_table_that_is_not_understood_gives_no_program(drive):
    driver = drive(varied(IRIS, source=Tables(builtin="iris", label="nothing")))
    with pytest.raises(PatrecError, match="must be understood first"):
        script(driver.lab, driver.scenario)


def test_the_script_is_short_and_runs_by_itself(drive, tmp_path):
    driver = drive()
    text = script(driver.lab, driver.scenario)
    (tmp_path / "run.py").write_text(text)
    settings = {
        "MPLBACKEND": "agg",
        "PYTHONIOENCODING": "cp1252",
        "PYTHONPATH": str(Path(plot.__file__).parents[1]),
    }
    printed = subprocess.check_output(
        [sys.executable, "run.py"], cwd=tmp_path, env=os.environ | settings, encoding="cp1252"
    )
    compare(printed, driver.table("Errors"))
    assert plt.imread(tmp_path / "patrec-figure.png").std() > 0.02
    assert len(text.splitlines()) < 55


@pytest.mark.parametrize("data", ["iris", ["fish.csv"], {"files": "fish.csv"}])
def test_data_in_another_form_is_refused_with_the_right_one(data):
    with pytest.raises(PatrecError, match="Give data as"):
        plot.view(data=data)
