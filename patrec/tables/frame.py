"""Where the table stands among a file's rows: title lines, then a header, then the data."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from patrec.errors import PatrecError
from patrec.tables.cells import any_number, are_items, clean, is_missing, is_number, unescaped
from patrec.tables.label_column import LABEL_NAMES
from patrec.tables.limits import MOST_COLUMNS, check_shape
from patrec.tables.table import name_key

HEAD = 300
"""How many rows are looked at to find the table."""

_UNIT = re.compile(r"[(\[].*[)\]]|[mckµn]?[mgslV]|%|°.?|-|units?")


class NoTableError(PatrecError):
    """The rows hold nothing like a table of numbers."""


class Row(NamedTuple):
    line: int
    cells: Sequence[str]


@dataclass(frozen=True)
class Frame:
    start: int
    """The line of the first row of data."""
    width: int
    """How many cells a row of data has."""
    header: tuple[str, ...]
    numeric: tuple[int, ...]
    """The columns that hold numbers in the first rows."""
    skipped: tuple[int, ...] = ()


def extent(cells: Sequence[str]) -> int:
    """The number of cells up to the last that holds something."""
    return next((j for j in range(len(cells), 0, -1) if cells[j - 1].strip()), 0)


def commonest(values: Iterable[int]) -> int:
    counts = Counter(values)
    return max(counts, key=lambda value: (counts[value], value))


def find_frame(head: Sequence[Row], header: bool | None) -> Frame:
    """Find the first row of data, and the row above it that names the columns."""
    with_numbers = [row for row in head if any(map(is_number, row.cells[: MOST_COLUMNS + 1]))]
    if not with_numbers:
        raise NoTableError(
            "No rows of numbers were found. A table has one sample in each row, with its "
            "measurements set apart by commas, semicolons, tabs or spaces, and any units in the "
            "header."
        )
    # Titles hold numbers too, so the later rows are the best guide to the data.
    later = with_numbers[len(with_numbers) // 3 :]
    width = commonest(len(row.cells) for row in later)
    typical = [row.cells for row in later if len(row.cells) == width][-30:]
    check_shape(columns=commonest(map(extent, typical)))
    numeric = tuple(
        j for j in range(max(map(extent, typical))) if _holds_numbers([row[j] for row in typical])
    )
    first = next((i for i, row in enumerate(head) if _is_data(row.cells, numeric)), None)
    if first is None:
        raise NoTableError("No column of numbers was found. Check the option “delimiter”.")
    while first and _is_spoilt_data(head[first - 1].cells, head[: first - 1], typical):
        first -= 1
    names = _header(head[:first], typical) if header is not False else None
    if names is None and header is not False and first + 1 < len(head):
        if header or _numbers_are_names(head[first].cells, [r.cells for r in head[first + 1 :]]):
            names, first = head[first], first + 1
    elif names is None and header:
        raise PatrecError("There are no rows below the header.")
    skipped = tuple(row.line for row in head[:first] if names is None or row.line != names.line)
    cells = tuple(map(clean, names.cells)) if names else ()
    if cells and len(cells) == max(map(extent, typical)) - 1:
        cells = ("", *cells)
    return Frame(head[first].line, width, cells, numeric, skipped)


def _holds_numbers(cells: Sequence[str]) -> bool:
    return 2 * sum(map(is_number, cells)) > sum(not is_missing(cell) for cell in cells)


def _is_data(cells: Sequence[str], numeric: Sequence[int]) -> bool:
    if cells[0].startswith(("# ", "% ")) or cells[0] in ("#", "%"):
        return False
    values = [cells[j].strip() if j < len(cells) else "" for j in numeric]
    numbers = sum(map(is_number, values))
    words = sum(not is_missing(value) for value in values) - numbers
    # One stray word leaves it a row of data, to be reported, as long as the rest are numbers.
    return 2 * (sum(map(bool, values)) - words) >= len(values) > 0 and (
        numbers > words or not words
    )


def _is_spoilt_data(
    cells: Sequence[str], above: Sequence[Row], typical: Sequence[Sequence[str]]
) -> bool:
    """Whether a row with words for numbers is a sample, as it shares its class with later rows."""
    if len(cells) != len(typical[0]) or cells[0].startswith(("#", "%")):
        return False
    shared = any(
        cell.strip() and [row[j] for row in typical].count(cell) > 1 for j, cell in enumerate(cells)
    )
    return shared and (any(map(is_number, cells)) or _header(above, typical) is not None)


def have_names(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the first cells could be the rows' names or numbers, which R gives no heading."""
    firsts = {row[0] for row in rows}
    return len(firsts) == len(rows) and all(c.isdigit() or not is_number(c) for c in firsts)


def _header(above: Sequence[Row], typical: Sequence[Sequence[str]]) -> Row | None:
    """Of the rows just above the data, the one with a name for most columns."""
    width = len(typical[0])
    filled = commonest(sum(map(bool, map(str.strip, row))) for row in typical)
    row_names = have_names(typical)
    best, most = None, 0.0
    for row in reversed(above[-3:]):
        cells = [cell.strip() for cell in row.cells]
        if cells[0].startswith(("#", "%")):  # NumPy's savetxt writes its header as a comment
            cells = cells[1:] if len(cells) > width else [cells[0].lstrip("# ") or "#", *cells[1:]]
        # R leaves row names without a heading, and a trailing delimiter may be on either part only.
        least = min(width - row_names, max(map(extent, typical)))
        fits = len(cells) >= least and extent(cells) <= width
        names = {cell for cell in cells if re.search(r"\w", cell)}
        count = min(len(names), filled) - 0.5 * sum(bool(_UNIT.fullmatch(n)) for n in names)
        named = 2 * sum(map(bool, cells)) > filled or (filled == 2 and row_names and not cells[0])
        if fits and named and count > most and (filled < 3 or len(names) > 1):
            best, most = Row(row.line, cells), count
    return best


def _numbers_are_names(cells: Sequence[str], others: Sequence[Sequence[str]]) -> bool:
    """Whether a row with numbers is still a header: 0, 1, 2 or 400, 410, 420, type."""
    below = list(zip(*(row for row in others if len(row) == len(cells)), strict=True))
    pairs = list(zip(cells, below, strict=False))
    lone = [(c, column) for c, column in pairs if c not in column and not _value_or_missing(c)]
    if any(name_key(cell) in LABEL_NAMES for cell, _ in lone):
        return True
    numbered = [(cell, column) for cell, column in pairs if is_number(cell)]
    if are_items([cell for cell, _ in numbered]):
        return not any("(" in cell for _, column in numbered for cell in column)
    values = [any_number(cell) or 0.0 for cell, _ in numbered]
    steps = {later - earlier for earlier, later in pairwise(values)}
    if not steps or min(steps) <= 0 <= max(steps):
        return False
    if steps == {1} and values[0] == 0 and (len(values) > 3 or not cells[0].strip()):
        return True  # as pandas numbers its columns
    # Numbers in order could well be data, unless something else sets the row apart.
    if len(others) >= 10 and any(len(set(column)) <= len(column) / 4 for _, column in lone):
        return len(steps) == 1 or len(values) > 4
    decimals = sum(bool(re.search(r"[.,]\d*[1-9]", c)) for _, column in numbered for c in column)
    plain = all(cell.strip().isdigit() for cell, _ in numbered)
    regular = len(steps) == 1 and (len(values) > 2 or values == [0, 1])
    return plain and regular and len(others) >= 10 and 2 * decimals > len(values) * len(others)


def _value_or_missing(cell: str) -> bool:
    return is_number(cell) or is_missing(cell)


def column_names(header: Sequence[str], width: int) -> list[str]:
    """A distinct name for each column."""
    given = [*header]
    if given and not given[0]:
        given[0] = "row names"
    names: list[str] = []
    for j, name in enumerate([*given, *[""] * width][:width], start=1):
        name = unescaped(name) or f"column {j}"
        while name in names:
            name = f"{name} ({j})"
        names.append(name)
    return names
