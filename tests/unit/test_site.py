import http.client
import json
import re
import threading

import pytest

from patrec.cli import main
from patrec.errors import PatrecError
from patrec.site import export as exporting
from patrec.site.export import RECORD, export
from patrec.site.server import SiteServer


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_an_export_replaces_the_last_one_and_keeps_everything_else(tmp_path):
    export({"index.html": b"1", "assets/old.js": b"1"}, tmp_path)
    (tmp_path / "assets" / "mine.txt").write_bytes(b"mine")
    export({"index.html": b"2", "assets/new.js": b"2"}, tmp_path)
    expected = {"index.html": b"2", "assets/new.js": b"2", "assets/mine.txt": b"mine"}
    assert contents(tmp_path) == expected


def test_an_export_does_not_overwrite_someone_elses_page(tmp_path):
    (tmp_path / "index.html").write_bytes(b"my home page")
    with pytest.raises(PatrecError, match="was not written by patrec"):
        export({"assets/a.js": b"", "index.html": b"lab"}, tmp_path)
    assert contents(tmp_path) == {"index.html": b"my home page"}


def test_an_edited_record_cannot_delete_outside_the_folder(tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    export({"index.html": b"1"}, tmp_path / "site")
    (tmp_path / "site" / RECORD).write_text("index.html\n../thesis.tex")
    export({"index.html": b"2"}, tmp_path / "site")
    assert (tmp_path / "thesis.tex").read_text() == "mine"


def test_text_in_the_opening_scene_cannot_end_its_block(monkeypatch, tmp_path):
    (tmp_path / "index.html").write_text("<!-- opening -->")
    (tmp_path / exporting.SERVICE_WORKER).touch()
    monkeypatch.setattr(exporting, "_bundle", lambda: tmp_path)
    monkeypatch.setattr(exporting, "course_files", lambda *_: {})
    text = "</script><!-- &amp;"
    monkeypatch.setattr(exporting, "opening", lambda: json.dumps(text))
    page = exporting.site_files()["index.html"].decode()
    assert json.loads(re.search(r'id="opening">(.*?)</script>', page)[1]) == text


@pytest.fixture
def server():
    with SiteServer({"index.html": b"lab"}, 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("path", "status"),
    [("/", 200), ("/?a=1", 200), ("/pyproject.toml", 404), ("/../README.md", 404), ("/a/", 404)],
)
def test_the_server_serves_only_the_site(server, path, status):
    connection = http.client.HTTPConnection(*server.server_address)
    connection.request("GET", path)
    with connection.getresponse() as response:
        assert response.status == status
    assert server.server_address[0] == "127.0.0.1"


def test_a_port_in_use_is_one_clear_line(server, capsys, monkeypatch):
    monkeypatch.setattr("patrec.cli.site.site_files", lambda *_: {})
    assert main(["serve", "--port", str(server.server_port)]) == 2
    assert re.fullmatch(r"patrec: Port \d+ cannot be used .*--port\.\n", capsys.readouterr().err)
