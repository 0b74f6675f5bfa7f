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
_NAME = re.compile(r"\w+\s*(?:=|<-)\s*")
_CALL = re.compile(r"\b(?:(?:np\.|numpy\.)?(?:array|matrix)|c)(?=\()")
_NUMPY_SCALAR = re.compile(r"\b(?:np|numpy)\.(?:float|int)\d+\(([^()]*)\)")
_DTYPE = re.compile(r"\b(?:dtype=[\w.]+|shape=\([\d, ]*\))")
_CONTINUATION = re.compile(r"\.\.\.[ \t]*[\r\n]+")
_TRANSPOSE = re.compile(r"(?<=[\])])(?:\.?'|\.T)$")
_BRACKET = re.compile(r"([][()])")
_CLOSING = {"[": "]", "(": ")"}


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


def looks_like_number(text: str) -> bool:
    """Whether the text has the form of one number, such as "0,5", and not of several."""
    parts = text.translate(_SIGNS).strip().removesuffix("%").split("/")
    return len(text) <= 100 and all(_DECIMAL.fullmatch(part.strip()) for part in parts)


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
    """Rows of numbers in MATLAB, NumPy or R syntax, or pasted from a spreadsheet.

    >>> parse_matrix("S = [1 .5; .5 2];") == parse_matrix("np.array([[1, 1/2], [.5, 2.]])")
    True
    """
    if len(text) > LONGEST_TEXT:
        raise PatrecError(f"That is more than {LONGEST_TEXT:,} characters.")
    body, transposed = _TRANSPOSE.subn("", _plain(_whole_in_a_box(text) or text))
    cells = _bracketed_cells(body) if _BRACKET.search(body) else _bare_cells(body)
    rows = tuple(tuple(map(parse_number, row)) for row in cells if row)
    if not rows:
        raise PatrecError("Numbers are needed here, like [1 0; 0 1].")
    for number, row in enumerate(rows, start=1):
        if len(row) != len(rows[0]):
            raise PatrecError(f"Row {number} has {len(row)} numbers, but row 1 has {len(rows[0])}.")
    return tuple(zip(*rows, strict=True)) if transposed else rows


def _whole_in_a_box(text: str) -> str:
    """The page sends its boxes with tabs between them. Brackets in one of them, as in "(3,3)",
    hold the whole vector or matrix. A symmetric matrix has that text in two boxes."""
    boxes = {box.strip() for box in re.split(r"[\t\n]", text)}
    others = [box for box in boxes if box and not looks_like_number(box)]
    found = "\t" in text and len(others) == 1 and _BRACKET.search(others[0])
    return others[0] if found else ""


def _plain(text: str) -> str:
    """Numbers, brackets and separators, without the words that a language puts around them."""
    body = text.strip(" \r\n").rstrip(";")
    body = body[named.end() :] if (named := _NAME.match(body)) else body
    body = _CALL.sub("", _DTYPE.sub("", _NUMPY_SCALAR.sub(r"\1", body)))
    body = _CONTINUATION.sub(" ", body)  # MATLAB's "continued on the next line"
    if "..." in body:
        raise PatrecError("Some numbers are left out at “...”. Print them all, and paste again.")
    return "/".join(part.strip(" ") for part in body.split("/"))


def _bracketed_cells(body: str) -> list[list[str]]:
    """Between brackets a comma separates two numbers, as it does in MATLAB and Python."""
    _check_brackets(body)
    # NumPy wraps a long row over several lines, so between nested brackets only they end a row.
    nested = body.count("[") + body.count("(") > 1
    lines = re.split(r"[\]);]" if nested else r"[;\r\n]", body)
    lines = [_BRACKET.sub(" ", line).strip(", \t\r\n") for line in lines]
    for line in filter(_has_decimal_commas, lines):
        for word in (word for word in line.split() if "," in word):
            raise PatrecError(
                f"{quoted(word)} could be one number or two. "
                f"Type {word.replace(',', '.')} or {word.replace(',', ', ')}."
            )
    return list(map(_separated, lines))


def _check_brackets(body: str) -> None:
    """They must be in pairs, with no number outside them: 2[1 0] is not three numbers."""
    awaited: list[str] = []
    for part in _BRACKET.split(body):
        if part in _CLOSING:
            awaited.append(_CLOSING[part])
        elif part in _CLOSING.values():
            if not awaited or awaited.pop() != part:
                raise PatrecError(f"A {quoted(part)} has no bracket to open it.")
        elif not awaited and (stray := part.strip(",; \t\r\n")):
            raise PatrecError(f"{quoted(stray)} is outside the brackets. Give only the numbers.")
    if awaited:
        raise PatrecError(f"A closing {quoted(awaited[-1])} is missing.")


def _bare_cells(body: str) -> list[list[str]]:
    """Where tabs or blanks alone set the cells apart, as in "0,5 1", commas are decimal."""
    lines = [line for line in re.split(r"[;\r\n]", body) if line.strip()]
    boxes = [
        line.split("\t") for line in lines
    ]  # From a spreadsheet or the page: any may be empty.
    if all(len(row) > 1 and all(len(box.split()) < 2 for box in row) for row in boxes):
        return [[box.strip().removesuffix(",") for box in row] for row in boxes]
    if any(map(_has_decimal_commas, lines)):
        return [line.split() for line in lines]
    return [_separated(line.strip().removesuffix(",")) for line in lines]


def _has_decimal_commas(line: str) -> bool:
    words = line.split()
    plausible = all(re.fullmatch(r"[^,.]+(,\d[^,.]*)?", word) for word in words)
    return len(words) > 1 and "," in line and plausible


def _separated(line: str) -> list[str]:
    """The cells between commas or blanks. One like "05" is the end of 1,05 or of 1 050."""
    cells = [cell for part in line.split(",") for cell in part.split() or [""]] if line else []
    for cell in (cell for cell in cells[1:] if re.match(r"0\d", cell)):
        raise PatrecError(
            f"{quoted(cell)} looks like the end of the number before it. "
            "Use a decimal point, and nothing between thousands."
        )
    return cells


def parse_vector(text: str) -> tuple[float, ...]:
    """One row or one column of numbers."""
    rows = parse_matrix(text)
    if len(rows) > 1 and len(rows[0]) > 1:
        remedy = " Write decimals with a point." * bool(re.search(r"\d,\d", text))
        raise PatrecError(
            f"One row of numbers is needed, not {len(rows)} rows of {len(rows[0])}.{remedy}"
        )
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
