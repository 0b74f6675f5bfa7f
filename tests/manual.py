"""The manual's pages and code samples, and how to run its commands."""

import os
import shlex
import signal
import subprocess
from urllib.request import urlopen

from markdown_it import MarkdownIt

from tools.steps import ROOT

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]


def code_blocks(page):
    """(language, code) for each block, fenced or indented."""
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    return [(t.info, t.content) for t in tokens if t.type in ("fence", "code_block")]


def samples(page, language):
    return [code for kind, code in code_blocks(page) if kind == language]


def commands(page):
    """The words of each line of the page's shell samples."""
    lines = [line for code in samples(page, "sh") for line in code.splitlines()]
    return [shlex.split(line, comments=True) for line in lines]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def served(*command, path="", **options):
    """Start a server on a free port, fetch a file from the address that it prints, and stop it."""
    piped = {"stdout": subprocess.PIPE, "text": True, "start_new_session": True}
    with subprocess.Popen([*command, "--port", "0"], **piped, **options) as server:
        try:
            words = (word for line in server.stdout for word in line.split())
            url = next(word for word in words if word.startswith("http://127.0.0.1:"))
            with urlopen(url + path) as response:
                return response.read()
        finally:
            os.killpg(server.pid, signal.SIGTERM)
