"""Tell row numbers, ids and dates from measurements.

In a table sorted by class, a row number predicts the class perfectly. But a dose or an age may run
1, 2, 3 as well, so the header decides. If it cannot, and the table is short, the user is asked.
"""

import re

import numpy as np

from patrec.arrays import Vector
from patrec.errors import UnsettledError, quoted
from patrec.tables.table import Column, RawTable

FEW_ROWS = 20
"""In fewer rows than this, a measurement may well take each value once."""
_ID_NAME = re.compile(
    r"(?i:(.*[\W_])?id|(row|sample|case|obs|subject|patient|serial)[\W_]*"
    r"(id|no\.?|nr\.?|num|number|names?|code number)?"
    r"|index|idx|nr\.?|no\.|#|unnamed: 0(\.\d)*|level_0)|.*[a-z]I[dD]"
)
# Names that suit a counter, and those that programs give to a column that has none.
_COUNTER_NAME = re.compile(
    r"(?i)(.*[\W_])?(no|nr|num|number|nummer|n[uú]m[eé]ro|n[°º])\.?|n|i|№|record|item|entry|line"
    r"|(column|col|var|v)[ _]?\d+|\.*\d+"
)
_DATE_NAME = re.compile(r"(?i)(.*[\W_])?(date|datum|fecha|datetime|timestamp)([\W_].*)?")
_MEASUREMENT_NAME = re.compile(
    r"(?i)[txyz]_?\d*|f_?\d+|.*[(\[].+[)\]]|.*[\W_]([mckµn]?[gmsl]|min|h|hz)"
    r"|(.*[\W_])?(age|area|count|day|depth|dose|dosage|distance|duration|feature|height|hour|length"
    r"|level|mass|month|pressure|price|score|size|speed|temp|temperature|time|value|volume|week"
    r"|weight|width|year)s?([\W_\d].*)?"
)
_COUNTS = "it numbers the rows"
_LONG = "it looks like an id: long whole numbers, nearly all different"


def sign(table: RawTable, column: Column) -> str:
    """What makes a column look like an id. Empty if nothing does."""
    # A date that has lost its format is a count of days since 1900, or reads 20240131.
    if column.numeric and _DATE_NAME.fullmatch(column.name) and np.nanmin(column.numbers) > 10_000:
        return "it holds dates"
    if not column.whole:
        return ""
    values = column.numbers[np.isfinite(column.numbers)]
    first = column is table.columns[0]
    if _numbers_rows(values, first):
        return _COUNTS
    if _ID_NAME.fullmatch(column.name):
        return "its name says that it identifies rows"
    if first and len(values) >= FEW_ROWS and not table.layout.header:
        others = [other for other in table.columns[1:] if other.numeric]
        largest = max((np.nanmedian(np.abs(other.numbers)) for other in others), default=np.inf)
        different = np.mean(np.diff(np.sort(values)) > 0) > 0.8
        rounded = np.mean(values % 10 == 0) > 0.5  # as prices are
        if np.median(values) > max(10_000, 100 * largest) and different and not rounded:
            return _LONG
    return ""


def reason(table: RawTable, column: Column) -> str:
    """Why a column is set aside as an id. Empty if it is not."""
    found = sign(table, column)
    counter = _named_as_a_counter(table, column.name)
    if not found or (names_a_measurement(column.name) and not counter):
        return ""
    if (found == _COUNTS and len(table) < FEW_ROWS and not counter) or (
        found == _LONG and np.nanmedian(column.numbers) < 100_000
    ):
        raise UnsettledError(
            f"In {quoted(table.name)}, {quoted(column.name)} could identify the rows or be a "
            "measurement. Leave it out with the option “ignore”, or make it a feature with the "
            "option “keep”.",
            "ignore",
            "keep",
        )
    return f"{found} (if it is a measurement, use the option “keep”)"


def kept_note(table: RawTable, column: Column) -> str:
    """A warning for a feature that looks like an id. Empty for any other."""
    if not sign(table, column):
        return ""
    return (
        f"{quoted(column.name)} is used as a feature, though it could be a row number or an id. "
        "If it is one, leave it out with the option “ignore”."
    )


def names_a_measurement(name: str) -> bool:
    return _MEASUREMENT_NAME.fullmatch(name) is not None


def _numbers_rows(values: Vector, first: bool) -> bool:
    """Whether these count up by one. A long table may have been sorted, or have lost some rows."""
    steps = np.diff(values)
    if len(values) < FEW_ROWS:
        return first and len(values) >= 5 and bool(np.all(steps == 1))
    if np.ptp(values) == len(values) - 1 and np.all(np.diff(np.sort(values)) == 1):
        return True
    return first and bool(steps.min() > 0 and np.mean(steps == 1) > 2 / 3)


def _named_as_a_counter(table: RawTable, name: str) -> bool:
    if name == "X" and not table.find("Y"):  # R's name for the row names that it reads back
        return True
    return bool(table.layout.header and (_ID_NAME.fullmatch(name) or _COUNTER_NAME.fullmatch(name)))
