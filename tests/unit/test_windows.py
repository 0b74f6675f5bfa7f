"""What the build and the server do differently on Windows, as far as it shows on any system."""

import socket
import sys
from types import SimpleNamespace

import pytest

from patrec.site import server
from tools import steps

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it stands in for Windows")


@pytest.fixture
def windows(monkeypatch):
    for module in (server, steps):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="win32"), raising=False)


@pytest.mark.usefixtures("windows")
@pytest.mark.parametrize("files", [["tool.exe"], ["tool.cmd", "tool"]])
def test_the_build_runs_the_file_that_has_a_suffix(tmp_path, files):
    for name in files:
        (tmp_path / name).write_text(f"#!/bin/sh\necho {name} > ran")
        (tmp_path / name).chmod(0o755)
    steps.run(tmp_path / "tool", cwd=tmp_path)
    assert (tmp_path / "ran").read_text().strip() == files[0]


@pytest.mark.usefixtures("windows")
def test_a_server_does_not_ask_to_share_its_port():
    with server.SiteServer({}, 0) as first:
        assert not first.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)
        with pytest.raises(OSError, match="in use"):
            server.SiteServer({}, first.server_port)
