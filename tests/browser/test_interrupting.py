"""Work that is interrupted: by a reload while Python is busy, or by Stop and by edits."""

import re

import numpy as np
from playwright.sync_api import expect

from tests.browser.driving import box, cell, fill, handle, python_held, settle
from tests.browser.hosting import open_lab
from tests.browser.sharing import FISH, give, recent, reload


def tick(page, name):
    return page.get_by_role("checkbox", name=name, exact=True)


def table(X, y=None):
    """A CSV file, with a column of classes if they are given."""
    header, rows = [f"x{j}" for j in range(X.shape[1])], np.char.mod("%.3f", X).tolist()
    if y is not None:
        header, rows = [*header, "class"], [[*row, f"c{k}"] for row, k in zip(rows, y, strict=True)]
    return "".join(",".join(row) + "\n" for row in [header, *rows]).encode()


def test_a_reload_makes_a_waiting_undo_or_redo_in_its_turn(lab):
    fill(lab, "Seed", "2")
    fill(lab, "Seed", "3")
    with python_held(lab):
        handle(lab, "Undo").click()
        reload(lab)
    expect(box(lab, "Seed")).to_have_value("2")

    fill(lab, "Seed", "3")
    fill(lab, "Seed", "5")
    handle(lab, "Undo").click()
    settle(lab)
    with python_held(lab):
        handle(lab, "Redo").click()
        box(lab, "Seed").fill("12")
        handle(lab, "Undo").click()
        tick(lab, "k-NN").click()
        reload(lab)
    expect(box(lab, "Seed")).to_have_value("5")
    expect(tick(lab, "k-NN")).to_be_checked()

    # A file is lost with the page. The edit that was meant for it must not go to other work.
    with python_held(lab):
        give(lab, "fish.csv", FISH)
        expect(lab.get_by_text("Reading fish.csv…")).to_be_visible()
        tick(lab, "QDA").click()
        reload(lab)
    expect(box(lab, "Seed")).to_have_value("5")
    expect(tick(lab, "QDA")).not_to_be_checked()
    expect(recent(lab)).to_have_count(1)


def test_a_reload_opens_a_waiting_step_and_makes_later_edits_to_that(page, site_url):
    settle(open_lab(page, f"{site_url}?lesson=bayes-rule"))
    step = page.get_by_role("navigation", name="Steps").locator("[aria-current]")
    seed = box(page, "Seed").input_value()
    with python_held(page):
        handle(page, "Next").click()
        box(page, "Seed").fill("33")
        reload(page)
    expect(step).to_have_text("2")
    expect(box(page, "Seed")).to_have_value("33")
    expect(recent(page)).to_contain_text(["step 2"])
    expect(recent(page)).to_have_count(1)
    page.keyboard.press("Escape")

    with python_held(page):
        handle(page, "Next").click()
        for _ in range(3):
            handle(page, "Undo").click()
        reload(page)
    expect(step).to_have_text("1")
    expect(box(page, "Seed")).to_have_value(seed)


def test_a_long_fit_can_be_stopped_continued_and_edited_around(lab):
    random, y = np.random.default_rng(0), np.arange(7000) % 10
    X = 0.3 * random.normal(size=(10, 64))[y] + random.normal(size=(7000, 64))
    give(lab, "wide.csv", table(X, y))
    expect(lab.get_by_role("region", name="Setup")).to_contain_text("64 features, 10 classes")
    settle(lab)
    bar, plot = lab.get_by_role("progressbar"), lab.get_by_role("region", name="Plot", exact=True)

    tick(lab, "Logistic").click()
    handle(lab, "Stop").click()
    expect(handle(lab, "Continue")).to_be_visible()
    settle(lab)
    expect(plot).to_contain_text("Stopped")
    expect(bar).to_be_visible()
    expect(plot).not_to_contain_text(re.compile(r"\b0%"))
    expect(cell(lab, "Errors", "Logistic", "Training")).not_to_contain_text("of 7000")

    handle(lab, "Continue").click()
    expect(handle(lab, "Stop")).to_be_visible()
    tick(lab, "Euclidean").click()
    expect(cell(lab, "Errors", "Euclidean", "Training")).to_be_visible()
    expect(cell(lab, "Errors", "Logistic", "Test")).not_to_contain_text("of 7000")
    expect(cell(lab, "Errors", "Logistic", "Training")).to_contain_text("of 7000", timeout=120_000)


def test_a_long_classification_shows_progress_and_then_downloads_every_row(lab):
    random, y = np.random.default_rng(0), np.arange(2000) % 2
    give(lab, "apart.csv", table(random.normal(size=(2000, 5)) + 10 * y[:, None], y))
    expect(lab.get_by_role("region", name="Setup")).to_contain_text("5 features, 2 classes")
    tick(lab, "Parzen").click()
    expect(cell(lab, "Errors", "Parzen", "Test")).to_contain_text("of 2000")
    settle(lab)

    y = random.integers(2, size=80_000)
    unseen = table(random.normal(size=(len(y), 5)) + 10 * y[:, None])
    with lab.expect_file_chooser() as chooser:
        handle(lab, "Classify a file").click()
    chooser.value.set_files({"name": "new.csv", "mimeType": "text/csv", "buffer": unseen})
    handle(lab, "Stop").click()
    expect(lab.get_by_text(re.compile(r"Stopped at \d+%"))).to_be_visible()
    with lab.expect_download(timeout=120_000) as download:
        handle(lab, "Continue").click()
    rows = download.value.path().read_text("utf-8-sig").splitlines()
    assert rows == ["line,LDA,Parzen", *(f"{line},c{k},c{k}" for line, k in enumerate(y, 2))]
    settle(lab)
    expect(lab.get_by_role("progressbar")).to_have_count(0)
