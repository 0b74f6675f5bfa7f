"""The Python tab's programs, run without a browser."""

import base64
import io
import json
import re
from pathlib import Path

import matplotlib
import numpy as np
import pytest
from matplotlib.image import imread
from scipy.stats import norm

from patrec.console import output, program
from patrec.lab import Lab
from patrec.lab.scenario.examples import EXAMPLES, example
from patrec.lab.scenario.families import GaussianSpec, identity
from patrec.lab.scenario.scenario import ClassSpec, File, Tables
from tests.scenarios import varied

ROOT = Path(__file__).parents[2]
STARTER = (ROOT / "web/src/python/starter.txt").read_text("utf-8")
BOOK = example("bayes")  # N([1, 1], I) and N([3, 3], I)
CUT = "class Cut:\n    def predict(self, X):\n        return {}\nshow(Cut())"


def run(source, scenario=BOOK):
    sent = []
    program.run(source, Lab().results(scenario), lambda *item: sent.append(item))
    return sent


def of(kind, sent):
    return [content for each, content in sent if each == kind]


def errors_in(sent):
    (packed,) = of("scene", sent)
    scene = json.loads(packed[8 : 8 + int.from_bytes(packed[:8], "little")])
    return {row[0]["text"]: row[-1]["text"] for row in scene["results"][0]["rows"]}


def test_a_program_has_the_labs_sample_and_shows_its_last_value():
    sent = run("print(problem.names)\nX.shape, len(y)", varied(BOOK, training_size=37))
    assert "".join(of("text", sent)) == "('class 1', 'class 2')\n"
    assert of("value", sent) == ["((37, 2), 37)"]
    assert run("") == run("x = 1") == run("raise SystemExit") == []


def test_a_run_leaves_nothing_for_the_next():
    results, sent = Lab().results(BOOK), []
    for source in ("X[:] = 0; kept = 1", "bool(X.any()), 'kept' in globals()"):
        program.run(source, results, lambda *item: sent.append(item))
    assert sent == [("value", "(True, False)")]


@pytest.mark.parametrize("labels", ["X[:, 0] > 2", "np.array(class_names)[(X[:, 0] > 2) * 1]"])
def test_a_students_rule_has_its_true_error_beside_the_bayes_error(labels):
    assert errors_in(run(CUT.format(labels))) == {
        "Cut": f"{norm.cdf(-1):.2%}",
        "Bayes error": f"{norm.cdf(-np.sqrt(2)):.2%}",
    }


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_starter_runs_on_every_example(name, monkeypatch):
    monkeypatch.setattr("patrec.console.showing.PATIENCE_SECONDS", 0)
    sent = run(STARTER, example(name))
    assert of("error", sent) == []
    assert {"NearestMean", "LDA"} <= errors_in(sent).keys()


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("def f():\n    return f()\nf()", r"Line 3: f\(\)\nLine 2, in f: return f\(\)\nRecurs.*"),
        ("x = 1\nif x\n", "Line 2: if x\nSyntaxError: expected ':'"),
        ("pr.Gaussian([0], [[-1]])", r"Line 1: pr.Gaussian.*\n.*positive.*"),
        ("np.linalg.inv([[0]])", r"Line 1: .*\n.*LinAlgError: Singular matrix"),
        ("input()", r"Line 1: input\(\)\ninput\(\) cannot wait.*"),
        ("show(pr.LDA)", r".*\nLDA is a class.*"),
        (CUT.format("None"), r"Line 4: .*\npredict must return one label for each row.*"),
        (CUT.format("X[:, 0] * 0 + 2"), r"Line 4: .*\n.*label “2.0”, which is no class.*"),
        (CUT.format("1 / 0"), r"Line 4: .*\nLine 3, in predict: return 1 / 0\nZeroDiv.*"),
    ],
)
def test_an_error_shows_only_the_students_lines(source, expected):
    (message,) = of("error", run(source))
    assert re.fullmatch(expected, message)


def test_long_output_keeps_its_start_and_its_end():
    sent = run("for k in range(100_000): print(k)\n'x' * 10**6")
    whole = "".join(f"{k}\n" for k in range(100_000))
    assert "".join(of("text", sent)) == whole[: output.HEAD]
    left_out = len(whole) - output.HEAD - output.TAIL
    assert of("tail", sent)[-1] == f"\n… {left_out:,} characters left out …\n{whole[-2000:]}"
    assert len(of("value", sent)[0]) < 4100


@pytest.fixture
def inline():
    before = matplotlib.get_backend()
    matplotlib.use(program.BACKEND)
    yield
    matplotlib.use(before)


@pytest.mark.usefixtures("inline")
def test_figures_appear_once_each_and_in_order():
    sent = run(
        "import matplotlib.pyplot as plt\n"
        "plt.figure(figsize=(2, 1), facecolor='red'); plt.show(); print('between', end='')\n"
        "plt.figure().suptitle('second'); plt.gcf().show()\n"
        "plt.xlabel('never shown'); plt.plot([1, 2])"
    )
    assert [kind for kind, _ in sent] == ["figure", "text", "figure", "figure"]
    first, second, third = map(json.loads, of("figure", sent))
    pixels = imread(io.BytesIO(base64.b64decode(first["png"])))
    assert (pixels.shape, pixels[0, 0].tolist()) == ((192, 384, 4), [1, 0, 0, 1])
    assert (second["summary"], third["summary"]) == ("Figure, second", "Figure, never shown")


@pytest.mark.usefixtures("inline")
def test_a_last_value_that_is_a_figure_is_drawn_and_endless_figures_are_ended(monkeypatch):
    sent = run("from patrec import plot\nplot.regions(pr.LDA().fit(X, y), X=X, y=y)")
    assert [kind for kind, _ in sent] == ["figure"]
    monkeypatch.setattr(output, "MOST_PICTURES", 2)
    sent = run("import matplotlib.pyplot as plt\nwhile True: plt.figure().show()")
    assert [kind for kind, _ in sent] == ["figure", "figure", "error"]


def numbered(*names):
    """Classes with these names, far apart along the first feature: at 0, 10, 20, ..."""
    shapes = (GaussianSpec((10.0 * k, 0.0), identity(2)) for k in range(len(names)))
    return varied(BOOK, classes=tuple(map(ClassSpec, names, [1.0] * len(names), shapes)))


PLACE = "np.digitize(X[:, 0], [5, 15])"


@pytest.mark.parametrize(
    ("names", "program"),
    [
        ("123", CUT.format(PLACE)),
        ("123", CUT.format(f"{PLACE} + 1")),
        ("123", CUT.format(f"({PLACE} + 1).astype(str)")),
        (("-1", "1"), CUT.format("np.where(X[:, 0] > 5, 1.0, -1.0)")),
        ("12", CUT.format("X[:, 0] > 5")),
        ("123", "show(pr.LDA().fit(X, y + 1))"),
        ("123", "show(pr.Reject(pr.LDA().fit(X, y + 1), 0.4))"),
        ("123", "show(pr.LDA().fit(X, y), problem=problem, X=X, y=y + 1)"),
    ],
)
def test_labels_that_fit_only_the_places_or_only_the_names_are_read_so(names, program):
    sent = run(program, numbered(*names))
    assert of("error", sent) == []
    error, _ = errors_in(sent).values()
    assert float(re.search(r"[\d.]+", error)[0]) < 0.1 or "10⁻" in error


def test_labels_that_fit_both_the_places_and_the_names_of_a_table_are_refused():
    lab, rows = Lab(), (f"{k % 3 * 10 + k / 50},{k % 7},{k % 3 + 1}\n" for k in range(30))
    file = File("a.csv", lab.library.add(f"a,b,class\n{''.join(rows)}".encode()))
    results, sent = lab.results(varied(BOOK, source=Tables((file,)))), []
    program.run(CUT.format("1 + (X[:, 0] > 5)"), results, lambda *item: sent.append(item))
    (message,) = of("error", sent)
    assert "Cut has the label 1, which could mean the class named “1” or" in message
