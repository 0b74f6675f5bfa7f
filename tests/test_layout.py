"""Rules of the source's layout that import-linter cannot state."""

import ast
import re
from collections import defaultdict

from tools.steps import ROOT


def test_no_two_public_classes_share_a_name():
    homes = defaultdict(list)
    for path in sorted((ROOT / "patrec").rglob("*.py")):
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(path.relative_to(ROOT).as_posix())
    assert "LDA" in homes
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


def test_nothing_imports_a_file_of_tests():
    importing = re.compile(r"^\s*(from|import) tests\.[\w.]*( import )?\btest_", re.MULTILINE)
    paths = (ROOT / "tests").rglob("*.py")
    assert [path.name for path in paths if importing.search(path.read_text("utf-8"))] == []
