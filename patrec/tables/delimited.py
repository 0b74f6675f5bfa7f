"""Text with one sample in each line, its cells set apart by a delimiter."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from patrec.errors import PatrecError, UnsettledError
from patrec.tables import frame as framing
from patrec.tables.cells import has_unit, is_number
from patrec.tables.frame import Row
from patrec.tables.grid import from_rows
from patrec.tables.limits import MOST_COLUMNS, MOST_ROWS, check_shape
from patrec.tables.regular import from_regular_lines
from patrec.tables.table import Layout, RawTable

_WORD = re.compile(r'"((?:[^"]|"")*)"(?![^ \t])|([^ \t]+)')


def from_text(text: str, name: str, layout: Layout) -> RawTable:
    lines = split_lines(text)
    # Excel reads, and some programs write, a first line that names the delimiter.
    if stated := re.fullmatch(r'"?sep=(.)"?', lines[0]):
        layout, lines[0] = replace(layout, delimiter=layout.delimiter or stated[1]), ""
    told = layout.delimiter is not None
    delimiter = layout.delimiter or find_delimiter(lines)
    layout = replace(layout, delimiter=delimiter)
    # No line of a table has this many cells, whichever way its samples lie.
    cells = len(max(lines, key=len).split(delimiter.strip(" ") or None, 2 * MOST_ROWS))
    if cells > 2 * MOST_ROWS:
        raise PatrecError(f"A line has over {2 * MOST_ROWS:,} cells: the limit is {MOST_COLUMNS}.")
    if layout.samples == "columns" and (filled := len(lines) - lines.count("")) > 3 * MOST_COLUMNS:
        raise UnsettledError(
            f"With samples in columns, {filled:,} lines would be as many features, and the limit "
            f"is {MOST_COLUMNS}. If each line is a sample, set the option “samples” to “rows”.",
            "samples",
        )
    head = list(islice(split_rows(lines, delimiter), framing.HEAD + 1))
    if not told and delimiter == ",":
        _check_lone_column(head)
    if layout.header is None and delimiter == ",":
        _check_split_numbers(head, lines)
    if len(head) <= framing.HEAD:
        return from_rows(head, name, layout)
    return from_regular_lines(lines, head, name, layout) or from_rows(
        list(split_rows(lines, delimiter)), name, layout
    )


def _check_lone_column(head: Sequence[Row]) -> None:
    """One name above 1,5 and 2,25: two columns under a title, or one with decimal commas."""
    texts = [",".join(row.cells) for row in head]
    pairs = len(texts) > 1 and all(re.fullmatch(r"-?\d+(,\d+)?", text) for text in texts[1:])
    if pairs and len(head[0].cells) == 1 and any("," in text for text in texts):
        raise UnsettledError(
            "The commas could part two columns or mark decimals. Set the option “delimiter” to "
            "“comma” for the first, or to “semicolon” for the second.",
            "delimiter",
        )


def _check_split_numbers(head: Sequence[Row], lines: Sequence[str]) -> None:
    """x,y above 1,5,2,25 or 7.5,1,200: commas inside numbers, which look like delimiters."""
    start = next((i for i, row in enumerate(head) if any(map(is_number, row.cells))), 0)
    if not start:
        return
    header = max(head[:start], key=lambda row: (len(row.cells), row.line))
    line, names, rows = header.line, len(header.cells), [row.cells for row in head[start:]]
    if names < 2 or (", " in lines[line - 1] and ", " not in lines[head[start].line - 1]):
        return  # a title
    most = names + framing.have_names(rows)
    split = (
        any(a[-1:].isdigit() and "." not in a and b[:1].isdigit() for a, b in pairwise(row))
        for row in rows
        if framing.extent(row) > most
    )
    if 2 * sum(split) > len(rows):
        raise UnsettledError(
            f"Line {line} has {names} names, but the rows have more cells. If the numbers hold "
            "commas, save the table with semicolons between its cells. If that line is a title, "
            "set the option “header” to “no”.",
            "header",
        )


def split_lines(text: str) -> list[str]:
    """The lines, without the rows of bare delimiters that spreadsheets leave below a table."""
    most = 2 * (MOST_ROWS + framing.HEAD)
    lines = text.split("\n", most)
    if "\r" in text:
        lines = [line.rstrip("\r") for line in lines]
        if any("\r" in line for line in lines):  # on its own it ends a line too
            lines = "\n".join(lines).replace("\r\n", "\n").replace("\r", "\n").split("\n", most)
    while len(lines) > 1 and not lines[-1].strip(",;\t \n\x1a"):
        lines.pop()
    unsplit = lines[-1].count("\n")
    check_shape(MOST_ROWS + unsplit if unsplit else len(lines) - lines.count("") - framing.HEAD)
    return lines


def split_rows(lines: Sequence[str], delimiter: str, quote: str = '"') -> Iterator[Row]:
    """The rows that are not blank. A quoted cell may hold delimiters and run over several lines."""
    if delimiter == " ":
        for number, line in enumerate(lines, start=1):
            if cells := _words(line):
                yield Row(number, cells)
        return
    reader = csv.reader(
        (line + "\n" for line in lines), delimiter=delimiter, quotechar=quote, skipinitialspace=True
    )
    number = 1
    try:
        for cells in reader:
            if reader.line_num > number:
                _check_quotes(cells, number, delimiter)
            if any(map(str.strip, cells)):
                yield Row(number, cells)
            number = reader.line_num + 1
    except csv.Error:
        raise PatrecError(
            f"Line {number} has a quote that is never closed, or a cell too long for a table."
        ) from None


def _check_quotes(cells: Sequence[str], line: int, delimiter: str) -> None:
    """A stray quote would join the rows below it into one cell."""
    for cell in cells:
        if "\n" in cell and sum(map(is_number, re.split(f"[\n{re.escape(delimiter)}]", cell))) > 1:
            raise PatrecError(f"Line {line} has a quote that is not closed. Close or remove it.")


def _words(line: str) -> list[str]:
    if line.isascii() and '"' not in line:
        return line.split()
    # Text from a web page is aligned with no-break spaces. Just one, beside ordinary blanks
    # elsewhere in the line or before three digits, is inside a name or a number.
    line = re.sub(r"[ \t\xa0]{2,}", " ", line).strip()
    if " " not in line and "\t" not in line:
        line = re.sub(r"(?<!\d)\xa0|\xa0(?!\d{3}(?!\d))", " ", line)
    return [bare or inner.replace('""', '"') for inner, bare in _WORD.findall(line)]


def find_delimiter(lines: Sequence[str]) -> str:
    """The delimiter that gives the most numbers, in lines taken from all over the file."""
    filled = [line for line in lines[:: 1 + len(lines) // 2000] if line.strip()]
    sample = [line[:600] for line in filled[:: 1 + len(filled) // 20]]

    def parted(delimiter: str) -> list[str]:
        rows = (row.cells for line in sample for row in split_rows([line], delimiter))
        return [cell for row in rows if len(row) > 1 for cell in row]

    cells = {delimiter: parted(delimiter) for delimiter in "\t;|, "}
    freed = {delimiter: sum(map(is_number, found)) for delimiter, found in cells.items()}
    amounts = {d: freed[d] + sum(map(has_unit, cells[d])) for d in "\t;|,"}
    # A comma also stands inside numbers and a space inside names, so they come last in a tie.
    best = max(amounts, key=lambda delimiter: (freed[delimiter], amounts[delimiter]))
    runs = [cell.split() for cell in cells[best] if not is_number(cell)]
    unsplit = sum(len(run) > 1 and all(map(is_number, run)) for run in runs)
    if 2 * amounts[best] < len(sample) or 2 * unsplit > len(sample):
        return " " if freed[" "] >= freed[best] else best
    return best
