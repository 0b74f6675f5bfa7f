"""One visit is enough, and a deployment replaces the site whole."""

import pytest

from patrec.site.export import with_offline_manifest
from tests.browser.hosting import open_lab, until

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


def test_a_half_finished_deployment_leaves_the_offline_copy_whole(kept, host, site):
    host.files = next_version(site, host)
    host.files["assets/main-NEXT.js"] = b"cut short"
    state = kept.evaluate("""async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      return new Promise((done) => { installing.onstatechange = () => done(installing.state) });
    }""")
    assert state == "redundant"
    host.down = True
    assert open_lab(kept, host.url).title().startswith("patrec")
