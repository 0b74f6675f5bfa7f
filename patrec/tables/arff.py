"""Weka's ARFF: declared attributes, then comma-separated rows."""

import re
from dataclasses import replace

from patrec.errors import PatrecError
from patrec.tables.delimited import split_lines, split_rows
from patrec.tables.frame import Row
from patrec.tables.grid import from_rows
from patrec.tables.table import Layout, RawTable

_ATTRIBUTE = re.compile(r"""@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""", re.IGNORECASE)


def is_arff(text: str) -> bool:
    return re.search(r"(?i)(^|[\r\n])[ \t]*@attribute\s", text[:200_000]) is not None


def from_arff(text: str, name: str) -> RawTable:
    lines = ["" if line.lstrip().startswith("%") else line.strip() for line in split_lines(text)]
    start = next((i for i, line in enumerate(lines) if line.lower().startswith("@data")), None)
    if start is None:
        raise PatrecError("This ARFF file has no @data line.")
    attributes = [found for line in lines[:start] if (found := _ATTRIBUTE.match(line))]
    names = ["".join(found.groups("")) for found in attributes]
    body = [""] * (start + 1) + lines[start + 1 :]
    if any(line.startswith("{") for line in body):
        raise PatrecError("This is a sparse ARFF file. Save it as dense ARFF or as CSV.")
    delimiter = "," if any("," in line for line in body) else " "
    quote = "'" if any(re.search(r"(^|,)\s*'", line) for line in body if "'" in line) else '"'
    rows = [Row(start + 1, names), *split_rows(body, delimiter, quote)]
    for row in rows:
        if len(row.cells) != len(names) and any(row.cells[len(names) :] or [True]):
            raise PatrecError(
                f"Line {row.line} has {len(row.cells)} values for {len(names)} attributes."
            )
    table = from_rows(rows, name, Layout(header=True, decimal=".", samples="rows"))
    # Weka takes the last attribute as the class, if that lists its values.
    label = table.names[-1] if attributes and attributes[-1].string.endswith("}") else ""
    return replace(table, layout=replace(table.layout, decimal=None), customary_label=label)
