"""The Python tab as its worker sees it."""

import importlib
import json
import os
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from patrec.console import program
from patrec.console.output import Send
from patrec.console.wheels import Installer, NotOnThisSite, Wheel
from patrec.errors import DownloadError, PatrecError
from patrec.lab import Lab, document

SLOW_TO_IMPORT = ("numpy.random", "numpy.testing", "numpy.f2py", "matplotlib", "matplotlib.pyplot")


class ConsoleBridge:
    """`download(url)` gives a JavaScript array of bytes, or None."""

    def __init__(self, send: Send, download: Callable[[str], Any]) -> None:
        self._send, self._download, self._lab = send, download, Lab()
        self._installer: Installer | None = None
        self._folder = ""
        os.environ["MPLBACKEND"] = program.BACKEND

    def store(self, source: Any) -> None:
        """Keep a file's bytes, given as a JavaScript array."""
        self._lab.library.add(source.to_bytes())

    def prepare(self, modules: str, text: str, wheels: str, folder: str) -> None:
        """While the student reads or types, do the slow work that the last run needed."""
        self._allow_wheels(wheels, folder)
        # Whatever fails here fails again in the run that needs it, which then reports it.
        with warnings.catch_warnings(action="ignore"):
            for name in modules.split():
                with suppress(ImportError, PatrecError, DownloadError):
                    importlib.import_module(name)
        with suppress(PatrecError, DownloadError):
            results = self._lab.results(document.loads(text))
            _ = results.doubt or results.data

    def run(self, source: str, text: str, wheels: str, folder: str) -> str:
        """Run a program on a scenario, and name the libraries that are worth preparing.

        The page gives each run a Python of its own, since a program can change anything in it.
        """
        self._allow_wheels(wheels, folder)
        try:
            scenario = document.loads(text)
        except PatrecError as error:
            self._send("error", str(error))
            return ""
        self._lab.library.keep_only(scenario.files)
        program.run(source, self._lab.results(scenario), self._send)
        return " ".join(name for name in SLOW_TO_IMPORT if name in sys.modules)

    def _allow_wheels(self, wheels: str, folder: str) -> None:
        """`folder` is the wheels' address, if one may be asked."""
        self._folder = folder
        if not self._installer:
            locked = [Wheel(**entry) for entry in json.loads(wheels)]
            self._installer = Installer(locked, self._fetch, Path(__file__).parents[2])
            sys.meta_path.append(self._installer)

    def _fetch(self, wheel: Wheel) -> bytes | None:
        if not self._folder:
            raise NotOnThisSite("This site has no copy of matplotlib, and nothing was downloaded.")
        self._send("status", "Loading matplotlib…")
        source = self._download(self._folder + wheel.file)
        self._send("status", "Running…")
        return None if source is None else bytes(source.to_bytes())
