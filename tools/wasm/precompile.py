"""Compile modules with the Python that will run them. The checkout is mounted at /checkout."""

import importlib
import importlib.util
import marshal
import shutil
import sys
from pathlib import Path
from types import CodeType

ROOT = Path("/checkout")
PACKAGES = ROOT / "build" / "site-packages"
HOME = "/lib/python3.14/site-packages"
STDLIB = "/lib/python314.zip"
#: Wanted by a first traceback or a first text file, which should not wait for a download.
ALSO = ("traceback", "linecache", "encodings.cp437", "encodings.utf_8_sig", "_colorize")
ALSO_ENCODINGS = ("ascii", "cp1252", "latin_1", "utf_16", "utf_16_le", "utf_16_be")
#: Wanted by a first table, a first ROC curve or a first link. `numpy.unique` imports numpy.ma.
SOON = ("numpy.ma", "xml.parsers.expat", "patrec.features", "patrec.lab.export")
#: Their own files can wait for a workbook or an old text file, and what they import comes now.
READERS = ("python_calamine", "charset_normalizer")


def trace(*named: str) -> None:
    """Write each library module that ordinary use needs. `named`: all that patrec's code names."""
    sys.path[:0] = [str(ROOT), str(PACKAGES)]
    shortcuts = importlib.import_module("tools.wasm.shortcuts")
    methods: dict[str, CodeType] = {}
    encodings = (f"encodings.{name}" for name in ALSO_ENCODINGS)
    standard = (name for name in named if name.partition(".")[0] in sys.stdlib_module_names)
    with shortcuts.reusing_dataclass_code(methods):
        for name in ("tools.wasm.on_demand", *ALSO, *encodings, *standard, *SOON, *READERS):
            importlib.import_module(name)
        importlib.import_module("patrec.lab.worker.bridge").warm_up()
        importlib.import_module("patrec").read_table(ROOT / "patrec/tables/data/penguins.csv")
    if not methods:
        raise RuntimeError(
            "This Python's dataclasses calls no exec: revise tools/wasm/shortcuts.py."
        )

    out = ROOT / "build" / "traced"
    shutil.rmtree(out, ignore_errors=True)
    _write(out / "packages" / shortcuts.KEPT.name, marshal.dumps(methods))
    for module in list(sys.modules.values()):
        spec = getattr(module, "__dict__", {}).get("__spec__")
        if spec is None or not spec.has_location or spec.name.startswith(READERS):
            continue
        path = Path(spec.origin)
        for part, source, home in (("stdlib", STDLIB, STDLIB), ("packages", PACKAGES, HOME)):
            if path.is_relative_to(source):
                name, data = str(path.relative_to(source)), spec.loader.get_data(spec.origin)
                if name.endswith(".py"):
                    name, data = f"{name}c", _bytecode(data, f"{home}/{name}")
                _write(out / part / name, data)


def compile_patrec() -> None:
    sources = {str(path.relative_to(ROOT)): path for path in (ROOT / "patrec").rglob("*.py")}
    sources |= {name: ROOT / "tools" / "wasm" / name for name in ("on_demand.py", "shortcuts.py")}
    for name, path in sources.items():
        code = _bytecode(path.read_bytes(), f"{HOME}/{name}")
        _write(ROOT / "build" / "compiled" / f"{name}c", code)


def _bytecode(source: bytes, filename: str) -> bytes:
    """A .pyc that is never checked against its source (PEP 552)."""
    code = compile(source, filename, "exec", dont_inherit=True)
    return importlib.util.MAGIC_NUMBER + b"\1" + bytes(11) + marshal.dumps(code)


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
