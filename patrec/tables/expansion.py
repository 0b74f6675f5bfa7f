"""Refuse a small workbook that would fill the memory when opened.

The workbook reader lays a sheet out as one full rectangle, and cannot be stopped once it starts:
two cells in opposite corners ask it for 17 billion cells. So the sheets are measured
first, without keeping them.
"""

import io
import zipfile
import zlib
from xml.parsers import expat

from patrec.errors import PatrecError
from patrec.tables.limits import MOST_SHEET_CELLS, MOST_UNPACKED_BYTES


def check_expansion(data: bytes) -> None:
    if not data.startswith(b"PK"):
        return  # xls is not compressed, and its sheets end at 65,536 rows of 256 cells
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
                raise PatrecError(
                    "This is an archive or a document, not an xlsx or ods workbook. "
                    "Unpack it, or save the table as CSV."
                )
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise PatrecError(
                    f"The workbook unpacks to more than the limit of {MOST_UNPACKED_BYTES >> 20} "
                    "MB. Save the sheet as CSV."
                )
            for name in archive.namelist():
                # Reading a member to its end also proves that it is no larger than it claims.
                with archive.open(name) as member:
                    if name.endswith(".xml") and archive.getinfo(name).file_size:
                        _Measure().parser.ParseFile(member)
                    member.read()
    except PatrecError:
        raise
    except (zipfile.BadZipFile, zlib.error, expat.ExpatError, RuntimeError, ValueError, EOFError):
        raise PatrecError("The workbook is damaged, or has a password. Save it again.") from None


class _Measure:
    """Follows the position in a sheet's XML, and stops at the first value that lies too far out."""

    def __init__(self) -> None:
        self.row = self.column = self.height = self.width = self.earlier = 0
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self.enter

    def enter(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "c" if reference := attributes.get("r"):
                letters = reference.rstrip("0123456789")
                self.row, self.column = int(reference[len(letters) :]), 0
                for letter in letters[:8].upper():
                    self.column = 26 * self.column + ord(letter) - 64
            case "c":
                self.column += 1
            case "v" | "is":
                self.reach()
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
            case "table-row":
                self.row += int(attributes.get("table:number-rows-repeated", 1))
                self.column = 0
            case "table-cell" | "covered-table-cell":
                self.column += int(attributes.get("table:number-columns-repeated", 1))
                if any("value" in name or "formula" in name for name in attributes):
                    self.reach()
            case "table":  # an ods file's sheets are all opened at once
                self.earlier += self.height * self.width
                self.row = self.height = self.width = 0

    def reach(self) -> None:
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        if self.earlier + self.height * self.width > MOST_SHEET_CELLS:
            raise PatrecError(
                f"A sheet spreads over {self.height:,} rows and {self.width:,} columns, more than "
                f"the limit of {MOST_SHEET_CELLS:,} cells. Clear what lies outside the table, or "
                "save the table as CSV."
            )
