"""An installed patrec works outside the checkout, with no Node and nothing to download."""

import os
import shutil
import site
import subprocess
import sys
import venv
from urllib.request import urlopen

import pytest

from patrec.lab import dumps
from patrec.lab.state.examples import OPENING
from tools.steps import ROOT

PIP = [sys.executable, "-m", "pip", "--quiet"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def from_a_wheel(folder):
    run(*PIP, "wheel", "--no-deps", "--no-build-isolation", "-w", folder, ROOT)
    return next(folder.glob("patrec-*.whl"))


def from_git(folder):
    """The last commit, built from nothing, as a user's pip would."""
    if not (ROOT / ".git").exists():
        pytest.skip("this copy is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [from_a_wheel, from_git])
def test_every_command_works_once_installed(source, tmp_path, monkeypatch):
    # Or pip compiles all of NumPy and matplotlib for the build, which imports a small part.
    monkeypatch.setenv("PIP_COMPILE", "false")
    home = tmp_path / "venv"
    venv.create(home, symlinks=os.name != "nt")
    scripts = home / ("Scripts" if os.name == "nt" else "bin")
    python = shutil.which("python", path=scripts)
    run(*PIP, "--python", python, "install", "--no-deps", source(tmp_path))
    # The dependencies are borrowed from this environment, and nothing else is on the path.
    borrowed = os.pathsep.join(site.getsitepackages())
    place = {"cwd": tmp_path, "env": {**os.environ, "PATH": str(scripts), "PYTHONPATH": borrowed}}
    patrec = shutil.which("patrec", path=scripts)

    run(patrec, "site", "out", **place)
    page = (tmp_path / "out" / "index.html").read_bytes()
    assert b'id="opening"' in page
    assert list((tmp_path / "out" / "assets").glob("wasm-*"))
    assert (tmp_path / "out" / "licences.txt").stat().st_size > 50_000

    (tmp_path / "scenario.json").write_text(dumps(OPENING), "utf-8")
    run(patrec, "figure", "scenario.json", "-o", "figure.svg", **place)
    assert "<svg" in (tmp_path / "figure.svg").read_text("utf-8")

    iris = ROOT / "patrec" / "tables" / "data" / "iris.csv"
    assert '"rows": 150' in run(patrec, "evaluate", iris, "--classifiers", "lda", "--json", **place)

    command = [patrec, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **place) as server:
        try:
            url = next(word for word in server.stdout.readline().split() if "://" in word)
            with urlopen(url) as response:
                assert response.read() == page
        finally:
            server.terminate()
