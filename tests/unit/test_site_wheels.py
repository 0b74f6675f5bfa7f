from unittest.mock import MagicMock

import pytest

from patrec.cli import main
from patrec.errors import PatrecError
from patrec.site.wheels import with_matplotlib
from tests.browser.hosting import hosted
from tests.wheels import ALTERED, WHEELS, listing_them

PAGE = b'<script type="application/json" id="wheels">{}</script>'


@pytest.fixture
def export(monkeypatch, tmp_path):
    site = listing_them({"index.html": PAGE, "service-worker.js": b""})
    monkeypatch.setattr("patrec.cli.site.site_files", lambda *_: site)

    def export(wheels):
        with hosted(wheels) as mirror:
            return main(["site", str(tmp_path), "--matplotlib", mirror.url])

    return export


def test_wheels_are_copied_from_a_mirror(export, tmp_path):
    assert export(WHEELS) == 0
    assert {path.name: path.read_bytes() for path in tmp_path.rglob("*.whl")} == WHEELS


def test_the_served_site_can_hold_the_wheels_too(export, monkeypatch):
    served = {}
    with hosted(WHEELS) as mirror:
        monkeypatch.setattr(
            "patrec.cli.serve.SiteServer", lambda files, _: served.update(files) or MagicMock()
        )
        assert main(["serve", "--matplotlib", mirror.url]) == 0
    assert {data for name, data in served.items() if name.endswith(".whl")} == {*WHEELS.values()}


@pytest.mark.parametrize(("wheels", "cause"), [(ALTERED, "SHA-256"), ({}, "could not be read")])
def test_a_bad_mirror_writes_nothing(export, tmp_path, capsys, wheels, cause):
    assert export(wheels) != 0
    assert cause in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_a_mirrors_refusal_leaves_no_connection_open():
    with hosted({}) as mirror, pytest.raises(PatrecError, match="404") as refusal:
        with_matplotlib(listing_them({"index.html": PAGE}), mirror.url)
    assert refusal.value.__cause__.closed
