"""A fresh clone sets itself up, and an installed patrec needs neither Node nor a network."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from patrec.lab import dumps
from patrec.lab.scenario.examples import OPENING
from tests.manual import ROOT, run, served

pytestmark = pytest.mark.skipif(
    os.name == "nt" or not (ROOT / ".git").exists(), reason="needs a git checkout on POSIX"
)

NO_NETWORK = """
import sys
def refuse(event, _):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit("asked for the network")
sys.addaudithook(refuse)
"""


@pytest.fixture(autouse=True)
def quick_pip(monkeypatch):
    """Or pip compiles all of NumPy and matplotlib, of which a small part is imported."""
    monkeypatch.setenv("PIP_COMPILE", "false")
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # That part is compiled once.


def clone(folder):
    """The files of this checkout as they now are, with its downloads but nothing built."""
    names = run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in names.splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    for name in (".venv", "web/node_modules"):  # `build.py test` has just shown that they install.
        if (ROOT / name).exists():
            (folder / name).symlink_to(ROOT / name)
    return folder


def installed(source, folder, cwd=None):
    """`pip install SOURCE` in an empty environment. Only that is on the PATH that is returned."""
    home = folder / "venv"
    venv.create(home, symlinks=True)
    run(sys.executable, "-m", "pip", "--python", home, "install", source, cwd=cwd)
    packages = sysconfig.get_path("purelib", "venv", {"base": home})
    Path(packages, "sitecustomize.py").write_text(NO_NETWORK)
    return {"cwd": folder, "env": {**os.environ, "PATH": str(home / "bin"), "PYTHONPATH": ""}}


def check_every_command(place):
    folder = place["cwd"]
    attempt = ["python", "-c", "import socket; socket.getaddrinfo('localhost', 0)"]
    assert b"asked for" in subprocess.run(attempt, capture_output=True, check=False, **place).stderr

    run("patrec", "site", "out", **place)
    page = (folder / "out" / "index.html").read_bytes()
    assert b'id="opening"' in page
    assert list((folder / "out" / "assets").glob("wasm-*"))
    assert (folder / "out" / "licences.txt").stat().st_size > 50_000
    assert b'id="LDA"' in (folder / "out" / "reference" / "patrec.html").read_bytes()
    assert served("patrec", "serve", **place) == page

    (folder / "scenario.json").write_text(dumps(OPENING), "utf-8")
    run("patrec", "figure", "scenario.json", "-o", "figure.svg", **place)
    assert "<svg" in (folder / "figure.svg").read_text("utf-8")

    iris = ROOT / "patrec" / "tables" / "data" / "iris.csv"
    assert '"rows": 150' in run("patrec", "evaluate", iris, "--json", **place)


def test_the_manuals_commands_work_in_a_fresh_clone(tmp_path):
    source = clone(tmp_path / "clone")
    python = sys._base_executable  # As on a new machine, it has none of the project's packages.
    assert b'id="opening"' in served(python, "build.py", "serve", cwd=source)
    assert "| Bayes, 2 classes" in run(python, "build.py", "bench", "true_errors", cwd=source)
    place = installed(".", tmp_path, cwd=source)
    shutil.rmtree(source)
    check_every_command(place)


def test_the_last_commit_installs_from_its_git_address(tmp_path):
    check_every_command(installed(f"git+{ROOT.as_uri()}", tmp_path))
