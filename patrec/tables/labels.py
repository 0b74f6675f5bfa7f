"""The classes that a column names."""

import re
from collections.abc import Sequence

import numpy as np

from patrec.arrays import Labels
from patrec.errors import PatrecError, UnsettledError, quoted
from patrec.tables.limits import MOST_CLASSES
from patrec.tables.table import Column, name_key


def read_classes(
    column: Column, known: Sequence[str] = ()
) -> tuple[tuple[str, ...], Labels, list[str]]:
    """The class names, starting with the `known` ones; each row's class, or -1; and notes.

    Spellings that differ only in case or punctuation are one class, under the commonest. But the
    genotypes AA and Aa are two, and so are the letters A and a unless one is rare.
    """
    names, codes = column.levels
    if len(names) > 2 * MOST_CLASSES:
        raise _too_many(column, len(names))
    counts = dict(zip(names, np.bincount(codes[codes >= 0], minlength=len(names)), strict=True))
    spelling, notes = {}, []
    for name in names:
        alike = [other for other in known if _key(other) == _key(name)]
        if not alike:
            commonest = max((n for n in names if _key(n) == _key(name)), key=counts.__getitem__)
            alike = [commonest] if len(name) > 1 or counts[commonest] >= 5 * counts[name] else []
        spelling[name] = alike[0] if len(alike) == 1 and name not in known else name
        if spelling[name] != name:
            notes.append(f"The class {quoted(name)} was read as {quoted(spelling[name])}.")
    classes = tuple(dict.fromkeys([*known, *(name for name in names if name in spelling.values())]))
    if len(classes) > MOST_CLASSES:
        raise _too_many(column, len(classes))
    places = np.array([*(classes.index(spelling[name]) for name in names), -1])
    return classes, places[codes], notes


def _key(name: str) -> str:
    """Genotypes keep their case, and digits their punctuation: 1.5 is not 15."""
    if re.fullmatch(r"(([a-z])\2)+", name.lower()):
        return name
    return name.casefold().rstrip(".") if any(map(str.isdigit, name)) else name_key(name)


def _too_many(column: Column, count: int) -> PatrecError:
    return UnsettledError(
        f"{quoted(column.name)} has {count:,} different values, and the limit is {MOST_CLASSES} "
        "classes. If the class is in another column, choose it with the option “label”.",
        "label",
    )
