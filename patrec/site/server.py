"""Serves the site from memory, so that no request can reach a file on this computer."""

import hashlib
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import Any

from patrec.site.export import Site

# Not `mimetypes`: on Windows it reads the registry, where .js is often plain text.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".txt": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webp": "image/webp",
}


class SiteHandler(BaseHTTPRequestHandler):
    server: "SiteServer"

    def do_GET(self) -> None:
        self.wfile.write(self._begin())

    def do_HEAD(self) -> None:
        self._begin()

    def _begin(self) -> bytes:
        """Send the status and headers, and return the body."""
        name = self.path.partition("?")[0].removeprefix("/") or "index.html"
        body = self.server.files.get(name)
        if body is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        tag = f'"{hashlib.sha256(body).hexdigest()}"'
        unchanged = self.headers["If-None-Match"] == tag
        self.send_response(HTTPStatus.NOT_MODIFIED if unchanged else HTTPStatus.OK)
        kind = TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("ETag", tag)
        self.end_headers()
        return b"" if unchanged else body

    def log_message(self, format: str, *args: Any) -> None:
        """Keep the terminal quiet."""


class SiteServer(ThreadingHTTPServer):
    """Listens on this computer only. Port 0 takes any free port."""

    request_queue_size = 64
    allow_reuse_port = False

    def __init__(self, files: Site, port: int, handler: type[SiteHandler] = SiteHandler) -> None:
        self.files = files
        # Elsewhere this frees the port of a server that has ended. On Windows it takes a live one.
        self.allow_reuse_address = sys.platform != "win32"
        super().__init__(("127.0.0.1", port), handler)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A tab that closes during a download is not a fault."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)
