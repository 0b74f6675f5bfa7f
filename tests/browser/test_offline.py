"""One visit is enough, and a deployment replaces the site whole."""

import json
from hashlib import sha256

import pytest
from playwright.sync_api import expect

from patrec.site.export import with_offline_manifest
from tests.browser.hosting import hosted, open_lab, until
from tests.browser.python_tab import Tab
from tests.browser.sharing import menu

ACTIVE = "navigator.serviceWorker.controller?.state === 'activated'"
#: The way the worker gets a module that start-up left out.
FETCH_IN_WORKER = """url => {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  return request.response.byteLength;
}"""


@pytest.fixture
def kept(lab):
    until(lab, ACTIVE)
    return lab


def next_version(site, host):
    """The site with a new title and script, and without one of the old version's archives."""
    files = dict(site)
    script = next(n for n in files if n.startswith("assets/main-") and n.endswith(".js"))
    files["assets/main-NEXT.js"] = files.pop(script) + b";document.title = 'next';"
    files["index.html"] = files["index.html"].replace(script.encode(), b"assets/main-NEXT.js")
    del files[host.asset("contourpy")]
    return with_offline_manifest(files)


def test_a_second_visit_downloads_nothing(kept, host):
    host.sent.clear()
    open_lab(kept, host.url)
    assert {name for name, size in host.sent if size} <= {"service-worker.js"}  # the update check


def test_the_lab_can_be_installed(kept, context):
    session = context.new_cdp_session(kept)
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}


def test_after_one_visit_the_session_and_the_next_work_offline(kept, host, site):
    host.down = True
    name = host.asset("numpy")
    assert kept.workers[0].evaluate(FETCH_IN_WORKER, host.url + name) == len(site[name])
    open_lab(kept, host.url + "?from=a-link")

    with kept.expect_popup() as opened:
        Tab(kept).region.get_by_role("link", name="API reference").click()
    reference = opened.value
    reference.get_by_role("navigation").get_by_role("link", name="Fisher", exact=True).click()
    expect(reference.get_by_text("V = (S1 + S2)^-1 (m2 - m1)").first).to_be_in_viewport()
    expect(reference.get_by_role("navigation")).to_have_css("position", "fixed")


def test_a_deployment_shows_at_the_next_load_and_an_open_tab_works_on(kept, context, host, site):
    dropped = host.asset("contourpy")
    host.files = next_version(site, host)
    kept.evaluate(
        "navigator.serviceWorker.addEventListener('controllerchange', () => replaced = 1)"
    )
    assert kept.evaluate("window.replaced") is None
    second = open_lab(context.new_page(), host.url)
    assert second.title() == "next"
    until(kept, f"window.replaced === 1 && {ACTIVE}")

    host.down = True
    assert open_lab(second, host.url).title() == "next"
    assert kept.workers[0].evaluate(FETCH_IN_WORKER, host.url + dropped) == len(site[dropped])


def test_a_half_finished_deployment_leaves_the_offline_copy_in_use(kept, host, site):
    whole, script = next_version(site, host), "assets/main-NEXT.js"
    page = whole["index.html"]
    for faults in [
        {script: None},
        {script: whole[script][:999]},
        {"service-worker.js": site["service-worker.js"], script: None},
        {"index.html": page[:-9999]},
        {"index.html": page[:99]},
        {"index.html": None},
    ]:
        host.files = {name: data for name, data in (whole | faults).items() if data}
        assert kept.goto(host.url).body() == site["index.html"]

    lesson = "lessons/bayes-rule/lesson.json"
    with_table = {**json.loads(site[lesson]), "tables": [{"digest": sha256(b"rows").hexdigest()}]}
    fetch = f"fetch('{lesson}').then(response => response.json())"
    for half in (site[lesson][:99], json.dumps(with_table).encode()):
        host.files[lesson] = half
        assert kept.evaluate(fetch) == json.loads(site[lesson])
    host.files[f"lessons/bayes-rule/{sha256(b'rows').hexdigest()}.bin"] = b"rows"
    assert kept.evaluate(fetch) == with_table

    host.files = whole | {script: b"cut short"}
    state = kept.evaluate("""async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      return new Promise((done) => { installing.onstatechange = () => done(installing.state) });
    }""")
    assert state == "redundant"
    host.down = True
    assert open_lab(kept, host.url).title().startswith("patrec")


def test_a_visitor_with_a_copy_is_sent_on_to_a_sign_in_or_a_new_address(browser, host):
    notice = b"<title>Elsewhere</title>"
    with hosted({"index.html": notice}) as other, browser.new_context() as context:
        page = open_lab(context.new_page(), host.url)
        until(page, ACTIVE)
        for status in (302, 301):
            host.turn_away = status, other.url
            page.goto(f"{host.url}?{status}#scenario=2eJ")
            assert (page.url, page.title()) == (f"{other.url}#scenario=2eJ", "Elsewhere")

        host.turn_away = None
        host.files["index.html"] = notice
        page.goto(host.url)
        assert page.title() == "Elsewhere"
        host.turn_away = 401, other.url
        assert page.goto(host.url).status == 401
        host.turn_away = 503, other.url
        page.goto(host.url)
        assert page.title().startswith("patrec")


@pytest.mark.faults
def test_the_page_says_when_the_offline_copy_is_ready(page, host, site):
    host.stalled.add("licences.txt")
    del host.files["icon-512.png"]
    open_lab(page, host.url)
    expect(menu(page, "Share")).to_contain_text("There is no offline copy")

    host.files = dict(site)
    open_lab(page, host.url)
    expect(menu(page, "Share")).to_contain_text("The offline copy is not ready yet")
    host.resumed.set()
    expect(page.get_by_text("The offline copy is ready.", exact=True)).to_be_visible()

    host.down = True
    open_lab(page, host.url)
    expect(menu(page, "Share")).to_contain_text("The offline copy is ready:")
    expect(page.get_by_text("The offline copy is ready.", exact=True)).to_be_hidden()
