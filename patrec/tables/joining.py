"""Several files with the same columns: finding those in each, and making one table of all."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from patrec.errors import PatrecError, quoted
from patrec.tables.cells import clean
from patrec.tables.limits import check_shape
from patrec.tables.roles import checked_values
from patrec.tables.table import Column, RawTable, listed


def counterparts(
    table: RawTable, source: RawTable, features: Sequence[str], label: str | None
) -> list[Column | None]:
    """The columns of `table` that stand for these of `source`: by name, or else by position."""
    if table.layout.header and source.layout.header:
        if absent := [name for name in features if not table.find(name)]:
            raise PatrecError(
                f"{quoted(table.name)} lacks {listed(absent)}, which {quoted(source.name)} has. "
                f"Its columns are {listed(table.names)}."
            )
        return [*map(table.find, features), table.find(label) if label else None]
    unlabelled = [name for name in source.names if name != label]
    appended = [*source.names, label] if label not in (None, *source.names) else []
    for names in (source.names, unlabelled, features, appended):
        if len(names) == len(table.columns):
            place = dict(zip(names, table.columns, strict=True))
            return [place.get(name) for name in (*features, label)]
    raise PatrecError(
        f"{quoted(table.name)} has {len(table.columns)} columns and {quoted(source.name)} has "
        f"{len(source.columns)}. Without a header in both, they must have the same columns."
    )


def names_the_file(column: Column, tables: Sequence[RawTable]) -> bool:
    """Whether a column has one value throughout each class's file, and not the same in all."""
    copies = (
        [counterparts(t, tables[0], [column.name], None)[0] for t in tables] if column.whole else []
    )
    values = [copy.levels[0] for copy in copies if copy]
    return len(set(values)) > 1 and all(len(value) == 1 for value in values)


def joined(
    tables: Sequence[RawTable], features: Sequence[str], label: Column | None, by_file: bool
) -> tuple[RawTable, Column | None]:
    """One table with the rows of all, and its column of classes."""
    check_shape(sum(map(len, tables)))
    stems = [clean(PurePath(table.name).stem) for table in tables]
    if by_file:
        _check_class_names(stems)
    parts, words = [], []
    for table, stem in zip(tables, stems, strict=True):
        *columns, target = counterparts(table, tables[0], features, label.name if label else None)
        if label and not target:
            raise PatrecError(f"{quoted(table.name)} lacks the column {quoted(label.name)}.")
        parts.append([checked_values(table, column) for column in columns if column])
        words += [target.text(i) if target else stem for i in range(len(table))]
    lines = np.concatenate([table.lines for table in tables])
    notes = tuple(f"{quoted(table.name)}: {note}" for table in tables for note in table.notes)
    stacked = tuple(map(Column, features, np.concatenate(parts, axis=1)))
    classes = Column(label.name if label else "class", np.full(len(words), np.nan), words)
    whole = replace(tables[0], columns=stacked, lines=lines, notes=notes)
    return whole, classes if label or by_file else None


def _check_class_names(stems: Sequence[str]) -> None:
    words = set(re.findall("[a-z]+", " ".join(stems).lower()))
    if len(set(stems)) < len(stems) or ("test" in words and words & {"train", "training"}):
        raise PatrecError(
            f"Each file would be a class: {listed(stems)}. If one is for testing, give it as the "
            "test file. If they are classes, name the files after them."
        )
