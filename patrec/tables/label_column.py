"""Which column holds the classes. Where two could, the user is asked."""

import re
from collections.abc import Sequence

import numpy as np

from patrec.errors import PatrecError, UnsettledError, quoted
from patrec.tables import identifiers
from patrec.tables.limits import MOST_CLASSES
from patrec.tables.roles import feature_values, same_groups, unfit_reason
from patrec.tables.table import Column, RawTable, listed, name_key

_SURE_NAMES = frozenset(
    ["class", "classlabel", "classname", "label", "labels", "target", "klasse", "classe", "clase"]
)
LABEL_NAMES = _SURE_NAMES | {"species", "diagnosis", "outcome", "variety", "cultivar", "y"}
_IF_LAST = frozenset(["kind", "type", "category", "group"])
"""Elsewhere in a table, these names often belong to a feature."""

_DATE = re.compile(r"\d{1,4}([-./])\d\d?\1\d{1,4}")


def guess_label(table: RawTable, columns: Sequence[Column]) -> tuple[Column | None, str]:
    """The column that holds the classes, and a note if it was more than reading its name."""
    if named := named_label(table, columns):
        _check_filled(table, named)
        _check_repeated(table, named)
        return named, ""
    for column in columns:
        if name_key(column.name) in LABEL_NAMES and not column.levels[0]:
            return None, f"{quoted(column.name)} is empty, so the table is read as unlabelled."
    if not (likely := _candidates(table, columns)):
        for column in columns:
            _check_filled(table, column)
        return None, "No column looks like a class, so the table is read as unlabelled."
    choice = _one_of(table, likely)
    _check_whole(table, choice)
    note = (
        f"{quoted(choice.name)} was taken as the class. The option “label” chooses another column."
    )
    rivals = (c for c in columns if c is not choice and not c.numeric and _could_be_label(c))
    return choice, note if feature_values(choice) is not None or any(rivals) else ""


def named_label(table: RawTable, columns: Sequence[Column]) -> Column | None:
    """The column whose name says that it holds the classes."""
    named = [column for column in columns if name_key(column.name) in LABEL_NAMES]
    sure = [c for c in named if name_key(c.name) in _SURE_NAMES and c.levels[0]]
    # Beside x, y is a coordinate.
    likely = [c for c in named if _could_be_label(c) and not (c.name in "yY" and table.find("x"))]
    if not (found := [column for column in sure if column in likely] or sure or likely):
        return None
    return _one_of(table, found + [c for c in likely if same_groups(found[0], c)])


def _candidates(table: RawTable, columns: Sequence[Column]) -> list[Column]:
    """Repeated words anywhere, and repeated whole numbers at either end."""
    repeated = [column for column in columns if _could_be_label(column)]
    possible = [c for c in repeated if c is columns[-1] or not identifiers.sign(table, c)]
    # Ids, names and remarks are often in the first or last column.
    columns = [
        c
        for c in columns
        if c in possible or not (identifiers.sign(table, c) or unfit_reason(table, c, None))
    ]
    if len(columns) < 2:
        return []
    first, *inner, last = columns
    words_last = not last.numeric and (not table.layout.header or name_key(last.name) in _IF_LAST)
    if last in possible and (words_last or last.name == table.customary_label):
        return [last]
    ends = [c for c in (first, last) if c in possible and not _is_measured(c, c is first)]
    # Yes and no make a feature, unless nothing else could be the class.
    words = [c for c in inner if c in possible and not c.numeric]
    words = [column for column in words if feature_values(column) is None or not ends]
    likely = [column for column in columns if column in ends + words]
    if len(ends) == 2 and first.levels[0] == last.levels[0]:
        return likely
    return [c for c in likely if not _is_ordinary(c, inner, c is last)] or likely


def _could_be_label(column: Column) -> bool:
    if column.numeric and not column.whole and not column.strays:
        return False
    names, codes = column.levels
    present = int(np.count_nonzero(codes >= 0))
    repeated = len(names) <= present / 2 or (not column.numeric and len(names) < present < 10)
    if names and _DATE.match(names[0]):
        return False
    return 2 <= len(names) <= MOST_CLASSES and repeated and 2 * present > len(codes)


def _is_measured(column: Column, first: bool) -> bool:
    """Whether it is an age, a year or the like. A last `risk_level` from 0 or 1 is a class."""
    measured = column.whole and identifiers.names_a_measurement(column.name)
    return measured and (first or bool(np.nanmin(column.numbers) > 1))


def _is_ordinary(column: Column, others: Sequence[Column], last: bool) -> bool:
    """Whether numbers take many values, or the very values that most other columns take."""
    names = column.levels[0]
    if not column.numeric or (last and len(names) == 2):
        return False
    alike = (other.whole and other.levels[0] == names for other in others)
    return len(names) > 10 or 2 * sum(alike) > len(others)


def _one_of(table: RawTable, columns: Sequence[Column]) -> Column:
    """The column, if all say the same. Of a class's code and its name, the name reads better."""
    if not all(same_groups(columns[0], other) for other in columns[1:]):
        names = list(dict.fromkeys(column.name for column in columns))
        raise _question(table, f"the class could be in any of {listed(names)}. Choose one")
    return min(columns, key=lambda column: column.numeric)


def _check_repeated(table: RawTable, column: Column) -> None:
    """A column called `label` may name the rows, and one called `target` may be a measurement."""
    count = len(column.levels[0])
    if 10 < count <= MOST_CLASSES and 2 * count > len(table):
        raise _question(
            table,
            f"{quoted(column.name)} has {count} different values in {len(table)} rows, which is "
            "unlike classes. Choose it, or another column,",
        )


def _check_filled(table: RawTable, column: Column) -> None:
    """Merged cells, and some typed tables, name a class on its first row only."""
    if column.words or name_key(column.name) in LABEL_NAMES:
        names, codes = column.levels
        if codes[0] >= 0 and 2 <= len(names) == np.count_nonzero(codes >= 0) <= len(codes) / 3:
            raise _question(
                table,
                f"{quoted(column.name)} seems to name each class on its first row only. Fill in "
                "the other rows, or choose the class",
            )


def _check_whole(table: RawTable, column: Column) -> None:
    """Classes may be spread over the last columns, with a 1 in one of them and 0 in the rest."""
    total = np.zeros(len(table))
    names: list[str] = []
    for other in reversed(table.columns[: table.columns.index(column) + 1]):
        values = feature_values(other)
        if values is None or not np.isin(values, (0, 1)).all():
            return
        total, names = total + values, [other.name, *names]
        if (total == 1).all():
            raise _question(
                table,
                f"{listed(names)} share out one set of classes between them. Write the class in "
                "one column, or choose one",
            )


def _question(table: RawTable, text: str) -> PatrecError:
    return UnsettledError(f"In {quoted(table.name)}, {text} with the option “label”.", "label")
