"""The Python tab's programs, run without a browser."""

import base64
import io
import json
import re
from dataclasses import replace
from pathlib import Path

import matplotlib
import numpy as np
import pytest
from matplotlib.image import imread
from scipy.stats import norm

from patrec.console import output, program
from patrec.lab import Lab
from patrec.lab.state.examples import EXAMPLES, example

ROOT = Path(__file__).parents[2]
STARTER = (ROOT / "web/src/python/starter.txt").read_text("utf-8")
BOOK = example("bayes")  # N([1, 1], I) and N([3, 3], I)
CUT = "class Cut:\n    def predict(self, X):\n        return {}\nshow(Cut())"


def run(source, scenario=BOOK):
    sent = []
    program.run(source, Lab().study(scenario), lambda *item: sent.append(item))
    return sent


def of(kind, sent):
    return [content for each, content in sent if each == kind]


def errors_in(sent):
    (packed,) = of("scene", sent)
    scene = json.loads(packed[8 : 8 + int.from_bytes(packed[:8], "little")])
    return {row[0]["text"]: row[-1]["text"] for row in scene["results"][0]["rows"]}


def test_a_program_has_the_labs_sample_and_shows_its_last_value():
    sent = run("print(problem.names)\nX.shape, len(y)", replace(BOOK, training_size=37))
    assert "".join(of("text", sent)) == "('class 1', 'class 2')\n"
    assert of("value", sent) == ["((37, 2), 37)"]
    assert run("") == run("x = 1") == run("raise SystemExit") == []


def test_a_run_leaves_nothing_for_the_next():
    study, sent = Lab().study(BOOK), []
    for source in ("X[:] = 0; kept = 1", "bool(X.any()), 'kept' in globals()"):
        program.run(source, study, lambda *item: sent.append(item))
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
