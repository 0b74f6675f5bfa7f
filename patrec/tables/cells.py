"""What a cell's text means: a number as some locale writes it, a missing value, or a word."""

import math
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from patrec.tables.table import Column

Meanings = dict[str, tuple[float, str]]
"""For each distinct cell, its number and its word."""

# The last alternative is a spreadsheet's error in any language: #DIV/0!, #NAME?, #WERT!.
_MISSING = re.compile(r"|\?|n/?a|n\.a\.|[+-]?nan|<na>|null|#n/?[avd]|#[\w/¡¿]+[!?]", re.IGNORECASE)
_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff]")
_WITH_UNIT = re.compile(r"(.{0,40}\d) ?((?:[^\W\d_]|°)[^\d\s]{0,7})")
_CURRENCY = re.compile(r"^([+-]?)[$€£¥] ?| ?[$€£¥]$")
_ACCOUNTING = re.compile(r"([$€£¥]?) *\(([^()]+)\) *([$€£¥%]?)")  # (0.047) is -0.047
_TRAILING_MINUS = re.compile(r"\d[\d., ]*\d-")  # 12.5- is -12.5, but 2- may be a grade
_ITEM = re.compile(r"\s*\(\d\d?\)\s*")


def _number_pattern(mark: str, group: str) -> re.Pattern[str]:
    # Digits before an exponent are never grouped, so the point in 2.736e3 is a decimal mark.
    grouped = rf"[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+(?:[{mark}]\d+)?"
    digits = rf"\d+(?:[{mark}]\d+)?|[{mark}]\d+" + (r"|\d+\." if mark == "." else "")
    return re.compile(
        rf"[+-]?(?:(?:{digits})(?:e[+-]?\d+)?|{grouped}|inf(?:inity)?)", re.IGNORECASE | re.ASCII
    )


_PLAIN = {mark: re.compile(rf"-?[0-9]+([{mark}][0-9]+)?") for mark in ".,"}
_NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}


def clean(cell: str) -> str:
    """The text that a reader sees: no invisible characters, and one spelling of each accent."""
    return " ".join(unicodedata.normalize("NFC", _CONTROL.sub("", cell)).split())


def unescaped(text: str) -> str:
    """An apostrophe before a formula's sign only tells a spreadsheet that the cell is text."""
    return re.sub(r"^'(?=[=+@-])", "", text)


def is_missing(cell: str) -> bool:
    return _MISSING.fullmatch(cell.strip()) is not None


def number(cell: str, mark: str) -> float | None:
    """The value of a cell, given the decimal mark. None if it is not a number.

    >>> number("1.234,5", ","), number("1,234.5", "."), number("−5 %", "."), number("1,5", ".")
    (1234.5, 1234.5, -0.05, None)
    >>> number("(0.047)", "."), number("$ (1,200)", "."), number("(-1)", ".")
    (-0.047, -1200.0, None)
    """
    if _PLAIN[mark].fullmatch(cell):
        return float(cell.replace(",", "."))
    if len(cell) > 400:
        return None
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-").strip("\0 \t")
    if owed := _ACCOUNTING.fullmatch(text):
        text = f"-{owed[1]}{owed[2]}{owed[3]}"
    elif _TRAILING_MINUS.fullmatch(text):
        text = f"-{text[:-1]}"
    digits = _CURRENCY.sub(r"\1", text.removesuffix("%").rstrip())
    if not _NUMBER[mark].fullmatch(digits):
        return None
    plain = re.sub(r"[, '’]" if mark == "." else r"[. '’]", "", digits).replace(",", ".")
    return float(plain) / (100 if text.endswith("%") else 1)


def any_number(cell: str) -> float | None:
    """The value of a cell under whichever decimal mark fits, the point first."""
    return value if (value := number(cell, ".")) is not None else number(cell, ",")


def is_number(cell: str) -> bool:
    return any_number(cell) is not None


def has_unit(cell: str) -> bool:
    """Whether a cell is a number and a unit, such as 39.1 mm."""
    parts = _WITH_UNIT.fullmatch(cell.strip())
    return parts is not None and is_number(parts[1])


def read_column(name: str, cells: Sequence[str], mark: str = ".") -> Column:
    """Understand every cell of a column."""
    joined = "\n".join(cells)
    # Python's own float is many times faster, but it misreads 1_2, and 1.234 among decimal commas.
    if "_" not in joined and (mark == "." or "." not in joined):
        plain = joined.replace(",", ".").split("\n") if mark == "," and "," in joined else cells
        with suppress(ValueError):
            values = [math.nan if cell in ("", "NA", "?") else float(cell) for cell in plain]
            if len(values) == len(cells):
                return Column(name, np.array(values))
    meaning = {cell: _meaning(cell, mark) for cell in set(cells)}
    meaning = _on_one_scale(_without_unit(meaning, mark))
    if are_items([cell for cell, (value, _) in meaning.items() if not math.isnan(value)]):
        meaning |= {cell: (math.nan, clean(cell)) for cell in meaning if _ITEM.fullmatch(cell)}
    value_of = {cell: value for cell, (value, _) in meaning.items()}
    word_of = {cell: word for cell, (_, word) in meaning.items()}
    numbers = np.full(len(cells), math.nan)
    if not all(map(math.isnan, value_of.values())):
        numbers = np.fromiter(map(value_of.get, cells), float, len(cells))
    words = [word_of[cell] for cell in cells] if any(word_of.values()) else ()
    return Column(name, numbers, words)


def are_items(cells: Sequence[str]) -> bool:
    """Whether these are (1), (2), (3) and so on: names from a list, not negative amounts."""
    if not all(map(_ITEM.fullmatch, cells)):
        return False
    values = {int(cell.strip()[1:-1]) for cell in cells}
    return len(values) > 1 and values == set(range(1, len(values) + 1))


def _without_unit(meaning: Meanings, mark: str) -> Meanings:
    """Read "39.1 mm" as 39.1, if every word in the column is a number with that same unit."""
    values, units = {}, set()
    for cell, (_, word) in meaning.items():
        if word:
            parts = _WITH_UNIT.fullmatch(word)
            if not parts or (value := number(parts[1], mark)) is None:
                return meaning
            values[cell] = value, ""
            units.add(parts[2])
    # A few such words among plain numbers may be in another unit than the rest.
    plain = any(not math.isnan(value) for value, _ in meaning.values())
    # A few words such as 2WD and 4WD are names.
    measured = len(values) > 10 or any(value % 1 for value, _ in values.values())
    return meaning | values if len(units) == 1 and measured and not plain else meaning


def _on_one_scale(meaning: Meanings) -> Meanings:
    """43% beside 0.5 is a share, but beside 50 it would be a hundred times too small."""
    shares = {cell for cell, (_, word) in meaning.items() if "%" in cell and not word}
    plain = {cell for cell, (value, _) in meaning.items() if abs(value) > 1} - shares
    return meaning | {cell: (math.nan, clean(cell)) for cell in shares if plain}


def _meaning(cell: str, mark: str) -> tuple[float, str]:
    if (value := number(cell, mark)) is not None:
        return value, ""
    word = clean(cell)
    return math.nan, "" if is_missing(word) else unescaped(word)
