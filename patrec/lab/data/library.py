"""The user's files, and what has been read from them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from patrec.errors import PatrecError, quoted
from patrec.lab.scenario.scenario import File, LayoutSpec, Scenario, Tables

if TYPE_CHECKING:
    from patrec.lab.data.reading import Reading
    from patrec.tables import RawTable


class Library:
    """The table reader is imported late: most visits never open a file."""

    def __init__(self) -> None:
        self._bytes: dict[str, bytes] = {}
        self._tables: dict[str, Callable[[str, LayoutSpec], RawTable]] = {}
        self._reading = lru_cache(2)(self._read)

    def add(self, data: bytes) -> str:
        """Keep a file's bytes, and return the digest by which a scenario names them."""
        import hashlib

        digest = hashlib.sha256(data).hexdigest()
        self._bytes[digest] = data
        self._tables.setdefault(digest, lru_cache(2)(partial(_parsed, data)))
        return digest

    def keep_only(self, files: Iterable[File]) -> None:
        """Forget every other file."""
        for digest in self._bytes.keys() - {file.digest for file in files}:
            del self._bytes[digest], self._tables[digest]

    def content(self, file: File) -> bytes:
        if file.digest not in self._bytes:
            raise PatrecError(f"This scenario needs the file {quoted(file.name)}. Open it first.")
        return self._bytes[file.digest]

    def contents(self, scenario: Scenario) -> dict[File, bytes]:
        """Every file that the scenario names, with its bytes."""
        return {file: self.content(file) for file in scenario.files}

    def table(self, file: File, layout: LayoutSpec) -> "RawTable":
        self.content(file)
        return self._tables[file.digest](file.name, layout)

    def reading(self, data: Tables) -> "Reading":
        """How far these files can be understood. Only a file that is not here is refused."""
        for file in (*data.files, *filter(None, [data.test])):
            self.content(file)
        return self._reading(replace(data, loss=None))

    def _read(self, tables: Tables) -> "Reading":
        from patrec.lab.data.reading import read

        return read(tables, lambda file: self.table(file, tables.layout))


def _parsed(content: bytes, name: str, layout: LayoutSpec) -> "RawTable":
    from patrec.tables import Layout, parse_table

    return parse_table(content, name, Layout(**vars(layout)))
