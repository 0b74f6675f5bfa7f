"""The manual's new methods and view, each saved as one file, reach the lab and the command line."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from patrec.estimators.registry import catalogue

ROOT = Path(__file__).parents[2]
LOOK = """
import json, sys
from patrec.lab.composing import compute_view
from patrec.lab.scene.blocks import controls_in, flattened
from patrec.lab import example

name, fields = json.loads(sys.argv[1])
scene = compute_view(name and example(name).source.problem, **fields)
blocks = [*flattened([*scene.results, *scene.picture.caption])]
controls = controls_in(scene.setup + scene.toolbar)
print(json.dumps({
    "controls": {c.name: dict(c.choices) or c.text for c in controls},
    "axes": [plot.y.label for plot in scene.picture.plots],
    "marks": {m.label: len(m.xy) for m in scene.picture.plots[0].marks if getattr(m, "label", "")},
    "tex": " ".join(getattr(block, "tex", "") for block in blocks),
    "errors": [r[-1].text for b in blocks if getattr(b, "name", "") == "Errors" for r in b.rows],
}))
"""


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("extended")
    shutil.copytree(ROOT / "patrec", folder / "patrec")
    saved = re.compile(r"Save this as `(.*?)`:\s+```python\n(.*?)```", re.DOTALL)
    manual = (ROOT / "docs" / "extending.md").read_text("utf-8")
    for place, code in saved.findall(manual):
        (folder / place).write_text(code, "utf-8")
    (folder / "t.csv").write_text("x,class\n0,A\n1,A\n90,A\n5,B\n6,B\n7,B\n")
    (folder / "u.csv").write_text("x,z\n0.1,1.5\n0.3,2.5\n9.1,1.4\n9.4,2.2\n9.5,0.3\n")
    return lambda *words: json.loads(subprocess.check_output([sys.executable, *words], cwd=folder))


def look(python, example, **fields):
    return python("-c", LOOK, json.dumps([example, fields]))


def test_an_iterative_classifier_plays_in_training_with_its_own_formula_and_marks(python):
    seen = look(
        python,
        "opening",
        view="training",
        settings={"training_method": "lvq"},
        rules=[{"name": "lvq"}],
    )
    assert (seen["controls"]["LVQ"], seen["controls"]["Method"]["lvq"]) == ("true", "LVQ")
    assert seen["controls"]["Rounds of this run"] == "10"
    assert seen["axes"] == ["x₂", "Training error"]
    assert seen["marks"]["prototypes"] == 2
    assert 20 < seen["marks"]["wrong now"] < 60
    assert r"-\lVert x - m_k" in seen["tex"]
    assert look(python, "opening", rules=[{"name": "lvq"}])["marks"]["prototypes"] == 2

    arguments = "evaluate t.csv --on-training --json --classifiers lvq:rounds=1,euclidean"
    results = python("-m", "patrec", *arguments.split())["results"]
    assert [result["errors"] for result in results] == [1, 2]


def test_a_nonlinear_step_lets_a_line_part_the_rings(python):
    seen = look(python, "rings", rules=[{"name": "lda"}], steps=[{"name": "squares"}])
    assert seen["controls"]["Step 1"]["squares"] == "Squares"
    assert 3.8 < float(seen["errors"][0].removesuffix("%")) < 8  # 47% without the step


def test_a_clustering_method_plays_on_a_table_without_labels(python):
    settings = {"training_method": "clustering.gaps"}
    seen = look(python, None, data={"files": ["u.csv"]}, view="training", settings=settings)
    assert seen["axes"] == ["z", "Clusters"]
    assert {"Cluster 1", "Cluster 2"} <= seen["marks"].keys()
    assert (seen["errors"], seen["controls"]["LDA"]) == ([], "false")


def test_a_view_is_one_file(python):
    assert look(python, "opening", view="lengths")["marks"] == {"class 1": 150, "class 2": 150}


def test_the_labs_source_names_no_method_outside_its_examples():
    families = "classifiers", "features", "clustering"
    kinds = [kind for family in families for kind in catalogue(family).values()]
    names = "|".join(re.escape(kind.name) for kind in kinds)
    classes = "|".join(kind.__name__ for kind in kinds)
    naming = re.compile(
        rf'Spec\("|name [!=]= "({names})"|import .*\b({classes})\b|pr\.({classes})\b'
    )
    # scenario/ has the examples, and the rule that a stored scenario has by default.
    sources = [p for p in (ROOT / "patrec" / "lab").rglob("*.py") if p.parent.name != "scenario"]
    assert [p.name for p in sources if naming.search(p.read_text("utf-8"))] == []
