"""Whether a column's numbers have decimal points or decimal commas.

0,5 and 1.25 show which mark is used. 1,234 does not: it may mean 1.234 or 1234.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from patrec.arrays import Vector
from patrec.errors import UnsettledError, quoted
from patrec.tables.cells import is_number, number, read_column
from patrec.tables.table import Layout

_EITHER = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
_ENOUGH = 20
"""How many cells are examined."""


def shown_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that most of these cells prove, if any does."""
    telling = _marked(cell for cell in cells if not _EITHER.fullmatch(cell))
    readings = ([mark for mark in ".," if number(cell, mark) is not None] for cell in telling)
    votes = list(islice((marks[0] for marks in readings if len(marks) == 1), _ENOUGH))
    return max(".,", key=votes.count) if votes else None


def decimal_marks(columns: Sequence[Sequence[str]], layout: Layout) -> list[str]:
    """Each column's mark: the one that it proves, else the one that the others prove."""
    if layout.decimal:
        return [_unless_disproved(layout.decimal, cells) for cells in columns]
    own = [shown_mark(cells) for cells in columns]
    proved = set(filter(None, own))
    common = proved.pop() if len(proved) == 1 else None
    # Semicolons suggest a locale in which even 1.234 may mean 1234.
    trusted = set() if layout.delimiter == ";" and not common else {"."}
    # Where another column has three places after its comma, three do not suggest thousands.
    proofs = (c for cells, mark in zip(columns, own, strict=True) if mark for c in cells[:_ENOUGH])
    if common == "," and any(re.search(r",\d{3}", cell) for cell in proofs):
        trusted.add(",")
    for cells in (cells for cells, mark in zip(columns, own, strict=True) if not mark):
        cell = next(_marked(cells), "")
        mark = "," if "," in cell else "."
        if not cell or common not in (mark, None):
            continue
        if mark not in trusted or _beside_bare_hundreds(cells, mark):
            raise UnsettledError(
                f"{quoted(cell.strip())} could mean {number(cell, '.'):g} or "
                f"{number(cell, ','):g}. Set the option “decimal” to “point” for the first, or to "
                "“comma” for the second.",
                "decimal",
            )
    return [mark or common or "." for mark in own]


def looks_grouped(values: Vector) -> bool:
    """Whether whole numbers are far above the rest, as 987 is if 1.612 really means 1612."""
    if not (values >= 100).any():
        return False
    fractions = values[values > np.floor(values)]
    hundreds = values[values >= 100]
    small = 2 * np.count_nonzero(fractions < 100) > len(fractions)
    return bool(small and (hundreds == np.floor(hundreds)).any())


def _beside_bare_hundreds(cells: Sequence[str], mark: str) -> bool:
    """Whether 1.612 stands beside 987. Beside 987.000 it is only written to three places."""
    bare = any(re.fullmatch(r"\s*\d{3}\s*", cell) for cell in cells)
    return bare and looks_grouped(read_column("", cells, mark).numbers)


def _unless_disproved(mark: str, cells: Sequence[str]) -> str:
    """The mark that the user gave, or the other if most of the column cannot be read with it."""
    failures = [number(cell, mark) is None for cell in islice(_marked(cells), _ENOUGH)]
    return ".,".replace(mark, "") if 2 * sum(failures) > len(failures) else mark


def _marked(cells: Iterable[str]) -> Iterator[str]:
    return (cell for cell in cells if ("." in cell or "," in cell) and is_number(cell))
