"""Each fault gives a message and a retry, or mends itself, and the user's work outlives it."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import box, cell, centre, fill, handle, settle, show
from tests.browser.hosting import READY, open_lab, until
from tests.browser.samples import workbook

pytestmark = pytest.mark.faults

# Playwright's clock would also replace the marks that the tests wait for.
LONG_TIMERS_BY_HAND = """
const real = setTimeout;
window.setTimeout = (call, ms) => {
  if (ms > 40_000) window.timeOut = call;
  return real(call, ms);
};
"""
#: Put before a worker's script, it leaves Python little more memory than the opening scene needs.
SMALL_MEMORY = b"""{
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 65536 > 100e6) throw new RangeError("No more memory");
    return grow.call(this, pages);
  };
}"""


def message(page):
    return page.get_by_role("alert").filter(has=page.get_by_role("button"))


def try_again(page):
    page.get_by_role("button", name="Try again").click()
    until(page, READY)
    settle(page)


def type_early(page, name, text):
    box(page, name).fill(text)
    box(page, name).press("Enter")


def open_workbook(page):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open data", exact=True).click()
    chooser.value.set_files({"name": "birds.xlsx", "mimeType": "", "buffer": workbook()})


def expect_workbook(page):
    expect(cell(page, "Errors", "LDA", "Training")).to_contain_text(" 1 of 21")


def kill_worker(page):
    """As the browser does when it is short of memory: without a word to the page."""
    page.workers[0].evaluate("postMessage = () => {}; setTimeout(close)")


def without_offline_copy(page, host):
    host.files["service-worker.js"] = b""
    return open_lab(page, host.url)


def test_the_picture_comes_before_python_and_edits_made_meanwhile_are_kept(page, host, site):
    held = host.asset("packages")
    host.stalled.add(held)
    page.goto(host.url)
    expect(page.get_by_role("img", name="Map of")).to_be_visible()
    expect(cell(page, "Errors", "Best possible", "True")).to_contain_text("%")

    archives = [len(data) for name, data in site.items() if name.endswith(".bin")]
    arrived = sum(archives) - len(site[held]) + len(site[held]) // 2
    progress = page.get_by_role("progressbar", name="Loading Python")
    expect(progress).to_have_js_property("max", sum(archives))
    expect(progress).to_have_js_property("value", arrived)

    type_early(page, "Training points", "120")
    page.get_by_role("checkbox", name="QDA").check()
    x, y = centre(handle(page, "Mean of class 2"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 100, y, steps=3)
    page.mouse.up()
    assert centre(handle(page, "Mean of class 2")) == pytest.approx((x + 100, y), abs=2)
    assert not page.evaluate(READY)

    host.resumed.set()
    expect(cell(page, "Errors", "QDA", "Training")).to_contain_text(" of 120")
    settle(page)
    assert float(box(page, "Mean vector of class 2, entry 1").input_value()) > 3.2


def test_runtime_files_that_are_missing_cut_or_stalled_are_named_and_can_be_tried_again(
    page, host, site
):
    page.add_init_script(LONG_TIMERS_BY_HAND)
    script = next(n for n in site if n.startswith("assets/main-") and n.endswith(".js"))
    del host.files[script]
    page.goto(host.url)
    expect(message(page)).to_contain_text("Part of the page did not arrive")

    for stem, kept, words in [
        ("worker", None, "Its script could not be downloaded"),
        ("wasm", 100_000, "wasm-"),
        ("packages", None, "packages-"),
        ("stdlib", -4, "stdlib-"),
    ]:
        host.files = dict(site)
        name = host.asset(stem)
        del host.files[name]
        if kept:
            host.files[name] = site[name][:kept]
        page.get_by_role("button", name="Try again").click()
        expect(message(page)).to_contain_text(words)
        expect(message(page)).to_contain_text("Python could not start")
    type_early(page, "Training points", "120")

    host.files = dict(site)
    host.stalled.add(host.asset("stdlib"))
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text("Loading Python:")).to_be_visible()
    page.evaluate("timeOut()")
    expect(message(page)).to_contain_text("stalled")
    host.stalled.clear()
    try_again(page)
    expect(cell(page, "Errors", "LDA", "Training")).to_contain_text(" of 120")


def test_offline_a_table_opens_and_a_worker_killed_in_a_job_on_it_is_replaced(lab, host):
    until(lab, "navigator.serviceWorker.controller !== null")
    host.down = True
    open_workbook(lab)
    expect_workbook(lab)
    settle(lab)

    # The worker dies as it reports on the job, once the job has begun.
    lab.workers[0].evaluate("""() => {
      const post = postMessage;
      postMessage = (data, options) => (data.message.answer ? post(data, options) : close());
    }""")
    with lab.expect_worker():
        show(lab, "Learning")
    expect(lab.get_by_role("img").first).to_be_visible()
    expect(lab.get_by_role("radio", name="Learning")).to_be_checked()
    expect_workbook(lab)
    expect(message(lab)).to_have_count(0)
    lab.get_by_role("button", name="Undo").click()
    expect(lab.get_by_role("radio", name="Map", exact=True)).to_be_checked()


def test_an_edit_that_exhausts_memory_is_refused_and_the_lab_goes_on(page, host):
    host.files[host.asset("worker")] = SMALL_MEMORY + host.files[host.asset("worker")]
    lab = without_offline_copy(page, host)
    fill(lab, "Features", "50")
    type_early(lab, "Training points", "200000")
    expect(message(lab)).to_contain_text("ran out of memory", timeout=120_000)

    fill(lab, "Training points", "400")
    expect(message(lab)).to_have_count(0)
    expect(cell(lab, "Errors", "LDA", "Training")).to_contain_text(" of 400")
    expect(box(lab, "Features")).to_have_value("50")


def test_without_an_offline_copy_a_lost_connection_or_a_deployment_loses_no_work(page, host):
    lab = without_offline_copy(page, host)
    host.down = True
    fill(lab, "Training points", "120")
    open_workbook(lab)
    expect(message(lab)).to_contain_text("could not be downloaded. Check the connection")
    expect(cell(lab, "Errors", "LDA", "Training")).to_contain_text(" of 120")
    host.down = False
    host.sent.clear()
    open_workbook(lab)
    expect_workbook(lab)
    assert [name.partition("-")[0] for name, _ in host.sent] == ["python_calamine"]

    # The next version has another worker, and the host keeps nothing of this one's.
    worker = host.asset("worker")
    renamed = worker.removeprefix("assets/").encode(), b"worker-NEXT.js"
    host.files = {name: data.replace(*renamed) for name, data in host.files.items()}
    host.files["assets/worker-NEXT.js"] = host.files.pop(worker)
    kill_worker(lab)
    expect(message(lab)).to_contain_text("If the site has been updated, reload the page")
    lab.reload()
    expect_workbook(lab)
