"""Lessons as files of the site: an index, and each lesson's JSON, thumbnails and tables."""

import hashlib
import io
import json
import zipfile
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from patrec.course.files import BUILT_IN, catalogue, folder_of, plain_name_of
from patrec.lab import Lab, Scenario, dumps
from patrec.lab.scenario import codec, flat

Files = dict[str, bytes]

_NO_BEARING = {"cli", "site", "sidebar", "export"}
"""Folders whose code has no part in a lesson's numbers or its thumbnail."""


def course_files(folders: Iterable[Path], store: Path) -> Files:
    """Everything under lessons/. What is worked out for patrec's own lessons is kept in `store`."""
    files: Files = {}
    index, code = [], _code_digest()
    lessons = catalogue(folders)
    plain = Counter(map(plain_name_of, lessons.values()))
    for name, path in lessons.items():
        own = _stored(path, store / f"{name}.zip", code) if path.parent == BUILT_IN else _made(path)
        files |= {f"lessons/{folder_of(name)}/{file}": data for file, data in own.items()}
        lesson = json.loads(own["lesson.json"])
        alias = plain_name_of(path)
        index.append(
            {key: lesson[key] for key in ("name", "title", "summary")}
            | {"steps": [[each["id"] for each in step["questions"]] for step in lesson["steps"]]}
            | {"pictured": "light.webp" in own, "added": path.parent != BUILT_IN}
            | {"folder": folder_of(name), "alias": alias if plain[alias] == 1 else ""}
        )
    return {**files, "lessons/index.json": json.dumps(index).encode()}


def _made(path: Path) -> Files:
    from patrec.course.lesson import load
    from patrec.course.thumbnails import thumbnails

    lesson = load(path, lab := Lab())
    parts = {name: part for name, part in vars(lesson).items() if name != "cover"}
    parts["steps"] = [
        vars(step) | {"id": _step_id(lesson.name, k, step.scenario)}
        for k, step in enumerate(lesson.steps)
    ]
    text = json.dumps(parts, default=_plain, separators=(",", ":"))
    images = {f"{theme}.webp": image for theme, image in thumbnails(lesson.cover, lab).items()}
    tables = {f"{file.digest}.bin": lab.library.content(file) for file in lesson.tables}
    return {"lesson.json": text.encode(), **images, **tables}


def _step_id(lesson: str, place: int, scenario: Scenario) -> str:
    """The page ties work to the step that it began as. A step whose lab has changed is another.

    Browsers have stored these ids, so they do not follow the format's version.
    """
    text = json.dumps({"version": 1, **flat.fields_of(scenario)}, separators=(",", ":"))
    return hashlib.sha256(f"{lesson} {place} {text}".encode()).hexdigest()[:16]


def _plain(value: Any) -> Any:
    """A scenario or a question's key is opaque text to the page."""
    from patrec.lab.quiz.marking import Key

    if isinstance(value, Key):
        return {"kind": value.kind, "text": json.dumps(value, default=codec.encode)}
    return dumps(value) if isinstance(value, Scenario) else vars(value)


def _stored(lesson: Path, archive: Path, code: bytes) -> Files:
    """The lesson's files from the archive, which is renewed when the lesson or code changes."""
    stamp = hashlib.sha256(code + lesson.read_bytes()).hexdigest().encode()
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(archive) as old:
        if old.comment == stamp:
            return {name: old.read(name) for name in old.namelist()}
    files, buffer = _made(lesson), io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as new:
        new.comment = stamp
        for name, data in files.items():
            new.writestr(zipfile.ZipInfo(name), data)
    with suppress(OSError):  # An installed package may be read-only.
        archive.parent.mkdir(parents=True, exist_ok=True)
        archive.write_bytes(buffer.getvalue())
    return files


def _code_digest() -> bytes:
    package, digest = BUILT_IN.parent, hashlib.sha256()
    for path in sorted([*package.rglob("*.py"), *package.rglob("*.csv")]):
        if _NO_BEARING.isdisjoint(path.relative_to(package).parts):
            digest.update(path.read_bytes())
    return digest.digest()
