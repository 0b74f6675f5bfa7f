"""Tables that hold a sample in each column, as MATLAB's do."""

from collections.abc import Sequence
from itertools import pairwise

from patrec.errors import PatrecError
from patrec.tables.cells import any_number
from patrec.tables.frame import Row, commonest, extent
from patrec.tables.limits import MOST_CLASSES, check_shape


def samples_in_columns(rows: Sequence[Row]) -> bool:
    """Whether a wide table has its classes along its first or last row, and in no column."""
    width = commonest(len(row.cells) for row in rows)
    rows = [row for row in rows if len(row.cells) == width]
    if len(rows) < 2 or width < max(2 * len(rows), 8):
        return False
    across = [_like_labels(row.cells[1:], 3) for row in rows]
    down = [_like_labels([row.cells[j] for row in rows], 2) for j in (0, -1)]
    return (across[0] or across[-1]) and 2 * sum(across) <= len(rows) and not any(down)


def _like_labels(cells: Sequence[str], repeats: int) -> bool:
    values = {cell.strip() for cell in cells} - {""}
    if not 2 <= len(values) <= min(MOST_CLASSES, len(cells) / repeats):
        return False
    whole = all((any_number(v) or 0.0).is_integer() for v in values)
    return whole and 2 * sum(not cell.strip() for cell in cells) < len(cells)


def transposed(rows: Sequence[Row]) -> list[Row]:
    width = commonest(extent(row.cells) for row in rows)
    rows = [row for row in rows if extent(row.cells) > 1 or width == 1]
    check_shape(width - 1, len(rows))
    for above, row in pairwise(rows):
        if len(row.cells) != len(above.cells):
            raise PatrecError(
                f"Line {row.line} has {len(row.cells)} cells, but line {above.line} has "
                f"{len(above.cells)}. With samples in columns, every line needs one for each."
            )
    turned = zip(*(row.cells for row in rows), strict=True)
    return [Row(j, cells) for j, cells in enumerate(turned, start=1) if extent(cells)]
