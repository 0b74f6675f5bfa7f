"""Which columns can be features, and their values."""

import re

import numpy as np

from patrec.arrays import Vector
from patrec.errors import UnsettledError, quoted
from patrec.tables import identifiers
from patrec.tables.table import Column, RawTable, name_key

# A spreadsheet writes these in its own language.
_TRUTH = {
    **dict.fromkeys(["true", "yes", "wahr", "vrai", "verdadero"], 1.0),
    **dict.fromkeys(["false", "no", "falsch", "faux", "falso"], 0.0),
    "": np.nan,
}
_MEASURED = re.compile(r"[<>≤≥~]=? ?[\d.,]+|(\d+:)?-?\d+[.,]\d+\D{0,8}|[\d.,]+ ?%")


def same_groups(first: Column, second: Column) -> bool:
    """Whether two columns sort the rows into the same groups, as a class's name and code do."""
    if first is second:
        return True
    (names, codes), (other_names, other_codes) = first.levels, second.levels
    both = (codes >= 0) & (other_codes >= 0)
    pairs = codes[both] * len(other_names) + other_codes[both]
    return len(names) == len(other_names) == len(np.unique(pairs))


def feature_values(column: Column) -> Vector | None:
    """A column as a feature: its numbers, or 1 and 0 for true and false. None for other text."""
    if column.numeric or not column.words:
        return column.numbers
    if all(word.lower() in _TRUTH for word in set(column.words)):
        return np.array([_TRUTH[word.lower()] for word in column.words])
    return None


def unfit_reason(table: RawTable, column: Column, label: Column | None) -> str:
    """Why a column should not be a feature unless the user insists. Empty if it should."""
    values = feature_values(column)
    if values is None:
        return "" if _is_spoilt(column) else "it holds text"
    if 2 * (missing := int(np.isnan(values).sum())) > len(values):
        return "it is empty" if missing == len(values) else "most of its values are missing"
    if _has_one_feature(table, label):
        return ""
    if label and _is_code(column, label) and same_groups(column, label):
        return "it repeats the class"
    return identifiers.reason(table, column)


def _is_spoilt(column: Column) -> bool:
    """Whether the text holds measurements, such as <0.1 or 2.5 kg, and so must be corrected."""
    cells = [cell for row in range(min(len(column.numbers), 300)) if (cell := column.text(row))]
    measured = sum(bool(_MEASURED.fullmatch(cell)) or cell.isdigit() for cell in cells)
    varied = len(set(cells)) > min(5, len(cells) / 2)
    return varied and measured > 0.9 * len(cells) and 2 * len(cells) > min(len(column.numbers), 300)


def _is_code(column: Column, label: Column) -> bool:
    """Whether a column could stand for the class, by its name or by counting from 0 or 1."""
    if not column.whole:
        return False
    named = re.search(r"class|label|target|code|(^|[\W_])id$", column.name, re.IGNORECASE)
    if named or name_key(label.name) in name_key(column.name):
        return True
    low, high = np.nanmin(column.numbers), np.nanmax(column.numbers)
    counted = low in (0, 1) and high - low + 1 == len(label.levels[0])
    return counted and len(column.numbers) >= identifiers.FEW_ROWS


def _has_one_feature(table: RawTable, label: Column | None) -> bool:
    """Whether just one column could be a feature."""
    return sum(column.numeric for column in table.columns if column is not label) < 2


def checked_values(table: RawTable, column: Column) -> Vector:
    """A feature's values, or a refusal that points at the first word among them."""
    values = feature_values(column)
    if values is None or (column.numeric and column.strays):
        row = column.strays[0] if column.strays else 0
        raise UnsettledError(
            f"In {quoted(table.name)}, {table.where(row)}, {quoted(column.name)} holds "
            f"{quoted(column.text(row))}, which is not a number. Correct it, write NA if it is "
            "unknown, or leave the column out with the option “ignore”.",
            "ignore",
        )
    return values
