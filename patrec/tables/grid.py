"""Rows of text cells, from whichever kind of file, become a RawTable."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from patrec.arrays import Labels
from patrec.errors import UnsettledError, quoted
from patrec.tables import frame as framing
from patrec.tables.cells import read_column
from patrec.tables.decimals import decimal_marks
from patrec.tables.frame import Frame, Row, extent
from patrec.tables.limits import check_shape
from patrec.tables.orientation import samples_in_columns, transposed
from patrec.tables.remarks import without_remarks
from patrec.tables.table import Column, Layout, RawTable


def from_rows(rows: Sequence[Row], name: str, layout: Layout) -> RawTable:
    """Understand rows, none of them blank."""
    notes = []
    if layout.samples is None and rows and samples_in_columns(rows):
        layout = replace(layout, samples="columns")
        notes.append("Each column was read as a sample, because the classes run along a row.")
    if layout.samples == "columns" and rows:
        rows = transposed(rows)
    frame = framing.find_frame(rows[: framing.HEAD], layout.header)
    body = [row for row in rows if row.line >= frame.start]
    kept = without_remarks(body, frame)
    remarks = {row.line for row in body} - {row.line for row in kept}
    if not kept or len(remarks) >= max(len(kept), 2) or (len(kept) < 3 and len(frame.skipped) > 5):
        raise framing.NoTableError("This is not a table: most of its lines are not rows of data.")
    frame = replace(frame, skipped=(*frame.skipped, *sorted(remarks)))
    check_shape(len(kept))
    if closed := _close_gaps(kept, frame):
        notes.append(f"Doubled delimiters were read as one in {_lines(closed)}.")
    cells = _columns(kept, frame, layout)
    marks = decimal_marks(cells, layout)
    names = framing.column_names(frame.header, len(cells))
    columns = list(map(read_column, names, cells, marks))
    layout = replace(layout, decimal=layout.decimal or ("," if "," in marks else "."))
    return assemble(name, columns, np.array([row.line for row in kept]), frame, layout, notes)


def assemble(
    name: str, columns: list[Column], lines: Labels, frame: Frame, layout: Layout, notes: list[str]
) -> RawTable:
    """The table, without the unnamed empty columns that margins and trailing delimiters leave."""
    columns = [
        column
        for column in columns
        if column.name in frame.header or column.words or not np.isnan(column.numbers).all()
    ]
    check_shape(len(lines), len(columns))
    if frame.skipped:
        notes = [f"Skipped as titles, remarks or totals: {_lines(frame.skipped)}.", *notes]
    doubt = ""
    if layout.samples is None and not frame.header and len(columns) > 2 * len(lines):
        doubt = (
            f"With {len(lines)} rows of {len(columns)} cells and no header, a sample could be a "
            "row or a column. Set the option “samples” to “rows” or “columns”."
        )
    layout = replace(layout, header=bool(frame.header), samples=layout.samples or "rows")
    return RawTable(name, tuple(columns), lines, layout, tuple(notes), doubt=doubt)


def _close_gaps(rows: list[Row], frame: Frame) -> list[int]:
    """Correct the rows that are too long by exactly their number of empty cells."""
    usual = max(framing.commonest(extent(row.cells) for row in rows), extent(frame.header))
    long = [i for i, row in enumerate(rows) if len(row.cells) > usual and extent(row.cells) > usual]
    closed = [[cell for cell in rows[i].cells if cell.strip()] for i in long]
    if any(len(cells) != usual for cells in closed):
        return []
    for i, cells in zip(long, closed, strict=True):
        rows[i] = Row(rows[i].line, cells + [""] * (frame.width - usual))
    return [rows[i].line for i in long]


def _columns(rows: Sequence[Row], frame: Frame, layout: Layout) -> list[Sequence[str]]:
    usual = framing.commonest(extent(row.cells) for row in rows)
    # Between blanks, an absent cell leaves no trace of where it was.
    width = frame.width if layout.delimiter == " " else max(frame.width, extent(frame.header))
    for row in rows:
        if len(row.cells) < usual or (len(row.cells) > width and extent(row.cells) > width):
            raise _misfit(row, frame.width)
    even = (
        row.cells if len(row.cells) == width else [*row.cells, *[""] * width][:width]
        for row in rows
    )
    return list(zip(*even, strict=True))


def _misfit(row: Row, width: int) -> UnsettledError:
    return UnsettledError(
        f"Line {row.line} has {len(row.cells)} cells where the other rows have {width}: "
        f"{quoted(' | '.join(row.cells[:20]), 60)}. Correct that line (write NA for a missing "
        "value, and put quotes around text that holds the delimiter), or set the option "
        "“delimiter”.",
        "delimiter",
    )


def _lines(numbers: Sequence[int]) -> str:
    shown = ", ".join(map(str, numbers[:5]))
    more = f" and {len(numbers) - 5:,} more" if len(numbers) > 5 else ""
    return f"line{'s' * (len(numbers) > 1)} {shown}{more}"
