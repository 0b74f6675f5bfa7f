import pytest
from playwright.sync_api import expect

from tests.browser.driving import box, fill, handle, python_held, settle, show, start_from
from tests.browser.hosting import open_lab
from tests.browser.sharing import FISH, errors, give, menu, recent, reload, saved, shared
from tests.browser.storage import SHELF

FULL = """
const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (...all) {
    if (!window.roomy) throw new DOMException("", "QuotaExceededError");
    return put.apply(this, all);
};"""
BLOCKED = """
for (const name of ["indexedDB", "sessionStorage", "localStorage"]) {
    Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError") }});
}"""


def test_opening_anything_keeps_the_users_work_and_lists_nothing_else(lab):
    link = shared(lab)
    fill(lab, "Seed", "7")
    start_from(lab, "criteria")
    show(lab, "Map")
    start_from(lab, "outlier")
    lab.get_by_role("button", name="Undo").click()
    lab.keyboard.press("Control+z")
    expect(box(lab, "Seed")).to_have_value("7")
    lab.get_by_role("button", name="Redo").click()
    expect(box(lab, "Seed")).to_have_value("0")
    lab.get_by_role("button", name="Undo").click()
    fill(lab, "Seed", "8")
    expect(recent(lab)).to_have_count(1)
    lab.keyboard.press("Escape")

    give(lab, "fish.csv", FISH)
    expect(lab.get_by_text("fish.csv: 40 rows")).to_be_visible()
    numbers = errors(lab)
    lab.goto("about:blank")
    open_lab(lab, link)
    expect(recent(lab)).to_contain_text(["fish.csv: LDA", "2 classes in 2-D: LDA"])
    expect(recent(lab)).to_have_count(2)
    recent(lab).first.click()
    expect(lab.get_by_text("fish.csv: 40 rows")).to_be_visible()
    assert errors(lab) == numbers
    recent(lab).last.click()
    expect(box(lab, "Seed")).to_have_value("8")

    lab.on("dialog", lambda dialog: dialog.accept())
    menu(lab, "File").get_by_role("button", name="Remove fish.csv").click()
    expect(recent(lab)).to_have_count(1)
    assert [key[:4] for key in lab.evaluate(SHELF, [])] == ["work"]


def test_a_lesson_keeps_earlier_work_and_lists_only_steps_that_were_changed(lab, site_url):
    fill(lab, "Seed", "7")
    open_lab(lab, f"{site_url}?lesson=overfitting")
    for _ in range(2):
        lab.get_by_role("button", name="Next").click()
        settle(lab)
    expect(recent(lab)).to_have_count(1)
    numbers = errors(lab)
    lab.keyboard.press("Escape")
    fill(lab, "Seed", "41")
    assert (changed := errors(lab)) != numbers
    reload(lab)
    assert errors(lab) == changed
    expect(recent(lab)).to_have_count(2)


def test_two_tabs_on_one_work_part_instead_of_overwriting(lab, context, site_url):
    fill(lab, "Seed", "1")
    expect(recent(lab)).to_have_count(1)
    lab.keyboard.press("Escape")
    other = open_lab(context.new_page(), site_url)
    recent(other).click()
    expect(box(other, "Seed")).to_have_value("1")
    fill(other, "Seed", "2")
    fill(lab, "Seed", "3")
    reload(lab)
    expect(box(lab, "Seed")).to_have_value("3")
    expect(recent(lab)).to_have_count(2)
    recent(lab).last.click()
    expect(box(lab, "Seed")).to_have_value("2")


def test_two_tabs_that_make_the_same_change_keep_it_when_one_goes_on(lab, context, site_url):
    other = open_lab(context.new_page(), site_url)
    for page in (lab, other):
        page.get_by_role("checkbox", name="QDA").check()
        settle(page)
        expect(recent(page)).to_have_count(1)
        page.keyboard.press("Escape")
    lab.get_by_role("checkbox", name="Fisher", exact=True).check()
    settle(lab)
    expect(recent(lab)).to_have_count(2)

    # Work that a tab has only opened from the list is kept in the same way.
    lab.keyboard.press("Escape")
    recent(other).filter(has_text="Fisher").click()
    expect(other.get_by_role("checkbox", name="Fisher", exact=True)).to_be_checked()
    fill(lab, "Seed", "5")
    expect(recent(lab).filter(has_text="On screen")).to_have_count(1)
    expect(recent(other)).to_have_count(3)


def test_edits_that_python_has_not_answered_outlast_a_reload(lab, host):
    fill(lab, "Test points", "500")
    with python_held(lab):
        lab.get_by_role("checkbox", name="QDA").check()
        handle(lab, "Mean of class 1").press("Shift+ArrowUp")
        box(lab, "Seed").fill("12")
        reload(lab)
    expect(lab.get_by_role("checkbox", name="QDA", exact=True)).to_be_checked()
    expect(box(lab, "Mean vector of class 1, entry 2")).not_to_have_value("0")
    expect(box(lab, "Seed")).to_have_value("12")
    expect(box(lab, "Test points")).to_have_value("500")

    # An edit is made once, even if the next load ends before Python has started.
    with python_held(lab):
        handle(lab, "Add a class").click()
        lab.reload()
    expect(lab.get_by_text("Opening your work")).to_be_visible()
    reload(lab)
    reload(lab)
    expect(lab.get_by_role("button", name="Remove class")).to_have_count(3)
    expect(recent(lab)).to_have_count(1)


def test_recent_work_says_where_it_began_and_what_differs(lab):
    for example, name, text in [
        ("bayes", "Seed", "3"),
        ("criteria", "Seed", "7"),
        ("criteria", "Training points", "50"),
    ]:
        start_from(lab, example)
        fill(lab, name, text)
    expect(recent(lab)).to_contain_text(["training size 50", "training size 300", "at a point"])
    expect(recent(lab).first).to_contain_text("Three criteria for a line")


def test_work_from_a_newer_release_is_refused_and_left_as_it_is(lab):
    expect(recent(lab)).to_have_count(0)
    entry = {"id": "x", "scenario": '{"version":3}', "title": "Later", "time": 1, "more": [1]}
    lab.evaluate(SHELF, ["work:x", entry])
    work = {**entry, "own": True, "shelved": entry["scenario"]}
    lab.evaluate("work => sessionStorage.setItem('patrec:tab', JSON.stringify(work))", work)
    reload(lab)
    expect(lab.get_by_role("alert")).to_contain_text("newer patrec")
    fill(lab, "Seed", "4")
    expect(recent(lab)).to_have_count(2)
    recent(lab).last.click()
    expect(lab.get_by_role("alert")).to_contain_text("newer patrec")
    expect(box(lab, "Seed")).to_have_value("4")
    assert lab.evaluate(SHELF, ["work:x"]) == entry


@pytest.mark.parametrize(
    ("fault", "message"), [(FULL, "is full"), (BLOCKED, "blocks storage")], ids=["full", "blocked"]
)
def test_storage_that_fails_says_so_and_loses_nothing(page, site_url, fault, message):
    page.add_init_script(fault)
    give(open_lab(page, site_url), "fish.csv", FISH)
    expect(page.get_by_role("alert")).to_contain_text(message)
    numbers = errors(page)
    start_from(page, "criteria")
    recent(page).click()
    assert errors(page) == numbers
    assert b'"contents"' in saved(page, "Save scenario")
    if fault == FULL:
        page.evaluate("window.roomy = true")
        expect(recent(page)).to_have_count(1)
        expect(page.get_by_role("alert")).to_be_hidden()
        reload(page)
        assert errors(page) == numbers
    else:
        with page.expect_event("dialog") as dialog:
            settle(page)
            page.close(run_before_unload=True)
        assert dialog.value.type == "beforeunload"
        dialog.value.dismiss()  # Closing the context with a dialog open can crash Chromium.
