import json
import re

import pytest
from playwright.sync_api import expect

from patrec.cli import main
from patrec.lab import Lab, example, write
from patrec.lab.scenario.methods import RuleSpec
from patrec.lab.scenario.scenario import File, Tables
from patrec.site.export import site_files
from tests.browser.driving import box, cell, fill, python_held, settle, start_from
from tests.browser.hosting import open_lab
from tests.browser.sharing import recent, reload
from tests.scenarios import varied

BAD_TEX = "[style*='rgb(178, 34, 34)']"  # Temml's red: an unknown command has no other mark.
NOT_THERE = re.compile("not there yet|not ticked")


def pane(page):
    return page.get_by_role("region", name="Lesson", exact=True)


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def give(form, question, right):
    """Answer rightly or wrongly. A goal is missed by doing nothing, and reached by Show me."""
    if question["options"]:
        place = int(question["solution"])
        form.get_by_role("radio").nth(place if right else int(place == 0)).check()
    elif question["key"]["kind"] != "goal":
        form.get_by_role("textbox").fill(question["solution"] if right else "98765")
    elif right:
        for _ in question["hints"][1:]:
            press(form, "Hint")
        press(form, "Show me")
    press(form, "Check")


def test_every_lesson_can_be_walked_to_its_end_with_wrong_and_right_answers(lab, site):
    index = json.loads(site["lessons/index.json"])
    assert len(index) == 15
    press(lab, "Lessons")
    for listing in index:
        link = lab.get_by_role("dialog").get_by_role("link", name=listing["title"])
        link.scroll_into_view_if_needed()
        expect(link.locator("img")).not_to_have_js_property("naturalWidth", 0)
        link.click()
        expect(lab).to_have_url(lab.url.partition("?")[0] + f"?lesson={listing['name']}")
        steps = json.loads(site[f"lessons/{listing['name']}/lesson.json"])["steps"]
        for step in steps:
            expect(pane(lab).get_by_role("heading", name=step["title"])).to_be_focused()
            for number, question in enumerate(step["questions"], start=1):
                form = lab.get_by_role("form", name=f"Question {number}")
                give(form, question, right=False)
                if question["key"]["kind"] == "goal":  # Or a classifier has yet to be ticked.
                    expect(form.get_by_role("status")).to_contain_text(NOT_THERE)
                    if "not ticked" in form.inner_text():
                        press(form, "Hint")
                expect(form.get_by_role("status")).to_contain_text("Hint.")
                give(form, question, right=True)
                expect(form.get_by_role("button", name="Right")).to_be_visible()
            expect(pane(lab).locator(BAD_TEX)).to_have_count(0)
            expect(lab.get_by_role("alert")).to_have_count(0)
            if step is not steps[-1]:
                press(pane(lab), "Next")
        expect(pane(lab)).to_contain_text("You have finished this lesson.")
        press(pane(lab), "All lessons")
        expect(link).to_contain_text("Finished")


def test_a_goal_is_reached_with_the_labs_controls_and_progress_lasts_until_reset(page, site_url):
    page.goto(f"{site_url}?lesson=bayes-rule")
    pane(page).get_by_role("button", name="Step 3").click()
    settle(page)
    expect(cell(page, "Errors", "Best possible", "True")).to_contain_text("5.29%")
    goal = page.get_by_role("form", name="Question 2")
    fill(page, "Prior of class 1", "0.31")
    press(goal, "Check")
    expect(goal).to_contain_text("Right")

    page.reload()
    expect(goal).to_contain_text("Right")
    expect(box(page, "Prior of class 1")).to_have_value("0.31")
    page.once("dialog", lambda dialog: dialog.accept())
    press(pane(page), "Reset the lesson")
    expect(pane(page).get_by_role("heading", name="Who made this point?")).to_be_visible()
    pane(page).get_by_role("button", name="Step 3").click()
    expect(goal.get_by_role("button", name="Check")).to_be_visible()

    press(page, "Close the lesson")
    expect(page).to_have_url(site_url)
    expect(pane(page)).to_have_count(0)

    # A lesson that is named by the address of a reload has been begun too.
    page.evaluate("history.replaceState(null, '', '?lesson=gaussian')")
    page.reload()
    expect(pane(page)).to_contain_text("Where the points crowd")
    press(page, "Lessons")
    expect(page.get_by_role("link", name="The Gaussian, and")).to_contain_text("0 of 5 steps")


@pytest.fixture
def publish(host, tmp_path):
    """Puts a lesson on the host, whose steps have these seeds and say so."""

    def published(name, *seeds):
        lab = '```lab\nstart = "bayes"\nseed = {0}\n```'
        steps = [f"## Part\n{lab}\nThe seed is {{0}}.".format(seed) for seed in seeds]
        (tmp_path / f"{name}.md").write_text("\n\n".join([f"# {name}", "Ours.", *steps]), "utf-8")
        host.files = site_files([tmp_path]) | {"service-worker.js": b""}

    return published


def expect_step(page, seed):
    settle(page)
    expect(pane(page).get_by_text(f"The seed is {seed}.")).to_be_visible()
    expect(box(page, "Seed")).to_have_value(str(seed))


def test_the_text_follows_the_lab_through_undo_and_other_work(page, site_url, publish):
    publish("one", 11, 12)
    expect_step(open_lab(page, f"{site_url}?lesson=one"), 11)
    press(pane(page), "Next")
    expect_step(page, 12)
    press(page, "Undo")
    expect_step(page, 11)
    with python_held(page):
        press(pane(page), "Next")
        expect(page.get_by_text("Setting up the step…")).to_be_visible()
        expect(pane(page)).to_contain_text("The seed is 11.")
    expect_step(page, 12)

    start_from(page, "outlier")
    expect(pane(page).get_by_text("The seed is")).to_be_hidden()
    press(page, "Undo")
    expect_step(page, 12)
    start_from(page, "outlier")
    press(pane(page), "Return to this step")
    expect_step(page, 12)


def test_the_text_has_its_own_lab_after_going_back_from_another_lesson(page, site_url, publish):
    publish("one", 11)
    publish("two", 21)
    expect_step(open_lab(page, f"{site_url}?lesson=one"), 11)
    expect_step(open_lab(page, f"{site_url}?lesson=two"), 21)
    page.go_back()
    expect_step(page, 11)


def test_two_tabs_on_one_lesson_each_keep_their_step(page, context, site_url, publish):
    publish("one", 11, 12)
    expect_step(open_lab(page, f"{site_url}?lesson=one"), 11)
    other = open_lab(context.new_page(), page.url)
    press(pane(other), "Next")
    expect_step(other, 12)
    reload(page)
    expect_step(page, 11)


def test_a_step_that_is_published_anew_is_set_up_anew(page, site_url, publish):
    publish("one", 11)
    fill(open_lab(page, f"{site_url}?lesson=one"), "Test points", "77")
    publish("one", 31)
    reload(page)
    expect_step(page, 31)
    recent(page).filter(has_text="one, step 1").click()
    expect(box(page, "Test points")).to_have_value("77")
    expect(pane(page).get_by_text("The seed is")).to_be_hidden()


def test_a_lesson_in_a_frame_leaves_the_focus_until_it_is_used(page, host):
    host.files["course.html"] = b"""<!doctype html><link rel="icon" href="data:,">
        <input aria-label="Notes" autofocus>
        <iframe src="./?lesson=bayes-rule" width="1300" height="800"></iframe>"""
    page.goto(host.url + "course.html")
    frame = page.frames[1]
    expect(pane(frame)).to_contain_text("Who made this point?")
    settle(frame)
    expect(box(page, "Notes")).to_be_focused()
    press(pane(frame), "Next")
    expect(pane(frame).get_by_role("heading", level=3)).to_be_focused()


@pytest.mark.context(
    viewport={"width": 360, "height": 740}, has_touch=True, service_workers="block"
)
def test_a_phone_with_full_storage_reads_before_python_and_then_does_the_homework(page, site_url):
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('full'); }")
    held = []
    page.context.route("**/wasm-*.bin", lambda route: held.append(route))
    with page.context.expect_event("request", lambda sent: "/wasm-" in sent.url):
        page.goto(f"{site_url}?lesson=bayes-rule")
    expect(pane(page)).to_contain_text("The products are 0.0420 and 0.0189")  # Example 1.3.2
    box(page, "Answer to question 1").fill("69%")
    press(pane(page), "Check")
    expect(pane(page)).to_contain_text("Checking…")
    held[0].continue_()
    expect(pane(page).get_by_role("button", name="Right")).to_be_visible()
    expect(page.get_by_role("region", name="Plot", exact=True)).to_be_in_viewport(ratio=0.9)

    press(page, "Controls and results")
    expect(page.get_by_role("table", name="Errors")).to_be_visible()
    press(page, "Problem")
    expect(box(page, "Prior of class 1")).to_be_visible()
    press(page, "Back to the lesson")
    press(page.get_by_role("alert"), "Close")  # It says that work cannot be stored.
    press(pane(page), "Next")
    expect(pane(page).get_by_role("button", name="Who made this point? (done)")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_an_instructors_lesson_is_listed_first_and_its_markup_stays_text(page, host, tmp_path):
    (course := tmp_path / "course").mkdir()
    out, markup = tmp_path / "out", "<img src=x onerror=alert(1)>"
    text = f'# {markup}\n\nMine.\n\n## One\n\n```lab\nstart = "xor"\n```\n\n{markup} '
    (course / "week-1.md").write_text(text + "{{rows(3)}}", "utf-8")
    assert main(["site", str(out), "--lessons", str(course)]) != 0
    assert not out.exists()
    (course / "week-1.md").write_text(text + "{{rows(2)}}", "utf-8")
    assert main(["site", str(out), "--lessons", str(course)]) == 0

    written = (path for path in out.rglob("*") if path.is_file())
    host.files = {path.relative_to(out).as_posix(): path.read_bytes() for path in written}
    page.goto(host.url)
    press(page, "Lessons")
    first = page.get_by_role("dialog").get_by_role("link").first
    expect(first).to_contain_text(markup)
    first.click()
    expect(pane(page)).to_contain_text(f"{markup} 150")
    expect(pane(page).locator("img")).to_have_count(0)


def test_a_lesson_brings_its_instructors_table_and_shows_a_mistake_in_tex(page, host, tmp_path):
    rows = "".join(f"{k % 5 + 9 * (k % 2)},{100 * k + k % 3},{'ab'[k % 2]}\n" for k in range(40))
    lab = Lab()
    file = File("fish.csv", lab.library.add(f"length,mass,kind\n{rows}".encode()))
    saved = varied(example("xor"), source=Tables((file,)), rules=(RuleSpec("knn"),), probe=None)
    (tmp_path / "fish.json").write_text(write(saved, lab.library), "utf-8")
    steps = [
        '## Simulated\n```lab\nstart = "xor"\n```\n$1 + \\alhpa$ and $\\frac{1}{2 + 3$',
        '## Fish\n```lab cover\nstart = "fish.json"\n```\nThere are {{rows()}} fish.',
        '```question\nask: Scale.\nuntil: test_error(knn) < 0.1\nchange: steps = ["standard"]\n```',
    ]
    (tmp_path / "fish.md").write_text("# Fish\n\nOurs.\n\n" + "\n\n".join(steps), "utf-8")
    host.files = site_files([tmp_path])

    page.goto(f"{host.url}?lesson=fish")
    expect(pane(page).locator(BAD_TEX)).to_contain_text(["\\alhpa", "expected '}'"])
    own = {"name": "own.csv", "mimeType": "text/csv", "buffer": f"a,b,c\n{rows}".encode()}
    page.locator("input[type=file]").first.set_input_files(own)
    expect(page.get_by_role("region", name="Setup")).to_contain_text("own.csv")
    press(pane(page), "Next")
    expect(pane(page)).to_contain_text("There are 40 fish.")
    expect(page.get_by_role("region", name="Setup")).to_contain_text("fish.csv")
    expect(recent(page).first).to_contain_text("fish.csv")
    page.reload()
    press(pane(page), "Check")
    expect(pane(page)).to_contain_text("not there yet")
    press(pane(page), "Show me")
    press(pane(page), "Check")
    expect(pane(page).get_by_role("button", name="Right")).to_be_visible()
