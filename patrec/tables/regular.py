"""A long and regular table, read at the speed of NumPy's own reader.

If it finds anything unusual, it leaves the table to the cell-by-cell reader.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from patrec.errors import UnsettledError
from patrec.numerics.chunks import blocks
from patrec.tables import frame as framing
from patrec.tables.cells import read_column
from patrec.tables.decimals import decimal_marks, looks_grouped, shown_mark
from patrec.tables.frame import Frame, Row, commonest, extent
from patrec.tables.grid import assemble
from patrec.tables.limits import MOST_COLUMNS, check_shape
from patrec.tables.remarks import is_summary, subtotals
from patrec.tables.table import Column, Layout, RawTable


def from_regular_lines(
    lines: Sequence[str], head: Sequence[Row], name: str, layout: Layout
) -> RawTable | None:
    """The table in these lines, whose first rows are `head`. None if it is not regular."""
    delimiter = layout.delimiter or ","
    wide = len(head[-1].cells) > MOST_COLUMNS and len(lines) < 3 * MOST_COLUMNS
    if layout.samples == "columns" or (wide and not layout.samples):
        return None  # its samples may lie in columns
    frame = framing.find_frame(head[: framing.HEAD], layout.header)
    first = [row.cells for row in head if row.line >= frame.start and len(row.cells) == frame.width]
    tops = {j: [cells[j] for cells in first] for j in frame.numeric}
    mark = _one_mark(list(tops.values()), layout)
    if mark is None or mark == delimiter or extent(frame.header) > frame.width:
        return None
    body = lines[frame.start - 1 :]
    line_numbers = np.flatnonzero(np.fromiter(map(len, body), np.intp, len(body))) + frame.start
    check_shape(len(line_numbers) - 1)
    # Where the rows end in a delimiter, an empty cell is no sign of a missing value.
    gaps = commonest(extent(row.cells) for row in head) == frame.width
    fields: list[NDArray[Any]] = [np.empty(len(line_numbers), kind) for _, kind in _kinds(frame)]
    body = list(filter(None, body))
    for rows in blocks(len(body), frame.width):
        if (records := _read(body[rows], frame, delimiter, mark == ",", gaps)) is None:
            return None
        for j, field in enumerate(fields):
            field[rows] = records[f"f{j}"]
    if any(looks_grouped(fields[j]) and not shown_mark(top) for j, top in tops.items()):
        return None
    if (columns := _columns(fields, frame, mark)) is None:
        return None
    return assemble(name, columns, line_numbers, frame, replace(layout, decimal=mark), [])


def _one_mark(columns: Sequence[Sequence[str]], layout: Layout) -> str | None:
    """The decimal mark of all these columns, if their first cells leave no doubt of it."""
    if layout.delimiter == ";" and not (layout.decimal or any(map(shown_mark, columns))):
        return None
    try:
        marks = set(decimal_marks(columns, layout))
    except UnsettledError:
        return None
    return marks.pop() if len(marks) == 1 else None


def _columns(fields: Sequence[NDArray[Any]], frame: Frame, mark: str) -> list[Column] | None:
    """The fields of numbers as they are, and those of text understood cell by cell."""
    columns = []
    for j, title in enumerate(framing.column_names(frame.header, frame.width)):
        if j in frame.numeric:
            columns.append(Column(title, fields[j]))
            continue
        cells = fields[j].tolist()
        if _needs_care(cells, first=j == 0):
            return None
        if mark == "," and "." in "".join(cells):  # `_read` made every comma a point
            cells = [cell.replace(".", ",") for cell in cells]
        columns.append(read_column(title, cells, mark))
    return columns


def _kinds(frame: Frame) -> list[tuple[str, type]]:
    return [(f"f{j}", float if j in frame.numeric else object) for j in range(frame.width)]


def _read(
    lines: list[str], frame: Frame, delimiter: str, commas: bool, gaps: bool
) -> NDArray[Any] | None:
    """A record for each line, which may have decimal `commas`, and `gaps` for missing values."""
    if commas:
        if "." in "".join(lines):
            return None
        lines = [line.replace(",", ".") for line in lines]
    data = _load(lines, frame, delimiter)
    if data is None and gaps:
        data = _load(_with_nan(lines, delimiter), frame, delimiter)
    return data if data is not None and len(data) == len(lines) else None


def _load(lines: list[str], frame: Frame, delimiter: str) -> NDArray[Any] | None:
    if not any(map(str.strip, lines)):
        return None
    try:
        apart = delimiter.strip(" ") or None
        return np.loadtxt(lines, _kinds(frame), None, apart, quotechar='"', ndmin=1)
    except ValueError:
        return None


def _with_nan(lines: list[str], delimiter: str) -> list[str]:
    """The lines with their missing values spelt as NumPy wants. Blank rows stay as they are."""
    in_cell = f"[^{re.escape(delimiter)}]"
    missing = r"NA|\?" if delimiter == " " else r"NA|\?|"
    quoted_or_missing = re.compile(rf'("[^"]*")|(?<!{in_cell})({missing})(?!{in_cell})')
    mended = list(lines)
    for i in _suspects(lines, delimiter):
        if lines[i].strip(delimiter + " "):
            mended[i] = quoted_or_missing.sub(lambda found: found[1] or "nan", lines[i])
    return mended


def _suspects(lines: list[str], delimiter: str) -> set[int]:
    """The lines with a cell that is empty, or starts with N or ?. A pattern would be slower."""
    joined = "\n".join(["", *lines, ""]).encode("ascii", "replace")
    text = np.frombuffer(joined, np.uint8)
    line_ends = text == ord("\n")
    cell_ends = line_ends | (text == delimiter.encode("ascii", "replace")[0])
    hints = cell_ends[:-1] & cell_ends[1:]
    for letter in filter(joined.__contains__, b"N?"):
        hints |= cell_ends[:-1] & (text[1:] == letter)
    found = np.flatnonzero(line_ends).searchsorted(np.flatnonzero(hints), "right") - 1
    return set(found.tolist())


def _needs_care(cells: Sequence[str], first: bool) -> bool:
    """Whether a text column shows a total, a comment, or quotes that NumPy left in place."""
    marks = (' "', "#", "%") if first else ' "'
    totals = is_summary(cells[-1:], [cells[:-1]]) or bool(subtotals(cells))
    return totals or any(cell.startswith(marks) for cell in set(cells))
