"""patrec's tasks. They need Python 3.11 or later and Node, and set up everything else.

python build.py serve [--port N]    build the lab and serve it on this computer
python build.py site                build the static site into build/site
python build.py check               lint, format, type and import checks
python build.py test [OPTIONS]      the checks, then all tests. The options are pytest's
python build.py test --fast         the quick unit tests only, with no build and no checks
python build.py test FILE...        these tests only. Only browser tests build the site
python build.py bench [NAMES]       the benchmarks in tests/benchmarks
python build.py lock                renew requirements.lock (needs uv)
"""

import os
import shutil
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.bundle import make_bundle
from tools.reference import REFERENCE
from tools.steps import BUILD, ROOT, WEB, exclusively, executable, files_under, run, when_changed

VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / "python"
LOCK = ROOT / "requirements.lock"
SLOW_TESTS = (
    "tests/browser",
    "tests/test_install.py",
    "tests/unit/course/test_lessons.py",
    "tests/unit/lab/test_everything.py",
    "tests/unit/lab/test_exported_python.py",
    "tests/unit/test_docs.py",
    "tests/unit/test_error_tolerances.py",
)


def install() -> None:
    print("Installing Python's packages in .venv.", flush=True)
    if not executable(PYTHON):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    run(PYTHON, "-m", "pip", "install", "--require-hashes", "-r", LOCK, quiet=True)


def packages() -> None:
    when_changed(VENV / ".stamp", install, LOCK)


def reference() -> None:
    sources = [path for path in files_under(ROOT / "patrec") if path.suffix in (".py", ".pyi")]
    sources += [LOCK, *files_under(ROOT / "tools" / "reference")]
    if not REFERENCE.exists():
        (BUILD / "reference.stamp").unlink(missing_ok=True)
    when_changed(BUILD / "reference.stamp", lambda: run(PYTHON, "-m", "tools.reference"), *sources)


def site() -> None:
    with exclusively(), ThreadPoolExecutor() as pool:
        bundling = pool.submit(make_bundle)
        packages()
        reference()
        bundling.result()
        run(PYTHON, "-m", "patrec", "site", BUILD / "site")


def serve(*arguments: str) -> None:
    site()
    run(PYTHON, "-m", "patrec", "serve", *arguments)


def check() -> None:
    site()
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    # NumPy's types differ by version, so the check is against the page's, on whichever Python.
    mypy = "mypy", "--python-version=3.14", "--num-workers=2"
    run(PYTHON, "-m", *mypy, PYTHONPATH=str(BUILD / "site-packages"))
    run(BIN / "lint-imports")
    node_bin = WEB / "node_modules" / ".bin"
    run(node_bin / "biome", "ci", "--error-on-warnings", cwd=WEB)
    for project in (".", "build", "src/offline"):
        run(node_bin / "tsc", "-p", project, cwd=WEB)


def browser() -> None:
    if not (shutil.which("chromium") or shutil.which("chromium-browser")):
        run(PYTHON, "-m", "playwright", "install", "chromium")


def test(*arguments: str) -> None:
    # A word such as "docs" may be the value of -k, so only a path with a folder names tests.
    paths = (Path(word.partition("::")[0]) for word in arguments if "/" in Path(word).as_posix())
    named = [(ROOT / path).resolve() for path in paths if (ROOT / path).exists()]
    if "--fast" in arguments:
        ignored = (f"--ignore={path}" for path in SLOW_TESTS)
        arguments = (*ignored, *(word for word in arguments if word != "--fast"))
        packages()
    elif not named:
        check()
        browser()
    elif any(path.is_relative_to(ROOT / "tests" / "browser") for path in named):
        site()
        browser()
    else:
        packages()
    one_file = len(named) == 1 and named[0].is_file()
    run(PYTHON, "-m", "pytest", *([] if one_file else ["-n2", "--dist=worksteal"]), *arguments)


def bench(*names: str) -> None:
    site()
    browser()
    for setting in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):  # let BLAS choose its fastest kernel
        os.environ.pop(setting, None)
    found = sorted(path.stem for path in (ROOT / "tests" / "benchmarks").glob("[!_]*.py"))
    for name in names or found:
        run(PYTHON, "-m", f"tests.benchmarks.{name}")


def lock() -> None:
    options = "--universal --python-version 3.11 --generate-hashes --no-header --no-annotate -q"
    run("uv", "pip", "compile", *options.split(), "pyproject.toml", "--group", "dev", "-o", LOCK)


if __name__ == "__main__":
    tasks = {task.__name__: task for task in (serve, site, check, test, bench, lock)}
    if len(sys.argv) < 2 or sys.argv[1] not in tasks:
        raise SystemExit(__doc__)
    try:
        tasks[sys.argv[1]](*sys.argv[2:])
    except KeyboardInterrupt:
        raise SystemExit(130) from None
