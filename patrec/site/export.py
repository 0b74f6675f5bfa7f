"""The site's second stage: add the opening scene, icons, lessons and the offline manifest."""

import base64
import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from patrec.course.publish import course_files
from patrec.errors import PatrecError
from patrec.lab.worker.bridge import opening
from patrec.site.icon import icon_files

#: In an exported folder, the list of the files that patrec wrote, and so may replace or remove.
RECORD = ".patrec-files"
SERVICE_WORKER = "service-worker.js"

Site = dict[str, bytes]


def site_files(lessons: Iterable[Path] = ()) -> Site:
    """Every file of the site, by its path. `lessons` are folders of an instructor's own."""
    bundle = _bundle()
    files = _read(bundle, bundle) | _read(bundle.with_name("reference"), bundle.parent)
    data = opening().replace("<", "\\u003c")
    block = f'<script type="application/json" id="opening">{data}</script>'
    files["index.html"] = files["index.html"].replace(b"<!-- opening -->", block.encode())
    files |= icon_files()
    return with_offline_manifest(files | course_files(lessons, bundle.with_name("lessons")))


def with_offline_manifest(files: Site) -> Site:
    """The site with a first line in its service worker that lists every other file's hash."""
    hashes = {name: _integrity(data) for name, data in files.items() if name != SERVICE_WORKER}
    manifest = {"version": _integrity(json.dumps(hashes).encode()), "files": hashes}
    script = files[SERVICE_WORKER]
    if script.startswith(b"const SITE"):
        script = script.partition(b"\n")[2]
    return {**files, SERVICE_WORKER: f"const SITE = {json.dumps(manifest)};\n".encode() + script}


def export(files: Site, folder: Path) -> None:
    """Write a site over an earlier one. Files that patrec did not write are never touched."""
    record = folder / RECORD
    ours = set(record.read_text("utf-8").splitlines()) if record.exists() else set()
    for name in files.keys() - ours:
        if (folder / name).exists():
            raise PatrecError(
                f"{folder / name} was not written by patrec, and the site would replace it. "
                "Move it, or choose another folder."
            )
    # Recorded first, so that an interrupted export can be run again.
    _write(record, "\n".join(sorted(ours | files.keys())).encode())
    # Assets go before the page that names them, so that a live folder is whole at every moment.
    for name in sorted(files, key=lambda name: (name == SERVICE_WORKER, name == "index.html")):
        _write(folder / name, files[name])
    for name in ours - files.keys():
        stale = folder / name
        if stale.resolve().is_relative_to(folder.resolve()) and stale.is_file():
            stale.unlink()
    _write(record, "\n".join(sorted(files)).encode())


def _bundle() -> Path:
    """The first stage's output: inside an installed package, or in a checkout's build folder."""
    here = Path(__file__).parent
    for folder in (here / "static", here.parent.parent / "build" / "bundle"):
        if (folder / "index.html").exists():
            return folder
    raise PatrecError("The page has not been built. In the checkout, run: python build.py site")


def _read(folder: Path, root: Path) -> Site:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def _integrity(data: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()


def _write(path: Path, data: bytes) -> None:
    if path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.patrec-draft")
    draft.write_bytes(data)
    draft.replace(path)
