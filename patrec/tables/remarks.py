"""Rows among the data that are not samples: comments, repeated headers, and totals."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from patrec.tables.cells import clean, is_missing, is_number
from patrec.tables.frame import Frame, Row, extent

_SUMMARY = re.compile(
    r"((grand )?total[es]?|sum|summ?[ae]|somm?[ae]|gesamt|итого|count|median|min|max"
    r"|mean|average|avg|mittelwert|durchschnitt|moyenne|m[eé]dia|promedio|среднее|sd|std|stdev)\W*",
    re.IGNORECASE,
)
_ALSO_NAMES = {"Max", "Min"}


def without_remarks(rows: Sequence[Row], frame: Frame) -> list[Row]:
    """The rows that are samples."""
    kept = [row for row in rows if not _is_remark(row, frame)]
    while len(kept) > 1 and is_summary(kept[-1].cells, (row.cells for row in kept[:-1])):
        kept.pop()
    for j in (j for j in range(frame.width) if j not in frame.numeric):
        if sums := subtotals([row.cells[j] for row in kept if j < len(row.cells)]):
            kept = [row for row in kept if sums.isdisjoint(row.cells[j : j + 1])]
    return kept


def is_summary(last: Sequence[str], others: Iterable[Sequence[str]]) -> bool:
    """Whether the last row is a row of totals. If other rows say "average" too, it is a class."""
    words = {cell for cell in last if not is_number(cell) and not is_missing(cell)}
    found = {word for word in words if _SUMMARY.fullmatch(word.strip())}
    if found <= _ALSO_NAMES and found != words:
        return False  # someone's name, beside a class
    return bool(found) and all(map(found.isdisjoint, others))


def subtotals(cells: Sequence[str]) -> set[str]:
    """The cells of a column that say "oak Total" once beside "oak", as a spreadsheet's do."""
    distinct = set(cells)
    parts = (cell.rpartition(" ") for cell in distinct)
    sums = ((a, b) for a, _, b in parts if a and a in distinct and _SUMMARY.fullmatch(b))
    found = {f"{a} {b}" for a, b in sums if b not in _ALSO_NAMES}
    counts = Counter(cells if found else ())
    return {cell for cell in found if counts[cell] == 1}


def _is_remark(row: Row, frame: Frame) -> bool:
    """A comment, a line of prose, or the header once more where two files were joined."""
    cells = row.cells
    if cells[0][:1] in ("#", "%") and not is_missing(cells[0]):
        return len(cells) != frame.width or 0 in frame.numeric or extent(cells) == 1
    if len(cells) > frame.numeric[-1] and cells[frame.numeric[-1]][-1:].isdigit():
        return bool(frame.header) and cells[0] == frame.header[0] and tuple(cells) == frame.header
    if any(map(is_number, cells)):
        return False
    alone = extent(cells) == 1 and not is_missing(cells[0]) and frame.width > 2
    return alone or len(cells) != frame.width or tuple(map(clean, cells)) == frame.header
