"""The API reference, as pdoc writes it."""

import ast
import html
import inspect
import re
from textwrap import dedent

import pytest

import patrec
from tools.reference import write_reference
from tools.steps import ROOT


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


def names_in_the_manual():
    """The full name of all that its programs import from patrec, or take from such a module."""
    for path in set((ROOT / "docs").glob("*.md")) - {ROOT / "docs" / "extending.md"}:
        programs = re.findall(r"```python\n(.*?)```", path.read_text("utf-8"), re.DOTALL)
        nodes = [node for each in programs for node in ast.walk(ast.parse(dedent(each)))]
        imported = {"pr": "patrec"}
        for node in nodes:
            if isinstance(node, ast.ImportFrom) and node.module.startswith("patrec"):
                imported |= {n.asname or n.name: f"{node.module}.{n.name}" for n in node.names}
        yield from imported.values()
        for node in nodes:
            if isinstance(node, ast.Attribute) and ast.unparse(node.value) in imported:
                yield f"{imported[node.value.id]}.{node.attr}"


def entries(folder):
    """The full name of every module, and of everything on its page."""
    for path in folder.rglob("*.html"):
        yield (module := ".".join(path.relative_to(folder).with_suffix("").parts))
        for name in re.findall(r'<(?:section|div|a) id="([\w.]+)"', path.read_text("utf-8")):
            yield f"{module}.{name}"


def test_every_name_that_the_manual_imports_has_an_entry(folder):
    names = set(names_in_the_manual())
    assert {"patrec.distributions.em.em_steps", "patrec.features.Chain.fit", "patrec.QDA"} <= names
    assert names - set(entries(folder)) == set()


def test_internals_have_no_entry(folder):
    listed = {name.rpartition(".")[2] for name in entries(folder)}
    assert {"predict", "leave_one_out", "logpdf"} <= listed
    assert not listed & {"check_grid", "check_points", "batch", "leaving_one_out", "add_note"}
    assert "__init__" not in (folder / "patrec.html").read_text("utf-8")


def test_each_option_has_its_help_and_its_range(folder):
    for name in patrec.__all__:
        for option in getattr(getattr(patrec, name), "options", ()):
            assert option.help in section(folder, name), (name, option.name)
    assert "It is a number from 0 to 1." in section(folder, "LDA")
    assert "It is one of online, batch." in section(folder, "Perceptron")
    assert "It is a number, or None for automatic." in section(folder, "Linear")


def test_priors_and_loss_are_explained_for_just_the_classifiers_that_take_them(folder):
    for name in set(patrec.__all__) - {"Problem", "PatrecError"}:
        takes = "priors" in inspect.signature(getattr(patrec, name)).parameters
        if inspect.isclass(getattr(patrec, name)):
            assert ("Left as None, they are the problem's" in section(folder, name)) == takes, name


def test_every_link_leads_to_a_place_in_the_reference_and_there_is_no_script(folder):
    pages = {path: path.read_text("utf-8") for path in folder.rglob("*.*")}
    assert len(pages) > 5
    for path, page in pages.items():
        assert "<script" not in page
        for link in re.findall(r'(?:href|src)="(?!data:)([^"]*)"', page):
            name, _, anchor = link.partition("#")
            target = pages[(path.parent / name).resolve() if name else path]
            assert not anchor or f'id="{anchor}"' in target, (path.name, link)
