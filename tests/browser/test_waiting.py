"""A long wait says what is going on."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import handle, python_held, settle
from tests.browser.sharing import FISH, give, menu, shared


def activity(page):
    return page.get_by_role("status", name="Activity")


def test_each_wait_for_python_is_named_until_it_ends(lab):
    link = shared(lab)
    for words, begin in [
        ("Reading fish.csv…", lambda: give(lab, "fish.csv", FISH)),
        ("Making the file…", lambda: menu(lab, "File").get_by_text("Python script").click()),
        ("Opening the link…", lambda: lab.goto(link)),
        ("Making your change…", lab.get_by_role("checkbox", name="QDA").check),
        ("Undoing…", handle(lab, "Undo").click),
    ]:
        with python_held(lab):
            begin()
            expect(activity(lab)).to_have_text(words)
        settle(lab)
        expect(activity(lab)).to_have_text("")

    # Only the first, rough scene arrives.
    lab.workers[0].evaluate("""() => {
        const post = postMessage;
        postMessage = (data, options) => data.message.answer && post(data, options);
    }""")
    lab.get_by_role("checkbox", name="Parzen").check()
    expect(lab.get_by_role("region", name="Plot", exact=True)).to_contain_text("Computing…")


@pytest.mark.context(service_workers="block")
def test_each_wait_for_a_download_is_named(lab):
    held = []
    lab.route("**/*", lambda route: held.append(route))
    for words, begin in [
        ("Making the picture…", lambda: menu(lab, "File").get_by_text("Picture as SVG").click()),
        ("Fetching the Python tab…", handle(lab, "Python").click),
        ("Fetching the lessons…", handle(lab, "Lessons").click),
        ("Fetching the lesson…", lab.get_by_role("link", name="The Gaussian, and").click),
    ]:
        begin()
        expect(lab.get_by_text(words)).to_be_visible()
        while held:
            held.pop().continue_()
        expect(lab.get_by_text(words)).to_be_hidden()
    lab.unroute_all(behavior="ignoreErrors")
