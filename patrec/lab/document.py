"""A scenario as text. Everything that comes from a file, a link or a lesson is checked here."""

import base64
import json
import re
import zlib
from itertools import accumulate
from typing import Any
from urllib.parse import unquote

from patrec.errors import PatrecError, quoted
from patrec.lab.data.library import Library
from patrec.lab.scenario import codec, flat, limits
from patrec.lab.scenario.examples import BEST
from patrec.lab.scenario.methods import check_settings
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.sidebar.confusion import CONFUSION
from patrec.lab.views import VIEWS, show

VERSION = 2
LINK_MARK = "#scenario="
SETTINGS = (CONFUSION, *(setting for view in VIEWS.values() for setting in view.settings))

_COMPACT = (",", ":")
_ALL_BUT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^][{}"]++', re.DOTALL)
_ASK_AGAIN = "Copy the whole link, or ask for a scenario file."


def dumps(scenario: Scenario) -> str:
    """A scenario that could not be read back is refused here, before anything depends on it."""
    text = json.dumps(codec.encode(scenario), default=codec.encode, separators=_COMPACT)
    _check_length(len(text))
    return f'{{"version":{VERSION},{text[1:]}'


def loads(text: str | bytes) -> Scenario:
    """The scenario in a JSON text of any format version."""
    return from_json(_parsed(text))


def write(scenario: Scenario, library: Library) -> str:
    """A scenario file: a line for each field, and last the contents of the user's files."""
    document = json.loads(dumps(scenario))
    if files := library.contents(scenario):
        document["contents"] = {f.digest: base64.b64encode(b).decode() for f, b in files.items()}
    lines = (f'  "{name}": {json.dumps(value)}' for name, value in document.items())
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    _check_length(len(text), limits.LONGEST_FILE, "A scenario file")
    return text


def read(text: str | bytes, library: Library) -> Scenario:
    """The scenario in a scenario file. The files that it holds are put into the library."""
    document = _parsed(text)
    scenario, contents = from_json(document), document.get("contents", {})
    if not isinstance(contents, dict):
        raise PatrecError("contents must be an object.")
    for file in scenario.files:
        where = f"contents: the file {quoted(file.name)}"
        if file.digest not in contents:
            raise PatrecError(f"{where} is missing.")
        try:
            data = base64.b64decode(contents[file.digest], validate=True)
        except (TypeError, ValueError):
            raise PatrecError(f"{where} is not in base 64.") from None
        if library.add(data) != file.digest:
            raise PatrecError(f"{where} is damaged: it does not match its digest.")
    return scenario


def expand(link: str) -> bytes:
    """The scenario file in a link, whose fragment holds it as a zlib stream in URL-safe base 64.

    A fragment that starts with 2 has only letters and digits: z0, z1 and z2 stand for z, - and _.
    """
    _check_length(len(link), limits.LONGEST_LINK, "A link")
    # Mail programs break long lines, and take the end of a sentence for a part of the link.
    letters = re.sub(r"[^A-Za-z0-9_-]", "", unquote(link.partition(LINK_MARK)[2]))
    if letters.startswith("2"):
        letters = letters[1:].removesuffix("z")  # A last z is half of a pair.
        letters = letters.replace("z1", "-").replace("z2", "_").replace("z0", "z")
    whole = letters[:-1] if len(letters) % 4 == 1 else letters
    return _inflated(base64.urlsafe_b64decode(whole + "=="))


def from_json(document: Any) -> Scenario:
    if not isinstance(document, dict) or "version" not in document:
        raise PatrecError("This is not a scenario: it has no “version” field.")
    version = codec.decode(int, document["version"], "version")
    if version > VERSION:
        raise PatrecError(
            f"This scenario has format version {quoted(version)}, and this patrec reads up to "
            f"version {VERSION}. Open it in a newer patrec."
        )
    if version < 1:
        raise PatrecError("version must be at least 1.")
    fields = {k: v for k, v in document.items() if k not in ("version", "contents")}
    _check_length(len(json.dumps(fields, separators=_COMPACT)))
    fields.setdefault("rules", [BEST])
    scenario = flat.scenario_of(fields) if version == 1 else codec.decode(Scenario, fields)
    check_settings(scenario.settings, tuple(setting.option for setting in SETTINGS), "settings")
    return show(scenario, scenario.view)


def from_fields(fields: dict[str, Any]) -> Scenario:
    """From the flat form, in which lessons and programs give a scenario."""
    return from_json({"version": 1, **fields})


def _inflated(packed: bytes) -> bytes:
    """A zlib stream is a header of 2 bytes, the data, and a checksum of 4 bytes. Half of the
    checksum is enough here, because Markdown drops any _ from the end of a link."""
    damaged = PatrecError(f"This link is damaged. {_ASK_AGAIN}")
    stream = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        text = stream.decompress(packed[2:], limits.LONGEST_LINK + 1)
    except zlib.error:
        raise damaged from None
    _check_length(len(text), limits.LONGEST_LINK, "What a link expands to")
    checksum = stream.unused_data[:4]
    if len(checksum) < 2:
        raise PatrecError(f"This link is cut short: its end is missing. {_ASK_AGAIN}")
    if not zlib.adler32(text).to_bytes(4).startswith(checksum):
        raise damaged
    return text


def _parsed(text: str | bytes) -> Any:
    """Size and depth are measured first: parsing is what would use up the memory or the stack."""
    _check_length(len(text), limits.LONGEST_FILE, "A scenario file")
    try:
        text = text if isinstance(text, str) else text.decode(json.detect_encoding(text))
        _check_length(sum(map(text.count, '",[]{}\\')))
        steps = (1 if bracket in "[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub("", text))
        if any(depth > limits.DEEPEST_NESTING for depth in accumulate(steps)):
            raise PatrecError("This is not a scenario: it is nested too deeply.")
        return json.loads(text)
    except PatrecError:
        raise
    except ValueError as error:
        raise PatrecError(f"This is not a scenario, since it is not JSON ({error}).") from None


def _check_length(
    length: int, most: int = limits.LONGEST_DOCUMENT, what: str = "A scenario, without its data,"
) -> None:
    if length > most:
        raise PatrecError(f"{what} can be up to {most / 1e6:.0f} MB long, and this is longer.")
