"""A scene's tables and notes as plain text."""

import sys
import textwrap
from itertools import zip_longest

from patrec.lab.scene.blocks import Cell, Note, Table, flattened
from patrec.lab.scene.scene import Scene

_WIDTH = 100


def rows_of(table: Table) -> list[list[str]]:
    """Every row from the header to the footer. A cell's small print follows it in brackets."""
    return [[*map(_words, row)] for row in (table.header, *table.rows, table.footer) if row]


def print_view(scene: Scene) -> None:
    """Print what the page says in the plots' titles and under the plots."""
    parts = ["\n".join(plot.title for plot in scene.picture.plots if plot.title)]
    for block in flattened(scene.picture.caption):
        if isinstance(block, Table):
            parts.append(f"{block.name}\n{_aligned(rows_of(block))}")
        elif isinstance(block, Note):
            parts.append(textwrap.fill(block.text, _WIDTH, break_on_hyphens=False))
    text = "".join(f"\n{part}\n" for part in parts if part).replace("−", "-")
    encoding = sys.stdout.encoding or "utf-8"  # A pipe on Windows has no subscripts.
    print(text.encode(encoding, "backslashreplace").decode(encoding), end="")


def _words(cell: Cell) -> str:
    words = cell.control.name if cell.control else cell.text
    return f"{words} ({cell.detail})" if cell.detail.strip() else words


def _aligned(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
