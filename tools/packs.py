"""Python for the browser, in archives.

Start-up archives hold compiled modules in a stored zip, gzipped whole, so they are small on a host
that does not compress and the browser inflates them as they arrive. The rest are ordinary zips of
source, which Python opens when an import needs one.
"""

import gzip
import hashlib
import io
import json
import zipfile
from collections import defaultdict
from pathlib import Path

from tools.steps import BUILD, ROOT, WEB, emptied, files_under

LIBRARIES = BUILD / "packs" / "libraries"
PATREC = BUILD / "packs" / "patrec"
PYODIDE = WEB / "node_modules" / "pyodide"
UNUSED_FOLDERS = {"tests", "include", "_examples", "_pyinstaller"}
UNUSED_SUFFIXES = {".pyi", ".pxd", ".a", ".h", ".c"}

Members = dict[str, bytes]


def pack_libraries() -> None:
    """Pack what the trace found for start-up, and everything else for later."""
    emptied(LIBRARIES)
    traced = {name: _read(BUILD / "traced" / name) for name in ("stdlib", "packages")}
    for name, members in traced.items():
        _write_gzipped(LIBRARIES / f"{name}.bin", _zipped(members, zipfile.ZIP_STORED))
    _write_gzipped(LIBRARIES / "wasm.bin", (PYODIDE / "pyodide.asm.wasm").read_bytes())
    _write_gzipped(LIBRARIES / "glue.bin", (PYODIDE / "pyodide.asm.mjs").read_bytes())

    later: dict[str, Members] = defaultdict(dict)
    with zipfile.ZipFile(PYODIDE / "python_stdlib.zip") as stdlib:
        later["library"] = {n: stdlib.read(n) for n in stdlib.namelist() if n.endswith(".py")}
    for name, data in _read(BUILD / "site-packages").items():
        path = Path(name)
        if path.parts[0].endswith(".dist-info"):
            continue
        used = UNUSED_FOLDERS.isdisjoint(path.parts) and path.suffix not in UNUSED_SUFFIXES
        if used and name not in traced["packages"]:
            later[path.parts[0]][name] = data
    for name, members in later.items():
        (LIBRARIES / f"{name}.zip").write_bytes(_zipped(members, zipfile.ZIP_DEFLATED))
    index = {
        pack: [_module(name) for name in members if name.endswith((".py", ".so"))]
        for pack, members in later.items()
    }
    (LIBRARIES / ".modules").write_text(json.dumps(index))


def pack_patrec(files: list[Path]) -> None:
    """Pack patrec's data and the bytecode that Pyodide compiled. Its source is for later."""
    members = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in files}
    source = {name: members.pop(name) for name in list(members) if name.endswith(".py")}
    for name in (*source, "on_demand.py", "shortcuts.py"):
        members[f"{name}c"] = (BUILD / "compiled" / f"{name}c").read_bytes()
    _write_gzipped(emptied(PATREC) / "patrec.bin", _zipped(members, zipfile.ZIP_STORED))
    (PATREC / "source.zip").write_bytes(_zipped(source, zipfile.ZIP_DEFLATED))


def publish(assets: Path, manifest: Path) -> None:
    """Copy the packs under names that hold their hashes, and describe them for the worker."""
    assets.mkdir(exist_ok=True)
    files = {}
    for path in sorted([*LIBRARIES.glob("[!.]*"), *PATREC.glob("[!.]*")]):
        data = path.read_bytes()
        name = f"{path.stem}-{hashlib.sha256(data).hexdigest()[:12]}{path.suffix}"
        (assets / name).write_bytes(data)
        files[path.stem] = {"name": name, "size": len(data)}
    modules = json.loads((LIBRARIES / ".modules").read_text())
    info = json.loads((PYODIDE / "pyodide-lock.json").read_text("utf-8"))["info"]
    manifest.write_text(json.dumps({"files": files, "modules": modules, "info": info}))


def _module(member: str) -> str:
    return member.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def _read(folder: Path) -> Members:
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files_under(folder)}


def _zipped(members: Members, compression: int) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(members):
            archive.writestr(zipfile.ZipInfo(name), members[name], compression)
    return buffer.getvalue()


def _write_gzipped(path: Path, data: bytes) -> None:
    path.write_bytes(gzip.compress(data, compresslevel=7, mtime=0))
