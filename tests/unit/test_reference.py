"""The API reference, as pdoc writes it."""

import html
import inspect
import re

import pytest

import patrec
from tools.reference import write_reference


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    write_reference(folder := tmp_path_factory.mktemp("reference"))
    return folder


def section(folder, name):
    """The text about one name of `patrec`."""
    page = (folder / "patrec.html").read_text("utf-8")
    markup = re.search(rf'<section id="{name}">(.*?)</section>', page, re.DOTALL)[1]
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def test_each_public_name_has_its_formula_as_written_and_all_its_arguments(folder):
    for name in patrec.__all__:
        value, text = getattr(patrec, name), "".join(section(folder, name).split())
        first = value.__doc__.split("\n\n")[0].replace("`", "")
        assert "".join(first.split()) in text, name
        if value is not patrec.PatrecError:
            arguments = [key for key in inspect.signature(value).parameters if key[0] != "_"]
            assert [key for key in arguments if f"{key}:" not in text] == [], name
        assert "(self" not in text, name


def test_every_link_leads_to_a_place_in_the_reference_and_there_is_no_script(folder):
    pages = {path: path.read_text("utf-8") for path in folder.rglob("*.*")}
    assert len(pages) > 5
    for path, page in pages.items():
        assert "<script" not in page
        for link in re.findall(r'(?:href|src)="(?!data:)([^"]*)"', page):
            name, _, anchor = link.partition("#")
            target = pages[(path.parent / name).resolve() if name else path]
            assert not anchor or f'id="{anchor}"' in target, (path.name, link)
