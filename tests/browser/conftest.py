import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import settle
from tests.browser.hosting import built_site, hosted, launch, open_lab

expect.set_options(timeout=40_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # Most pages here are closed before optimising their WebAssembly would pay.
        yield launch(playwright, "--js-flags=--wasm-tiering-budget=500000000")


@pytest.fixture(scope="session")
def site():
    return built_site()


@pytest.fixture
def host(site):
    with hosted(site) as host:
        yield host


@pytest.fixture
def site_url(host):
    return host.url


@pytest.fixture
def context(browser, host, request):
    """Fails the test if a page asks another origin for anything, or logs an error.

    Mark a test `faults` if it causes errors on purpose, and `context(...)` to set options.
    """
    marker = request.node.get_closest_marker("context")
    options = {"viewport": {"width": 1440, "height": 900}, **(marker.kwargs if marker else {})}
    context = browser.new_context(**options)
    errors, urls = [], []
    context.on("console", lambda line: line.type == "error" and errors.append(line.text))
    context.on("weberror", lambda event: errors.append(str(event.error)))
    context.on("request", lambda sent: urls.append(sent.url))
    yield context
    context.close()
    assert [url for url in urls if not url.startswith((host.url, "blob:", "data:", "file:"))] == []
    if not request.node.get_closest_marker("faults"):
        assert errors == [], "\n".join(errors)


@pytest.fixture
def page(context):
    """A blank tab: go to `site_url`."""
    return context.new_page()


@pytest.fixture
def lab(page, site_url):
    """The page, once Python's first scene is final."""
    settle(open_lab(page, site_url))
    return page
