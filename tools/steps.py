"""Build steps that run only when their inputs have changed. Standard library only."""

import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
WEB = ROOT / "web"


def executable(program: str | Path) -> str | None:
    """The file to run. On Windows it has a suffix, and npm leaves a shell script that has none."""
    suffixes = (".exe", ".cmd", "") if sys.platform == "win32" else ("",)
    return next(filter(None, (shutil.which(f"{program}{suffix}") for suffix in suffixes)), None)


def run(
    program: str | Path, *arguments: str | Path, cwd: Path = ROOT, quiet: bool = False, **env: str
) -> None:
    """Run a program, with `env` added to its environment. End the build if it fails."""
    found = executable(program)
    if found is None:
        raise SystemExit(f"The build needs {program}, which is not installed.")
    done = subprocess.run(
        [found, *arguments], cwd=cwd, env=os.environ | env, check=False, capture_output=quiet
    )
    if done.returncode:
        said = (done.stdout + done.stderr).decode(errors="replace") if quiet else ""
        raise SystemExit(f"{said}Failed: {program} {' '.join(map(str, arguments))}")


def files_under(folder: Path) -> list[Path]:
    return sorted(p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts)


def when_changed(stamp: Path, action: Callable[[], object], *inputs: Path | str) -> None:
    """Run the action, unless the stamp shows that it has succeeded on these files and texts."""
    digest = hashlib.sha256()
    for item in inputs:
        if isinstance(item, Path):
            digest.update(item.relative_to(ROOT).as_posix().encode() + item.read_bytes())
        else:
            digest.update(item.encode())
    if stamp.exists() and stamp.read_text() == digest.hexdigest():
        return
    stamp.unlink(missing_ok=True)
    action()
    stamp.parent.mkdir(parents=True, exist_ok=True)
    stamp.write_text(digest.hexdigest())


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


@contextmanager
def exclusively() -> Iterator[None]:
    """Wait for any other build. SQLite's lock is portable, and ends with the process."""
    BUILD.mkdir(exist_ok=True)
    with closing(sqlite3.connect(BUILD / "lock", timeout=1800)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield
