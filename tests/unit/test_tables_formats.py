"""One small table, saved in the ways that people and their programs save it."""

import csv
import io
import zipfile
from struct import pack

import numpy as np
import openpyxl
import pandas as pd
import pytest

from patrec.tables import Layout, parse_table, to_dataset

NAMES = ["length", "Größe", "mass", "kind"]
CLASSES = ("Adélie", "big bird")


def sample(n):
    rng = np.random.default_rng(n)
    X = np.round(rng.normal([5, -1, 3000], [1, 2, 900], (n, 3)), 2)
    y = np.arange(n) // 2 % 2
    return X, y, [[*x, CLASSES[k]] for x, k in zip(X.tolist(), y, strict=True)]


def text(rows, delimiter=",", header=NAMES, number=repr, **style):
    out = io.StringIO()
    cells = [[number(v) if isinstance(v, float) else v for v in row] for row in rows]
    writer = csv.writer(out, delimiter=delimiter, lineterminator="\n", **style)
    writer.writerows([header, *cells] if header else cells)
    return out.getvalue()


def xlsx(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def xls(rows):
    """Excel 97's records, as the one stream of a compound file with 4,096-byte sectors."""

    def record(kind, body=b""):
        return pack("<HH", kind, len(body)) + body

    def cell(i, j, v):
        if isinstance(v, float):
            return record(0x203, pack("<3Hd", i, j, 0, v))
        return record(0x204, pack("<4HB", i, j, 0, len(v), 1) + v.encode("utf-16-le"))

    def entry(name, kind, child, start, size):
        title = (name + "\0").encode("utf-16-le")
        return pack("<64sHBB3i36xiQ", title, len(title), kind, 1, -1, -1, child, start, size)

    book, sheet = (record(0x809, pack("<HH12x", 0x600, kind)) for kind in (5, 16))
    book += record(0x85, pack("<I4B1s", len(book) + 17, 0, 0, 1, 0, b"A")) + record(10)
    cells = b"".join(cell(i, j, v) for i, row in enumerate(rows) for j, v in enumerate(row))
    stream = book + sheet + cells + record(10)
    count = len(stream) // 4096 + 1
    header = pack("<8s16x5H6x", bytes.fromhex("d0cf11e0a1b11ae1"), 62, 4, 0xFFFE, 12, 6)
    header += pack("<10i", 1, 1, 1, 0, 4096, -2, 0, -2, 0, 0) + b"\xff" * 432
    chain = pack(f"<{count + 2}i", -3, -2, *range(3, count + 2), -2).ljust(4096, b"\xff")
    names = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, 4096 * count)
    parts = header.ljust(4096, b"\0"), chain, names.ljust(4096, b"\0"), stream
    return b"".join(parts).ljust(4096 * (count + 3), b"\0")


def ods(rows, extra=""):
    def cell(v):
        if isinstance(v, float):
            return f'<table:table-cell office:value-type="float" office:value="{v}"/>'
        return (
            f'<table:table-cell office:value-type="string"><text:p>{v}</text:p></table:table-cell>'
        )

    body = "".join(f"<table:table-row>{''.join(map(cell, r))}</table:table-row>" for r in rows)
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            '<office:document-content><office:body><office:spreadsheet><table:table table:name="A">'
            f"{body}{extra}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return out.getvalue()


def german(value):
    return f"{value:,.2f}".translate(str.maketrans(".,", ",."))


def after(line, extra):
    return lambda rows: "\n".join(np.insert(text(rows).split("\n"), line, extra).tolist())


def numbered(rows):
    return [[i + 1, *row] for i, row in enumerate(rows)]


def arff(rows):
    head = "".join(f"@attribute '{name}' numeric\n" for name in NAMES[:3])
    data = text(rows, header=None, quotechar="'", quoting=csv.QUOTE_ALL)
    return f"% 1, 2\n@RELATION r\n{head}@attribute kind {{a,b}}\n\n@DATA\n{data}%\n% end"


EMPTY_REST = (
    '<table:table-row table:number-rows-repeated="1048000">'
    '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
)
WAYS = {
    "plain": text,
    "no header": lambda r: text(r, header=None),
    "tabs": lambda r: text(r, "\t"),
    "spaces": lambda r: text(r, " ", number="{:12.7e}".format).replace(" -", "   -"),
    "semicolons and decimal commas": lambda r: text(r, ";", number=german),
    "tabs and decimal commas": lambda r: text(r, "\t", None, number=german),
    "quoted decimal commas": lambda r: text(r, number=german),
    "thousands": lambda r: text(r, number="{:,.2f}".format),
    "French": lambda r: text(r, ";", number=lambda v: german(v).replace(".", "\u202f")),
    "accounting": lambda r: text(r, number=lambda v: f"({-v:,})" if v < 0 else f"{v:,} "),
    "accounting in dollars": lambda r: text(r, number=lambda v: f" $({-v})" if v < 0 else f" ${v}"),
    "minus signs": lambda r: text(r).replace("-", "−"),
    "units in cells": lambda r: text([[f"{a} mm", *rest] for a, *rest in r]),
    "all quoted": lambda r: text(r, quoting=csv.QUOTE_ALL),
    "spaces after commas": lambda r: text(r, quoting=csv.QUOTE_ALL).replace(",", ", "),
    "Windows line ends": lambda r: text(r).replace("\n", "\r\n"),
    "Mac line ends": lambda r: text(r).replace("\n", "\r"),
    "byte-order mark": lambda r: text(r).encode("utf-8-sig"),
    "UTF-16": lambda r: text(r, "\t").encode("utf-16"),
    "Windows-1252": lambda r: text(r, ";").encode("cp1252"),
    "decomposed accents": lambda r: text(r).replace("é", "e\u0301", 3),
    "titles": lambda r: "Birds of 2021,,,\nExported,2021-03-04,,\n,,,\n" + text(r),
    "title and no header": lambda r: "Birds of 2021\n\n" + text(r, header=None),
    "prose above no header": lambda r: "Birds, spring\n" + text(r, header=None),
    "comments": lambda r: "# made by hand, 3 of us\n" + text(r) + "# 1 more to come\n",
    "sep line": lambda r: "sep=;\n" + text(r, ";"),
    "row of units": after(1, "(cm),(cm),(g),"),
    "blank rows": after(5, ["", "  ", ",,,"]),
    "header repeated": after(7, ",".join(NAMES)),
    "totals": lambda r: text([*r, [1.0, 2.0, 3.0, "Total"], [1.0, 2.0, 3.0, "SD"]]),
    "subtotals": after(3, "1,2,3,Adélie Total"),
    "footer": lambda r: text(r) + "\nSource: our survey\n",
    "margins": lambda r: text([["", *row, ""] for row in r], header=["", *NAMES, ""]) + ",,,,,\n",
    "doubled tabs": lambda r: text([r[0], [r[1][0], "", *r[1][1:]], *r[2:]], "\t", None),
    "label first": lambda r: text([[row[3], *row[:3]] for row in r], header=None),
    "R write.csv": lambda r: text(numbered(r), header=["", *NAMES], quoting=csv.QUOTE_ALL),
    "R write.table": lambda r: text(numbered(r), " ", quoting=csv.QUOTE_ALL),
    "pandas without names": lambda r: pd.DataFrame(r).to_csv(),
    "pandas without names or index": lambda r: pd.DataFrame(r).to_csv(index=False),
    "NumPy savetxt": lambda r: "# " + text(r, " "),
    "Markdown": lambda r: (
        "```\n" + text([["", *row, ""] for row in [NAMES, ["---"] * 4, *r]], "|", None) + "```"
    ),
    "samples in columns": lambda r: text(zip(*r, strict=True), header=None),
    "named samples in columns": lambda r: text(zip(NAMES, *r, strict=True), "\t", None),
    "ARFF": arff,
    "xlsx": lambda r: xlsx([NAMES, *r]),
    "xlsx after a cover sheet": lambda r: xlsx([["Read me"]], [["Birds"], [], NAMES, *r]),
    "xls": lambda r: xls([NAMES, *r]),
    "ods": lambda r: ods([NAMES, *r], EMPTY_REST),
}


@pytest.mark.parametrize("n", [12, 320], ids=["short", "long enough for the fast path"])
@pytest.mark.parametrize("way", WAYS)
def test_every_ordinary_way_of_saving_gives_the_same_data(way, n):
    X, y, rows = sample(n)
    saved = WAYS[way](rows)
    data = to_dataset([parse_table(saved.encode() if isinstance(saved, str) else saved, "t")])
    np.testing.assert_array_equal(data.X, X)
    np.testing.assert_array_equal(data.y, y)
    assert data.classes == CLASSES
    assert data.feature_names[1] in ("Größe", "column 2", "column 3", "1")
    assert not data.dropped


@pytest.mark.parametrize("word", ["迸唱附撮", "Buë Lénü-Niçgâmô", "Зиги Дусето", "𝛼 ✅", "µ"])
def test_utf8_is_never_taken_for_another_encoding(word):
    rows = [[*row[:3], word if row[3] == CLASSES[0] else "z"] for row in sample(40)[2]]
    assert word in to_dataset([parse_table(text(rows).encode(), "t")]).classes


def test_another_code_page_gives_the_numbers_and_names_its_option():
    saved = "x;класс\n1,5;да\n2,5;нет\n3,5;да\n4,5;нет\n".encode("cp1251")
    guessed = to_dataset([parse_table(saved, "t")])
    assert guessed.X[:, 0].tolist() == [1.5, 2.5, 3.5, 4.5]
    assert "“encoding”" in guessed.notes[0]
    assert to_dataset([parse_table(saved, "t", Layout(encoding="cp1251"))]).classes == ("да", "нет")


def test_a_table_says_what_was_decided_and_its_layout_reads_it_again():
    saved = "Title\na;b\n1,5;x\n\nNA;y\n".encode("utf-16")
    table = parse_table(saved, "t")
    assert table.layout == Layout(True, ";", ",", "rows", None, "utf_16")
    assert (table.names, table.preview()) == (("a", "b"), [["1.5", "x"], ["", "y"]])
    assert table.lines.tolist() == [3, 5]
    assert parse_table(saved, "t", table.layout).preview() == table.preview()


def test_a_sheet_can_be_chosen():
    saved = xlsx([["a"], [1.5], [2.5]], [["b", "c"], [1.234, "7,5"]])
    first = parse_table(saved, "t")
    assert (first.names, first.sheets) == (("a",), ("Sheet", "Sheet1"))
    assert "“Sheet1”" in first.notes[0]
    assert parse_table(saved, "t", Layout(sheet="Sheet1")).preview() == [["1.234", "7.5"]]


@pytest.mark.parametrize("seed", range(150))
def test_random_tables_in_random_dialects_are_read_exactly(seed):
    rng = np.random.default_rng(seed)
    n, d = rng.choice([24, 60, 330]), rng.integers(1, 7)
    X = np.round(rng.normal(size=(n, d)) * 10.0 ** rng.integers(0, 5, d), rng.choice([1, 2, 4]))
    y = rng.permutation(np.arange(n) % 3)
    classes = [("0", "1", "2"), ("a", "b c", 'd,"e";f'), ("None", "é", "ü")][rng.integers(3)]
    delimiter, header = rng.choice(list(",;\t ")), rng.random() < 0.5
    comma = delimiter in ";\t" and rng.random() < 0.5
    rows = [[*x, classes[k]] for x, k in zip(X.tolist(), y, strict=True)]
    gaps = rng.choice(n, rng.integers(3), replace=False)
    for i in gaps:
        rows[i][rng.integers(d)] = rng.choice(["NA", "?", "NaN", "" if delimiter != " " else "n/a"])
    if rng.random() < 0.3:
        rows = [[row[-1], *row[:-1]] for row in rows]
    names = [f"v {j}" for j in range(d + 1)] if header else None
    saved = text(rows, delimiter, names, lambda v: repr(v).replace(".", "," if comma else "."))
    saved = rng.choice(["", "\n", "Results\n\n"]) + saved.replace("\n", rng.choice(["\n", "\r\n"]))
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    data = to_dataset([parse_table(saved.encode(encoding), "t")])
    np.testing.assert_array_equal(data.X, np.delete(X, gaps, axis=0))
    assert [data.classes[k] for k in data.y] == [classes[k] for k in np.delete(y, gaps)]
    assert sum(len(part.rows) for part in data.dropped) == len(gaps)


@pytest.mark.parametrize("above", ["My data", "bill length mass class"])
def test_a_line_whose_words_do_not_fit_the_columns_does_not_name_them(above):
    data = to_dataset([parse_table(f"{above}\n7 2.5 a\n7 1.5 b\n".encode(), "t")])
    assert (data.feature_names, data.X[0].tolist()) == (("column 1", "column 2"), [7, 2.5])
    assert "line 1" in data.notes[0]


@pytest.mark.parametrize("pairs", [3, 200])
def test_a_class_called_average_is_not_a_row_of_totals(pairs):
    assert len(parse_table(b"x,grade\n" + b"1.5,good\n2.5,average\n" * pairs, "t")) == 2 * pairs


@pytest.mark.parametrize("header", [[400, 410, 420, "type"], [2021, 2020, 2019, "g"], [1, 2, 3, 4]])
def test_a_header_of_numbers_is_not_a_sample(header):
    X, _, rows = sample(40)
    data = to_dataset([parse_table(text(rows, header=header).encode(), "t")])
    assert data.feature_names == tuple(map(str, header[:3]))
    np.testing.assert_array_equal(data.X, X)


def test_a_sample_is_not_a_header_for_having_a_class_called_target():
    saved = b"1,2,3,target\n" * 40 + b"4,5,6,clutter\n" * 90
    assert len(parse_table(saved, "t")) == 130


def test_numbered_items_in_brackets_stay_names():
    data = to_dataset([parse_table(b"(1),(2),kind\n1,5,(1)\n2,6,(2)\n4,7,(1)\n3,9,(2)\n", "t")])
    assert (data.feature_names, data.classes) == (("(1)", "(2)"), ("(1)", "(2)"))


@pytest.mark.parametrize("gap", ["", "NA", "?"])
@pytest.mark.parametrize("column", [0, 2])
def test_a_gap_far_down_a_long_file_costs_only_its_row(gap, column):
    X, _, rows = sample(20_000)
    rows[-2][column] = gap
    saved = text(rows, ";").replace(".", ",").replace("\n", "\r\n")
    data = to_dataset([parse_table(saved.encode(), "t")])
    np.testing.assert_array_equal(data.X, np.delete(X, -2, axis=0))
    assert data.dropped[0].rows == (20_000,)


@pytest.mark.parametrize("gap", ["\xa0", "\xa0\xa0\xa0", " \xa0"])
@pytest.mark.parametrize("n", [6, 400])
def test_no_break_spaces_from_a_web_page_part_columns(gap, n):
    rows = [["x", "w", "class"], *([f"{i}.5", f"-{i}.25", "ab"[i % 2]] for i in range(n))]
    data = to_dataset([parse_table("\n".join(map(gap.join, rows)).encode(), "copied")])
    assert (data.feature_names, data.classes) == (("x", "w"), ("a", "b"))
    assert data.X.tolist() == [[i + 0.5, -i - 0.25] for i in range(n)]


def test_one_no_break_space_among_ordinary_blanks_stays_in_its_cell():
    text = "x w class\n1\xa0200.5 2.5 big\xa0bird\n3.5 4.5 tit\n"
    data = to_dataset([parse_table(text.encode(), "typed")])
    assert (data.X[:, 0].tolist(), data.classes) == ([1200.5, 3.5], ("big bird", "tit"))


@pytest.mark.parametrize("n", [6, 400])
@pytest.mark.parametrize(
    ("first", "second", "values"),
    [
        ("5,5", "2.736", [5.5, 2736]),
        ("5,5", "2.736e3", [5.5, 2736]),
        ("5.5", "2,736", [5.5, 2736]),
        ("5.5", "2.736", [5.5, 2.736]),
        ("0,125", "2,736", [0.125, 2.736]),
    ],
)
def test_a_column_that_proves_its_decimal_mark_settles_its_neighbour(first, second, values, n):
    saved = "x;w;class\n" + f"{first};{second};a\n" * n
    assert to_dataset([parse_table(saved.encode(), "t")]).X.tolist() == [values] * n


def test_a_matrix_typed_as_in_matlab_is_a_table():
    table = parse_table(b"X = [1.5 2 1; 2.5 3 1;\n 3.5 4 2];\n", "t")
    assert table.preview() == [["1.5", "2", "1"], ["2.5", "3", "1"], ["3.5", "4", "2"]]


def test_a_name_that_ends_in_max_is_no_subtotal():
    assert len(parse_table(b"model,x\nPro,1.5\nPro Max,2.5\nAir,3.5\n", "t")) == 3


@pytest.mark.parametrize("n", [8, 400])
@pytest.mark.parametrize("marks", [",.", ";,"])
def test_numbers_written_to_three_places_are_not_thousands(marks, n):
    rows = [[0.25, 87.5, "a"], [0.5, 130.0, "b"]] * n
    saved = text(rows, marks[0], None, lambda v: f"{v:.3f}".replace(".", marks[1]))
    assert to_dataset([parse_table(saved.encode(), "t")]).X.tolist() == [row[:2] for row in rows]


@pytest.mark.parametrize("units", [",mm,g,,", ",mm,g"])
def test_a_row_of_units_that_stops_short_is_no_sign_of_split_numbers(units):
    table = parse_table(f"id,x,w,z,kind\n{units}\n1,5,20,3,a\n2,6,30,4,b\n".encode(), "t")
    assert (table.names, len(table)) == (("id", "x", "w", "z", "kind"), 2)
