"""Numbers, vectors and matrices as people type them, and as patrec writes them back."""

import math
import re
from collections.abc import Iterable

from patrec.errors import PatrecError, quoted

LONGEST_TEXT = 100_000

_SIGNS = str.maketrans({"−": "-", "–": "-", "⁄": "/"})
_DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_GROUPED_INTEGER = re.compile(r"[1-9]\d{0,2}([,_\s]\d{3})+")
_WRAPPER = re.compile(r"(?:\w+\s*=\s*)?(?:(?:np\.|numpy\.)?(?:array|matrix)(?=\())?")


def parse_number(text: str) -> float:
    """A decimal (with a point or a comma), a fraction or a percentage.

    >>> parse_number("1/8"), parse_number("−2,5"), parse_number("5%")
    (0.125, -2.5, 0.05)
    """
    plain = text.translate(_SIGNS).strip()
    if plain.endswith("%"):
        plain = plain[:-1] + "/100"
    parts = [part.strip() for part in plain.split("/")]
    if len(plain) > 100 or len(parts) > 2 or not all(map(_DECIMAL.fullmatch, parts)):
        found = f"{quoted(text)} is not a number" if plain else "A number is needed here"
        raise PatrecError(f"{found}. Type one like 0.25, -3 or 1/6.")
    for part in filter(_THOUSANDS.fullmatch, parts):
        raise PatrecError(
            f"{quoted(part)} could mean {part.replace(',', '')} or {part.replace(',', '.')}. "
            "Type the one you mean."
        )
    top, bottom = [float(part.replace(",", ".")) for part in [*parts, "1"][:2]]
    if bottom == 0:
        raise PatrecError(f"{quoted(text)} divides by zero.")
    if not math.isfinite(top / bottom):
        raise PatrecError(f"{quoted(text)} is too large.")
    return top / bottom


def parse_integer(text: str) -> int:
    """A whole number, whose thousands may be set apart: 10,000 or 10 000."""
    if len(text) < 100 and _GROUPED_INTEGER.fullmatch(text.strip()):
        return int(re.sub(r"\D", "", text))
    value = parse_number(text)
    if re.fullmatch(r"[1-9]\d{0,2}\.000", digits := text.strip()):
        raise PatrecError(
            f"{quoted(digits)} could mean {value * 1000:.0f} or {value:.0f}. Type the one you mean."
        )
    if not value.is_integer():
        raise PatrecError(f"{quoted(text)} is not a whole number.")
    return int(value)


def parse_matrix(text: str) -> tuple[tuple[float, ...], ...]:
    """Rows of numbers in MATLAB or NumPy syntax, or pasted from a spreadsheet.

    >>> parse_matrix("S = [1 .5; .5 2];") == parse_matrix("np.array([[1, 1/2], [.5, 2.]])")
    True
    """
    if len(text) > LONGEST_TEXT:
        raise PatrecError(f"That is more than {LONGEST_TEXT:,} characters.")
    body = _WRAPPER.sub("", text.strip(" \r\n"), count=1).rstrip(";")
    transposed = body.endswith(("'", ".T"))
    body = body.removesuffix(".'").removesuffix("'").removesuffix(".T")
    body = re.sub(r"\.\.\.\s*", " ", body)  # MATLAB's "continued on the next line"
    body = "/".join(part.strip() for part in body.split("/"))
    # NumPy wraps a long row over several lines, so between nested brackets only they end a row.
    nested = body.count("[") + body.count("(") > 1
    row_end = r"[\]);]" if nested else r"[;\r\n]"
    cells = (_cells(re.sub(r"[\[\]()]", " ", line)) for line in re.split(row_end, body))
    rows = tuple(tuple(map(parse_number, row)) for row in cells if row)
    if not rows:
        raise PatrecError("Numbers are needed here, like [1 0; 0 1].")
    for number, row in enumerate(rows, start=1):
        if len(row) != len(rows[0]):
            raise PatrecError(f"Row {number} has {len(row)} numbers, but row 1 has {len(rows[0])}.")
    return tuple(zip(*rows, strict=True)) if transposed else rows


def _cells(line: str) -> list[str]:
    """Split a row. Where blanks alone set the cells apart, as in "0,5 1", commas are decimal."""
    words = line.split()
    boxes = line.split("\t")  # From a spreadsheet, or the page's own boxes: one may be empty.
    if len(boxes) > 1 and words and all(len(box.split()) < 2 for box in boxes):
        return [box.strip().removesuffix(",") for box in boxes]
    if len(words) > 1 and "." not in line and all(re.fullmatch(r"[^,]+(,\d+)?", w) for w in words):
        return words
    return line.replace(",", " ").split()


def parse_vector(text: str) -> tuple[float, ...]:
    """One row or one column of numbers."""
    rows = parse_matrix(text)
    if len(rows) > 1 and len(rows[0]) > 1:
        raise PatrecError(f"One row of numbers is needed, not {len(rows)} rows of {len(rows[0])}.")
    return tuple(value for row in rows for value in row)


def write_number(value: float) -> str:
    """The shortest text that `parse_number` reads as this value: a decimal, or a small fraction.

    >>> write_number(0.25), write_number(1 / 6), write_number(3.0)
    ('0.25', '1/6', '3')
    """
    text = repr(float(value) + 0.0).removesuffix(".0")
    if len(text) > 12 and abs(value) < 1000:
        for bottom in range(3, 100):
            if (top := round(value * bottom)) / bottom == value:
                return f"{top}/{bottom}"
    return text


def write_vector(values: Iterable[float], between: str = ", ") -> str:
    return between.join(map(write_number, values))


def write_matrix(rows: Iterable[Iterable[float]], between: str = ", ") -> str:
    return "\n".join(write_vector(row, between) for row in rows)
