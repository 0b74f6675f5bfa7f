"""A file's bytes become a RawTable, whatever kind of file it is."""

import codecs
import re
from dataclasses import replace

from patrec.errors import PatrecError, UnsettledError, quoted
from patrec.tables.arff import from_arff, is_arff
from patrec.tables.delimited import from_text
from patrec.tables.limits import check_size
from patrec.tables.table import Layout, RawTable
from patrec.tables.workbook import from_workbook, is_workbook

AUTOMATIC = Layout()

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]
_WINDOWS = (
    "The text was read as Windows-1252. If names look garbled, set the option “encoding”, "
    "for instance to cp1250 or cp1251."
)
_MATLAB_DISPLAY = re.compile(r"^ *(1\.0e[+-]\d+ \*|Columns \d+ through \d+)\s*$", re.MULTILINE)
_MATLAB_MATRIX = re.compile(r"(\s*+)(?:\w+ *= *)?\[([-+\w\s.,;]*+)\][\s;]*")
_OTHER_FILES = {
    b"MATLAB ": "a MAT-file. In MATLAB, save the table with writematrix or writetable",
    b"%PDF": "a PDF document. Copy the table into a spreadsheet",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "compressed. Unpack it first",
    b"\x93NUMPY": "a NumPy array. Save it with numpy.savetxt",
    b"PAR1": "a Parquet file. Save it as CSV",
    b"{\\rtf": "rich text. Save it as plain text",
}


def parse_table(data: bytes, name: str, layout: Layout = AUTOMATIC) -> RawTable:
    """Understand delimited text, ARFF or a workbook. The content tells which, not the name."""
    try:
        check_size(len(data))
        for start, kind in _OTHER_FILES.items():
            if data.startswith(start) and (start != b"MATLAB " or b"MAT-file" in data[:30]):
                raise PatrecError(f"This is not a table: it is {kind}.")
        if is_workbook(data):
            return from_workbook(data, name, replace(layout, encoding=None))
        text, encoding = _decode(data, layout.encoding)
        table = parse_text(text, name, replace(layout, sheet=None))
        notes = (_WINDOWS,) if encoding == "cp1252" and not layout.encoding else ()
        decided = replace(table.layout, encoding=encoding)
        return replace(table, layout=decided, notes=(*notes, *table.notes))
    except PatrecError as error:
        error.args = (f"{quoted(name, 80)}: {error}",)
        raise


def parse_text(text: str, name: str, layout: Layout = AUTOMATIC) -> RawTable:
    """The same for text that needs no decoding."""
    start = text[:1000].lstrip()
    if not start and not text.strip():
        raise PatrecError("The file is empty.")
    if re.match(r"<(!doctype|html|\?xml|table|svg)|\[?\s*\{\s*\"|\[\s*\[", start, re.IGNORECASE):
        kind = "a web page or XML" if start[0] == "<" else "JSON or program text"
        raise PatrecError(f"This is not a table: it is {kind}. Save the data as CSV.")
    if shown := _MATLAB_DISPLAY.search(text[:1000]):
        raise PatrecError(
            f"{quoted(shown[0].strip())} shows that MATLAB has scaled or wrapped these numbers for "
            "its screen. Save them with writematrix."
        )
    if matrix := _MATLAB_MATRIX.fullmatch(text):
        text = matrix[1] + re.sub(r";[ \t]*(\r?\n)?", "\n", matrix[2])
    return from_arff(text, name) if is_arff(text) else from_text(text, name, layout)


def _decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    from charset_normalizer import from_bytes

    try:
        only = [codecs.lookup(encoding).name.removesuffix("-sig")] if encoding else _ENCODINGS
    except (LookupError, ValueError):
        raise PatrecError(
            f"There is no encoding {quoted(encoding)}. Try utf-8 or cp1252."
        ) from None
    # The library's statistics of language misjudge text that is nearly all digits, and would garble
    # good UTF-8. Given no chunk to assess, it goes by the byte-order mark and by validity alone.
    best = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=only, preemptive_behaviour=False
    ).best()
    if b"\0" in data[:1000] if best is None else str(best).count("\0", 0, 1000) > 10:
        raise PatrecError(
            "This is neither a workbook nor text. If it is UTF-16 without a byte-order mark, "
            "save it as UTF-8."
        )
    if best is None:
        raise UnsettledError(
            f"This is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}. Name its "
            "encoding, such as cp1250 or cp932, with the option “encoding”.",
            "encoding",
        )
    return str(best), best.encoding
