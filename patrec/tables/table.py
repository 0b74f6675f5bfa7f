"""A file's cells, understood as named columns."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, count, repeat
from typing import Literal

import numpy as np

from patrec.arrays import Labels, Vector
from patrec.errors import PatrecError, quoted

DELIMITERS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
DECIMALS = {"point": ".", "comma": ","}

# Among numbers these mean "no value"; among words they may well name a class.
_DASHES = frozenset(["-", "--", "–", "—", ".", "none", "missing"])


@dataclass(frozen=True)
class Layout:
    """How a file is laid out. What is left at None is worked out from the file."""

    header: bool | None = None
    delimiter: str | None = None
    """One character, or a name in DELIMITERS. A space stands for any run of blanks."""
    decimal: str | None = None
    """The decimal mark: a character or a name in DECIMALS."""
    samples: Literal["rows", "columns"] | None = None
    sheet: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        if self.header not in (None, True, False):
            raise PatrecError(f"The option “header” is True or False, not {quoted(self.header)}.")
        for name in ("delimiter", "decimal", "sheet", "encoding"):
            if not isinstance(value := getattr(self, name), str | None):
                raise PatrecError(f"The option “{name}” must be text, not {quoted(value)}.")
        delimiter = DELIMITERS.get(self.delimiter or "", self.delimiter)
        decimal = DECIMALS.get(self.decimal or "", self.decimal)
        if delimiter is not None and not re.fullmatch(r'[^"\r\n]', delimiter):
            raise PatrecError(
                f"The delimiter must be one character, or one of {', '.join(DELIMITERS)}, "
                f"not {quoted(delimiter)}."
            )
        if decimal not in (None, ".", ","):
            raise PatrecError(f"The decimal mark must be point or comma, not {quoted(decimal)}.")
        if self.samples not in (None, "rows", "columns"):
            raise PatrecError(f"Samples must be in rows or columns, not {quoted(self.samples)}.")
        object.__setattr__(self, "delimiter", delimiter)
        object.__setattr__(self, "decimal", decimal)


@dataclass(frozen=True, eq=False)
class Column:
    """Each cell is a number, a word, or missing (NaN in `numbers` and "" in `words`)."""

    name: str
    numbers: Vector
    words: Sequence[str] = ()
    """Empty when no cell holds a word."""

    def text(self, row: int) -> str:
        return (self.words[row] if self.words else "") or number_text(self.numbers[row])

    @cached_property
    def strays(self) -> list[int]:
        """The rows whose word keeps this from being a column of numbers."""
        stray = {word for word in set(self.words) if word and word.lower() not in _DASHES}
        return list(compress(count(), map(stray.__contains__, self.words)))

    @cached_property
    def numeric(self) -> bool:
        """Whether the cells are mostly numbers, missing ones aside."""
        numbers = int(np.count_nonzero(~np.isnan(self.numbers)))
        return numbers > 0 and numbers > len(self.strays)

    @cached_property
    def whole(self) -> bool:
        """Whether the cells are all whole numbers, missing ones aside."""
        return (
            self.numeric and not self.strays and not np.any(self.numbers > np.floor(self.numbers))
        )

    @cached_property
    def levels(self) -> tuple[tuple[str, ...], Labels]:
        """The distinct values in natural order, and each row's place in them (-1 if missing)."""
        if self.words:
            texts = self.words if all(self.words) else list(map(self.text, range(len(self.words))))
            blank = {""} | (_DASHES - {"none"} if self.numeric else set())
            names = sorted(set(texts) - blank, key=natural_order)
            place = {name: k for k, name in enumerate(names)}
            return tuple(names), np.fromiter(map(place.get, texts, repeat(-1)), np.intp)
        present = ~np.isnan(self.numbers)
        values = np.unique(self.numbers[present])
        codes = np.where(present, np.searchsorted(values, self.numbers), -1)
        return tuple(map(number_text, values.tolist())), codes


@dataclass(frozen=True, eq=False)
class RawTable:
    name: str
    columns: tuple[Column, ...]
    lines: Labels
    """Where each row stands in the file, from 1: its line, or its column if samples are columns."""
    layout: Layout
    """What was decided. None is left where a setting does not apply to this kind of file."""
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    doubt: str = ""
    """An ambiguity that stops training on this table, though matching it to another settles it."""
    customary_label: str = ""
    """The column that this kind of file keeps its classes in."""

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def preview(self, rows: int = 8) -> list[list[str]]:
        """The first rows as they were understood. A missing cell is empty."""
        return [[column.text(i) for column in self.columns] for i in range(min(rows, len(self)))]

    def where(self, row: int) -> str:
        return f"{'column' if self.layout.samples == 'columns' else 'line'} {self.lines[row]}"

    def find(self, name: str) -> Column | None:
        """The column of this name, or else the only one that differs in case and punctuation."""
        if name in self.names:
            return self.columns[self.names.index(name)]
        alike = [column for column in self.columns if name_key(column.name) == name_key(name)]
        return alike[0] if len(alike) == 1 else None

    def column(self, reference: str | int) -> Column:
        """A column by its name, or by its number from 1."""
        text = str(reference).strip()
        if isinstance(reference, str) and (found := self.find(text)):
            return found
        if text.isdecimal() and len(text) < 9 and 1 <= int(text) <= len(self.columns):
            return self.columns[int(text) - 1]
        raise PatrecError(
            f"{quoted(self.name)} has no column {quoted(reference)}. Give a number from 1 to "
            f"{len(self.columns)}, or a name: {listed(self.names)}."
        )


def number_text(value: float) -> str:
    return "" if value != value else repr(float(value) + 0.0).removesuffix(".0")


def name_key(name: str) -> str:
    """What stays of a name when other programs rewrite it: R turns "Bill length" to Bill.length."""
    return re.sub(r"[\s_.()\[\]]", "", unicodedata.normalize("NFKC", name).casefold()) or name


def natural_order(name: str) -> tuple[list[str], str]:
    """A sort key that puts "class 2" before "class 10"."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)], name


def listed(values: Sequence[object], most: int = 8) -> str:
    more = f" and {len(values) - most:,} more" if len(values) > most else ""
    return ", ".join(map(quoted, values[:most])) + more
