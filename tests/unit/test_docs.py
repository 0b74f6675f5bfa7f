"""The manual's code runs, and its links lead somewhere."""

import os
import re
import sys

import numpy as np
import pytest
from markdown_it import MarkdownIt

import patrec
from tests.manual import PAGES, ROOT, code_blocks, commands, run, samples, served

ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT), "MPLBACKEND": "agg"}
COMMANDS = [words for page in PAGES for words in commands(page)]
LESSON_PAGE = ROOT / "docs" / "writing-lessons.md"


@pytest.mark.parametrize("page", [p for p in PAGES if samples(p, "python")], ids=lambda p: p.name)
def test_the_python_samples_of_a_page_run_in_order(page, tmp_path):
    script = tmp_path / "samples.py"
    script.write_text("\n".join(samples(page, "python")), "utf-8")
    run(sys.executable, script, cwd=tmp_path, env=ENVIRONMENT)


@pytest.fixture
def folder(tmp_path):
    """The reader's own files, under the names that the manual gives them."""
    problem = patrec.Problem([patrec.Gaussian([m, 0], np.eye(2)) for m in (0, 2)])
    for seed, name in enumerate(["train.csv", "test.csv"]):
        X, y = problem.sample(60, seed=seed)
        table = np.column_stack([X, y])
        np.savetxt(tmp_path / name, table, "%g", ",", header="a,b,class", comments="")
    np.savetxt(tmp_path / "unknown.csv", X, "%g", ",", header="a,b", comments="")
    np.savetxt(tmp_path / "cats.txt", X[y == 0])
    np.savetxt(tmp_path / "dogs.txt", X[y == 1])
    (tmp_path / "my-course").mkdir()
    lesson = samples(LESSON_PAGE, "markdown")[0]
    (tmp_path / "my-course" / "01-ripe-fruit.md").write_text(lesson, "utf-8")
    return tmp_path


@pytest.mark.parametrize("words", [w for w in COMMANDS if w[0] == "patrec"], ids=" ".join)
def test_a_patrec_command_does_what_it_says(words, folder):
    command, place = [sys.executable, "-m", *words], {"cwd": folder, "env": ENVIRONMENT}
    if words[1] == "serve":
        assert b"ripe-fruit" in served(*command, path="lessons/index.json", **place)
        return
    printed = run(*command, **place)
    if "-o" in words:
        assert (folder / words[words.index("-o") + 1]).stat().st_size > 100
    elif words[1] == "site":
        assert (folder / words[2] / "index.html").exists()
    else:
        assert "%" in printed


def test_the_manual_has_no_sample_that_nothing_runs():
    languages = [(page, language) for page in PAGES for language, _ in code_blocks(page)]
    others = [found for found in languages if found[1] not in ("python", "sh", "text")]
    assert others == [(LESSON_PAGE, "markdown")]
    # tests/test_install.py runs the first three. The last runs these tests, as .ci/run does.
    assert sorted(" ".join(words) for words in COMMANDS if words[0] != "patrec") == [
        "pip install .",
        "python build.py bench true_errors",
        "python build.py serve",
        "python build.py test",
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_within_the_manual_lead_to_a_file_and_a_heading(page):
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
        return [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]

    def leads_somewhere(link):
        name, _, anchor = link.partition("#")
        path = page.parent / name if name else page
        return path.exists() and (not anchor or anchor in anchors(path))

    blocks = MarkdownIt("js-default").parse(page.read_text("utf-8"))
    links = [t.attrGet("href") or t.attrGet("src") for b in blocks for t in b.children or []]
    within = [link for link in links if link and "://" not in link]
    assert [link for link in within if not leads_somewhere(link)] == []


def test_the_api_page_lists_every_public_name():
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert [name for name in patrec.__all__ if not re.search(rf"`(pr\.)?{name}`", page)] == []
