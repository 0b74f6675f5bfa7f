"""Copies Pyodide's build of matplotlib into the site, so that the page asks no other origin."""

import hashlib
import json
import re
import urllib.request
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError

from patrec.console.wheels import Wheel
from patrec.errors import PatrecError
from patrec.site.export import Site, with_offline_manifest

#: Where web/build/wheels.js lists the wheels in the page.
LISTING = re.compile(rb'(?<=<script type="application/json" id="wheels">).*?(?=</script>)')
LARGEST_WHEEL = 100_000_000


def with_matplotlib(files: Site, source: str) -> Site:
    """The site with the wheels from `source`, a folder or the address of one."""
    (listed,) = LISTING.findall(files["index.html"])
    listing = json.loads(listed)
    # Whatever is under assets/ is cached permanently, so its name must follow its content.
    folder = f"assets/wheels-{hashlib.sha256(listed).hexdigest()[:12]}/"
    wheels = [Wheel(**entry) for entry in listing["wheels"]]
    copies = {folder + wheel.file: wheel.checked(_read(source, wheel.file)) for wheel in wheels}
    page = files["index.html"].replace(listed, json.dumps({**listing, "copy": folder}).encode())
    return with_offline_manifest({**files, **copies, "index.html": page})


def _read(source: str, name: str) -> bytes:
    try:
        if not source.lower().startswith(("http://", "https://")):
            return (Path(source).expanduser() / name).read_bytes()
        with urllib.request.urlopen(f"{source.rstrip('/')}/{name}", timeout=60) as response:
            return bytes(response.read(LARGEST_WHEEL))
    except (OSError, ValueError, HTTPException) as error:
        if isinstance(error, HTTPError):  # It is also the response, and holds the connection.
            error.close()
        raise PatrecError(f"{name} could not be read from {source} ({error}).") from error
