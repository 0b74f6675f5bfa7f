"""A table's columns become features and classes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from patrec.arrays import Labels, Matrix
from patrec.checks import LARGEST
from patrec.errors import PatrecError, UnsettledError, quoted
from patrec.numerics.chunks import blocks
from patrec.tables import identifiers, roles
from patrec.tables.joining import counterparts, joined, names_the_file
from patrec.tables.label_column import guess_label, named_label
from patrec.tables.labels import read_classes
from patrec.tables.table import Column, RawTable, listed


class Ignored(NamedTuple):
    column: str
    reason: str


class Dropped(NamedTuple):
    rows: tuple[int, ...]
    """Their lines in the file."""
    reason: str


@dataclass(frozen=True, eq=False)
class Dataset:
    """A table as numbers, with a record of what was left out."""

    X: Matrix
    """(rows, features)."""
    y: Labels | None
    """Each row's class, as a place in `classes`. None if the table is unlabelled."""
    classes: tuple[str, ...]
    feature_names: tuple[str, ...]
    label_name: str | None
    lines: Labels
    """Each row's line in its file."""
    source: RawTable = field(repr=False)
    ignored: tuple[Ignored, ...] = ()
    dropped: tuple[Dropped, ...] = ()
    remarks: tuple[str, ...] = ()
    """The notes other than those that restate `ignored` and `dropped`."""

    @property
    def notes(self) -> tuple[str, ...]:
        """Every decision of the reader, in sentences."""
        ignored = [f"{quoted(name)} is not a feature: {reason}." for name, reason in self.ignored]
        dropped = [
            f"{len(rows):,} row{'s' * (len(rows) > 1)} left out, from line {rows[0]}: {reason}."
            for rows, reason in self.dropped
        ]
        return (*self.remarks, *ignored, *dropped)


def to_dataset(
    tables: Sequence[RawTable],
    label: str | int | None = None,
    ignore: Sequence[str | int] = (),
    keep: Sequence[str | int] = (),
    labelled: bool = True,
) -> Dataset:
    """Choose the class and the features, and leave out the rows that lack one.

    Columns are given by name, or by number from 1. `keep` makes features of columns that would be
    set aside, such as ids. Several tables are one class each, unless they have a label column.
    """
    if not tables:
        raise PatrecError("No file was given.")
    for doubtful in (table for table in tables if table.doubt):
        raise UnsettledError(f"{quoted(doubtful.name)}: {doubtful.doubt}", "samples")
    table = tables[0]
    unwanted, wanted = [table.column(c) for c in ignore], [table.column(c) for c in keep]
    free = [column for column in table.columns if column not in unwanted + wanted]
    if not labelled:
        target, note = None, ""
    elif label is not None:
        target, note = table.column(label), ""
    elif len(tables) > 1:
        target, note = named_label(table, free), ""
    else:
        target, note = guess_label(table, free)
    by_file = labelled and target is None and len(tables) > 1
    features, ignored = _choose_features(tables, target, unwanted, wanted, by_file)
    if len(tables) > 1:
        table, target = joined(tables, features, target, by_file)
    dataset = _gather(table, [table.column(name) for name in features], target)
    unasked = (c for c in tables[0].columns if c.name in features and c not in wanted)
    doubts = [identifiers.kept_note(tables[0], column) for column in unasked]
    remarks = (*dataset.remarks, *filter(None, [note, *doubts]))
    return replace(dataset, source=tables[0], ignored=tuple(ignored), remarks=remarks)


def _choose_features(
    tables: Sequence[RawTable],
    target: Column | None,
    unwanted: Sequence[Column],
    wanted: Sequence[Column],
    by_file: bool,
) -> tuple[list[str], list[Ignored]]:
    """The names of the first table's features, and its other columns with their reasons."""
    table = tables[0]
    features, ignored = [], []
    for column in (column for column in table.columns if column is not target):
        reason = "you chose to ignore it" if column in unwanted else ""
        if not reason and column not in wanted:
            reason = roles.unfit_reason(table, column, target)
            if not reason and by_file and names_the_file(column, tables):
                reason = "it repeats the class"
        if reason:
            ignored.append(Ignored(column.name, reason))
        else:
            features.append(column.name)
    if not features:
        why = "; ".join(f"{quoted(name)}: {reason}" for name, reason in ignored[:5])
        raise UnsettledError(
            f"{quoted(table.name)} has no column left to be a feature ({why or 'only a class'}). "
            "Check the options “delimiter” and “decimal”.",
            "delimiter",
            "decimal",
        )
    return features, ignored


def match(table: RawTable, dataset: Dataset) -> Dataset:
    """A test or unlabelled table, with the features and class numbers of `dataset`."""
    *features, label = counterparts(
        table, dataset.source, dataset.feature_names, dataset.label_name
    )
    if label is not None and not np.any(label.levels[1] >= 0):
        label = None
    found = _gather(table, [column for column in features if column], label, dataset.classes)
    remarks = found.remarks
    if not (table.layout.header and dataset.source.layout.header):
        places = ", ".join(str(table.columns.index(c) + 1) for c in features[:8] if c)
        more = ", …" * (len(features) > 8)
        remarks += (f"Without a header in both files, the features are columns {places}{more}.",)
    if found.y is not None and (new := found.classes[len(dataset.classes) :]):
        if np.all(found.y >= len(dataset.classes)):
            raise PatrecError(
                f"The classes in {quoted(table.name)} ({listed(new)}) are not those of the "
                f"training data ({listed(dataset.classes)}). Name them alike in both."
            )
        remarks += (f"No training sample is of class {listed(new)}: these count as errors.",)
    classes = found.classes or dataset.classes
    return replace(found, classes=classes, feature_names=dataset.feature_names, remarks=remarks)


def _gather(
    table: RawTable, features: Sequence[Column], label: Column | None, known: Sequence[str] = ()
) -> Dataset:
    """The complete rows of these columns."""
    X = [roles.checked_values(table, column) for column in features]
    faults = {}
    for column, values in zip(features, X, strict=True):
        if not (np.abs(values) <= LARGEST).all():
            faults[f"{quoted(column.name)} is missing"] = np.isnan(values)
            faults[f"{quoted(column.name)} is infinite or too large"] = np.abs(values) > LARGEST
    classes, y, notes = read_classes(label, known) if label else ((), None, [])
    if y is not None:
        faults["the class is missing"] = y < 0
    complete, dropped = np.ones(len(table), dtype=bool), []
    for reason, faulty in faults.items():
        if np.any(faulty & complete):
            dropped.append(Dropped(tuple(table.lines[faulty & complete].tolist()), reason))
            complete &= ~faulty
    if not complete.any():
        worst = max(dropped, key=lambda part: len(part.rows))
        raise PatrecError(f"{quoted(table.name)} has no complete row: mostly, {worst.reason}.")
    if y is not None:
        y = y[complete]
        used = np.union1d(y, np.arange(len(known)))  # a class may have lost all its rows
        classes, y = tuple(classes[k] for k in used), np.searchsorted(used, y)
    kept = np.flatnonzero(complete)
    rows = np.empty((len(kept), len(X)))
    for block in blocks(len(kept), len(X)):
        rows[block].T[:] = [values.take(kept[block]) for values in X]
    return Dataset(
        X=rows,
        y=y,
        classes=classes,
        feature_names=tuple(column.name for column in features),
        label_name=label.name if label else None,
        lines=table.lines[complete],
        source=table,
        dropped=tuple(dropped),
        remarks=(*table.notes, *notes),
    )
