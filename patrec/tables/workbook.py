"""Excel and OpenDocument workbooks."""

import io
from dataclasses import replace

from patrec.errors import PatrecError, quoted
from patrec.tables.frame import NoTableError, Row
from patrec.tables.grid import from_rows
from patrec.tables.limits import MOST_ROWS, check_shape
from patrec.tables.table import Layout, RawTable, listed, number_text


def is_workbook(data: bytes) -> bool:
    """By its first bytes: xlsx and ods are zip archives, and xls is a compound file."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def from_workbook(data: bytes, name: str, layout: Layout) -> RawTable:
    """The table on the chosen sheet, or else on the first visible sheet that holds one."""
    import python_calamine as calamine

    from patrec.tables.expansion import check_expansion

    check_expansion(data)
    failures = []
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = tuple(book.sheet_names)
        if layout.sheet is not None and layout.sheet not in sheets:
            raise PatrecError(f"There is no sheet {quoted(layout.sheet)}, only {listed(sheets)}.")
        shown = calamine.SheetVisibleEnum.Visible
        visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == shown]
        for title in [layout.sheet] if layout.sheet else visible:
            sheet = book.get_sheet_by_name(title, load_merged_cells=False)
            check_shape(sheet.height - MOST_ROWS // 100)
            first = (sheet.start or (0, 0))[0] + 1
            cells = ([_text(value) for value in row] for row in sheet.to_python())
            rows = [Row(i, row) for i, row in enumerate(cells, first) if any(map(str.strip, row))]
            try:
                table = from_rows(rows, name, replace(layout, sheet=title, delimiter=None))
            except NoTableError as failure:
                failures.append(failure)
                continue
            if len(table) < 2 and title != visible[-1] and not layout.sheet:
                continue  # a cover sheet, with a year or a version number
            others = [other for other in visible if other != title and not layout.sheet]
            note = f"Sheet {quoted(title)} was read. The option “sheet” chooses {listed(others)}."
            return replace(table, sheets=sheets, notes=(note,) * bool(others) + table.notes)
    except calamine.CalamineError as failure:
        raise PatrecError(
            f"The workbook cannot be opened ({failure}). It may be damaged or have a password."
        ) from None
    raise failures[0] if failures else PatrecError("The workbook has no visible sheet.")


def _text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    text = number_text(value)
    # A cell that the workbook knows to be 1.234 must never be read as 1234.
    return text + "0" if text[-4:-3] == "." and "e" not in text else text
