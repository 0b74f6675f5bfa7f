"""The manual's new classifier, saved as it says, reaches the page and the command line."""

import base64
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_one_new_file_is_all_that_a_classifier_needs(tmp_path):
    shutil.copytree(ROOT / "patrec", tmp_path / "patrec")
    manual = (ROOT / "docs" / "extending.md").read_text("utf-8")
    place, code = re.search(
        r"Save this as `(.*?)`:\s+```python\n(.*?)```", manual, re.DOTALL
    ).groups()
    (tmp_path / place).write_text(code, "utf-8")

    def python(*arguments):
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path)

    opening = python("-c", "from patrec.lab.worker.bridge import opening; print(opening())")
    scene = base64.b64decode(json.loads(opening)["scene"])
    assert b'"id":"classifier.nearest-median","kind":"switch","name":"Nearest median"' in scene

    (tmp_path / "t.csv").write_text("x,class\n0,A\n1,A\n90,A\n5,B\n6,B\n7,B\n")
    arguments = "evaluate t.csv --on-training --json --classifiers nearest-median,euclidean"
    results = json.loads(python("-m", "patrec", *arguments.split()))["results"]
    assert [result["errors"] for result in results] == [1, 2]
