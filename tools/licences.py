"""One text with the licence of everything that the site passes on to its visitors."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from tools.steps import BUILD, ROOT, WEB, files_under

#: Pyodide's npm package holds neither its own licence nor those of what is compiled into it.
KEPT = ROOT / "tools" / "notices"
KEPT_FOR_PYODIDE = "314.0.8"
PREFACE = """\
This site is patrec, and the software named below, each under its own licence.

Pyodide's source is at https://github.com/pyodide/pyodide, and CPython's at
https://github.com/python/cpython. Pyodide also holds SQLite and XZ Utils' liblzma, which are in the
public domain, and Hiwire, whose source is at https://github.com/hoodmane/hiwire.
"""


def licences() -> str:
    rule = "=" * 80
    parts = (f"{rule}\n{name}\n{rule}\n\n{path.read_text('utf-8')}" for name, path in _texts())
    return "\n\n".join((PREFACE, *parts))


def _texts() -> Iterator[tuple[str, Path]]:
    yield "patrec", ROOT / "LICENSE"
    yield "CPython", KEPT / "cpython.txt"
    for path in files_under(KEPT / "in-pyodide"):
        yield f"{path.stem}, in Pyodide", path
    for folder in sorted((BUILD / "site-packages").glob("*.dist-info")):
        inside = folder / "licenses"
        for path in files_under(inside) or _found(folder):
            yield f"{folder.stem}: {path.relative_to(folder).as_posix()}", path
    locked = json.loads((WEB / "package-lock.json").read_text("utf-8"))["packages"]
    if locked["node_modules/pyodide"]["version"] != KEPT_FOR_PYODIDE:
        raise SystemExit(f"Check {KEPT} against the new Pyodide, and then set KEPT_FOR_PYODIDE.")
    for place, entry in locked.items():
        if not place or entry.get("dev") or "@types/" in place:
            continue
        name = place.rpartition("node_modules/")[2]
        for path in [KEPT / "pyodide.txt"] if name == "pyodide" else _found(WEB / place):
            yield f"{name} {entry['version']}", path


def _found(folder: Path) -> list[Path]:
    paths = sorted(
        p for p in folder.iterdir() if re.match("(?i)licen[cs]e", p.name) and p.is_file()
    )
    if not paths:
        raise SystemExit(f"{folder} has no licence file, so the site cannot pass it on.")
    return paths
