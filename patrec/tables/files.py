"""Tables on disk, and tables as CSV."""

import csv
import io
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeAlias

from patrec.errors import PatrecError, quoted
from patrec.tables.builtin import CATALOGUE
from patrec.tables.dataset import Dataset, match, to_dataset
from patrec.tables.limits import MOST_BYTES
from patrec.tables.parse import AUTOMATIC, parse_table
from patrec.tables.table import Layout, RawTable, number_text

File: TypeAlias = str | os.PathLike[str]


def read_table(
    path: File | Sequence[File],
    label: str | int | None = None,
    *,
    ignore: Sequence[str | int] | str = (),
    keep: Sequence[str | int] | str = (),
    labelled: bool = True,
    like: Dataset | None = None,
    **layout: Any,
) -> Dataset:
    """Read a file, or one file for each class.

    `label`, `ignore` and `keep` name columns, or number them from 1. Read a test file with
    `like=training`, so that it gets the same features and class numbers. Other keywords are the
    fields of `Layout`: header, delimiter, decimal, samples, sheet and encoding.
    """
    paths = [path] if isinstance(path, str | os.PathLike) else path
    if isinstance(paths, io.IOBase | bytes) or hasattr(paths, "columns"):
        raise PatrecError(
            "read_table takes a file's name. Give a file's bytes to patrec.tables.parse_table, "
            "and a data frame straight to a classifier's fit."
        )
    known = [field.name for field in fields(Layout)]
    for name in layout.keys() - known:
        options = ", ".join(["label", "ignore", "keep", "labelled", "like", *known])
        raise PatrecError(f"read_table has no option {quoted(name)}. It has: {options}.")
    tables = [open_table(file, Layout(**layout)) for file in paths]
    if like is None:
        ignore, keep = ([c] if isinstance(c, str | int) else c for c in (ignore, keep))
        return to_dataset(tables, label, ignore, keep, labelled)
    if len(tables) != 1:
        raise PatrecError("A test table must be one file.")
    return match(tables[0], like)


def open_table(path: File, layout: Layout = AUTOMATIC) -> RawTable:
    """`parse_table` for a file on disk. If there is none, "iris" and the like are built in."""
    if isinstance(path, str) and path in CATALOGUE and not Path(path).is_file():
        return CATALOGUE[path].table()
    try:
        with Path(path).open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise PatrecError(f"{quoted(path, 200)} cannot be read: {error.strerror}.") from None
    return parse_table(data, Path(path).name, layout)


def write_csv(header: Sequence[str], rows: Iterable[Iterable[object]]) -> bytes:
    """CSV that a spreadsheet opens as it is meant: numbers in full, and text never as a formula.

    The byte-order mark is what makes Excel read UTF-8.

    >>> write_csv(["x", "class"], [[-0.5, "=1+1"]]).decode("utf-8-sig").split()
    ['x,class', "-0.5,'=1+1"]
    """
    out = io.StringIO()
    for row in (header, *rows):
        cells = [_cell(value) for value in row]
        # Where the list separator is a semicolon, a spreadsheet would start a new cell at one.
        risky = any(";" in cell or "\t" in cell for cell in cells)
        csv.writer(out, quoting=csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL).writerow(cells)
    return out.getvalue().encode("utf-8-sig", "replace")


def _cell(value: object) -> str:
    if isinstance(value, float):
        return number_text(value)
    text = "" if value is None else str(value)
    formula = isinstance(value, str) and text.lstrip().startswith(("=", "+", "-", "@"))
    return "'" + text if formula and not re.fullmatch(r"-\d+(\.\d+)?", text) else text
