"""Users' files become data: bytes -> `parse_table` -> RawTable -> `to_dataset` -> Dataset."""

from patrec.tables import builtin
from patrec.tables.dataset import Dataset, match, to_dataset
from patrec.tables.files import open_table, read_table, write_csv
from patrec.tables.parse import parse_table
from patrec.tables.table import Layout, RawTable

__all__ = [
    "Dataset",
    "Layout",
    "RawTable",
    "builtin",
    "match",
    "open_table",
    "parse_table",
    "read_table",
    "to_dataset",
    "write_csv",
]
