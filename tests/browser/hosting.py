"""A static host under a sub-path, whose files and faults a test can change, and a browser."""

import shutil
import threading
from contextlib import contextmanager
from pathlib import Path

from patrec.site.export import RECORD
from patrec.site.server import SiteHandler, SiteServer
from tools.steps import BUILD, exclusively

SUB_PATH = "course/lab/"
READY = "performance.getEntriesByName('patrec:ready').length > 0"


def built_site():
    folder = BUILD / "site"
    with exclusively():
        assert (folder / RECORD).exists(), "Build the site first: python build.py site"
        return {
            name: (folder / name).read_bytes() for name in (folder / RECORD).read_text().split()
        }


class Handler(SiteHandler):
    def do_GET(self):
        host = self.server
        if host.down:
            return
        if host.turn_away:
            self.send_response(host.turn_away[0])
            self.send_header("Location", host.turn_away[1])
            self.end_headers()
            self.wfile.write(b"Not here.")
            return
        if not self.path.startswith(f"/{SUB_PATH}"):
            self.send_error(404)
            return
        self.path = self.path.removeprefix(f"/{SUB_PATH}")
        body = self._begin()
        if self.path in host.stalled:
            self.wfile.write(body[: len(body) // 2])
            host.resumed.wait()
            self.wfile.write(body[len(body) // 2 :])
            return
        host.sent.append((Path(self.path).name, len(body)))
        self.wfile.write(body)


class Host(SiteServer):
    def __init__(self, files):
        super().__init__(dict(files), 0, Handler)
        self.down = False
        self.turn_away = None  # or the status and the Location to answer everything with
        self.stalled = set()
        self.sent = []
        self.resumed = threading.Event()

    @property
    def url(self):
        return super().url + SUB_PATH

    def asset(self, stem):
        return next(name for name in self.files if name.startswith(f"assets/{stem}-"))


@contextmanager
def hosted(files):
    with Host(files) as host:
        threading.Thread(target=host.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield host
        finally:
            host.resumed.set()
            host.shutdown()


def launch(playwright, *flags):
    """The Chromium on PATH, or else the one that `python build.py test` installs."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    confined = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    return playwright.chromium.launch(executable_path=path, args=[*confined, *flags])


def until(page, condition, seconds=60):
    """Wait for a JavaScript condition. Playwright's own wait needs eval, which the page forbids."""
    for _ in range(seconds * 20):
        if page.evaluate(condition):
            return
        page.wait_for_timeout(50)
    raise AssertionError(f"Never true: {condition}\n{page.inner_text('body')[:600]}")


def open_lab(page, url):
    page.goto(url)
    until(page, READY)
    return page
