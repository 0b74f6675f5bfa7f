"""What cannot be read gets a message that names the cause, and never a guess or a crash."""

import io
import zipfile

import numpy as np
import openpyxl
import pytest

from patrec.errors import PatrecError
from patrec.tables import Layout, parse_table, read_table, to_dataset


def read(saved, layout=None, **choices):
    data = saved.encode() if isinstance(saved, str) else saved
    return to_dataset([parse_table(data, "t.csv", layout or Layout())], **choices)


def archive(members):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        for name, parts in members.items():
            with file.open(name, "w") as member:
                member.writelines(parts)
    return out.getvalue()


def workbook(**cells):
    book = openpyxl.Workbook()
    for place, value in cells.items():
        book.active[place] = value
    book.save(out := io.BytesIO())
    return out.getvalue()


def lines(row):
    return "x,z,class\n" + "".join(row(i) + "\n" for i in range(24))


REPEATED = (
    b'<table:table><table:table-row table:number-rows-repeated="1000000"><table:table-cell '
    b'table:number-columns-repeated="16000" office:value="1"/></table:table-row></table:table>'
)
GOOD = "x,z,class\n" + "1.5,2,a\n2.5,3,b\n" * 200
REFUSED = {
    "empty": (lambda: " \n", "empty"),
    "header only": (lambda: "a,b,c\n", "No rows of numbers"),
    "prose": (
        lambda: "It was 1 of those days.\nNobody came.\nNot 1 soul.\nThe end\n",
        "not a table",
    ),
    "picture": (lambda: b"\x89PNG\r\n" + bytes(99), "a picture"),
    "MAT-file": (lambda: b"MATLAB 5.0 MAT-file" + bytes(99), "writematrix"),
    "binary": (lambda: bytes(range(256)) * 9, "neither a workbook nor text"),
    "web page": (lambda: "<!DOCTYPE html>\n1,2\n", "web page"),
    "JSON": (lambda: '[\n{"a": 1, "b": 2},\n{"a": 1, "b": 2}]', "JSON"),
    "archive": (lambda: archive({"a.csv": [b"1,2"]}), "Unpack it"),
    "cut workbook": (lambda: workbook(A1=1)[:2000], "damaged"),
    "cut xls": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "damaged"),
    "sparse ARFF": (lambda: "@attribute a real\n@data\n{0 1}\n", "sparse"),
    "bytes": (lambda: bytes(50 * 2**20 + 1), "50 MB"),
    "rows": (lambda: "1.5,a\n" * 200_001, "200,000 rows"),
    "very many rows": (lambda: "1\n" * 5_000_000, "200,000 rows"),
    "columns": (lambda: ("1.5," * 500 + "a\n") * 3, "501 columns, and the limit is 500"),
    "one endless line": (lambda: "1," * 5_000_000, "limit is 500"),
    "one endless line of blanks": (lambda: "1 " * 2_000_000, "limit is 500"),
    "classes": (lambda: "x,class\n" + "".join(f"1.5,c{k}\n" for k in range(51)), "limit is 50"),
    "far corners": (lambda: workbook(A1=1, XFD1048576=2), "1,048,576 rows and 16,384 columns"),
    "repeated cells": (lambda: archive({"content.xml": [REPEATED]}), "1,000,000 rows"),
    "expanding": (lambda: archive({"xl/workbook.xml": [bytes(2**20)] * 251}), "unpacks to more"),
    "word among numbers": (lambda: GOOD + "about 3,1,a\n", "line 402, “x” holds “about 3”"),
    "one value in other units": (lambda: GOOD + "3 mm,1,a\n", "“x” holds “3 mm”"),
    "underscore": (lambda: GOOD + "1_5,1,a\n", "“1_5”"),
    "words in the first row": (lambda: GOOD.replace("1.5,2", "tbd,tbd", 1), "line 2, “x” holds"),
    "mostly limits": (lambda: lines(lambda i: f"<{i}.5,2.5,a"), "“x” holds “<0.5”"),
    "mixed units": (lambda: lines(lambda i: f"{i}.5 {'mc'[i % 2]}m,2.5,a"), "“x” holds “0.5 mm”"),
    "one percentage": (lambda: GOOD + "43%,1,a\n", "“x” holds “43%”"),
    "bare decimal commas": (lambda: lines(lambda i: f"{i},5,2,25,a"), "Line 1 has 3 names"),
    "bare thousands": (lambda: "Birds\n" + lines(lambda i: f"{i}.5,1,200,a"), "Line 2 has 3 names"),
    "MATLAB's screen": (lambda: "X =\n\n   1.0e+03 *\n\n 1.2 0.1\n 2.2 0.3\n", "scaled or wrapped"),
    "UTF-16 without a mark": (lambda: GOOD.encode("utf-16-le"), "byte-order mark"),
    "long line": (lambda: GOOD + "1,5,2,a\n", "Line 402 has 4 cells"),
    "short line": (lambda: GOOD + "2,a\n1.5,2,a\n", "Line 402 has 2 cells"),
    "open quote": (lambda: GOOD.replace(",b", ',"b', 1), "Line 3 has a quote"),
    "no complete row": (lambda: "x,z,class\n1.5,,a\n,2.5,b\n", "no complete row"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_the_refusal_names_the_cause(case):
    make, cause = REFUSED[case]
    with pytest.raises(PatrecError, match=cause):
        read(make())


@pytest.mark.parametrize(
    ("saved", "option", "settings", "first"),
    [
        ("x;class\n1,234;a\n2,345;b\n", "decimal", Layout(decimal="comma"), 1.234),
        ("x;class\n1,234;a\n2,345;b\n", "decimal", Layout(decimal="point"), 1234),
        ("x;class\n1.234;a\n987;b\n", "decimal", Layout(decimal="comma"), 1234),
        ("x;w;class\n1,612;5,5;a\n2,345;6,5;b\n", "decimal", Layout(decimal="point"), 1612),
        ("x;w;class\n1,612;5,5;a\n2,345;6,5;b\n", "decimal", Layout(decimal="comma"), 1.612),
        ("x;w;class\n1,612;0,125;a\n987;6,5;b\n", "decimal", Layout(decimal="point"), 1612),
        ("x,class\n1.612,a\n987,b\n", "decimal", Layout(decimal="comma"), 1612),
        ("x;třída\n1,5;žluť\n2,5;b\n".encode("cp1250"), "encoding", Layout(encoding="cp1250"), 1.5),
        ("x\n1,5\n2,25\n3,75\n", "delimiter", Layout(delimiter="semicolon"), 1.5),
        ("1.5 2.5 3.5 4.5 5.5\n6.5 7.5 8.5 9.5 0.5\n", "samples", Layout(samples="columns"), 1.5),
    ],
)
def test_an_ambiguity_names_the_option_that_settles_it(saved, option, settings, first):
    with pytest.raises(PatrecError, match=f"option “{option}”"):
        read(saved)
    assert read(saved, settings).X[0, 0] == first


def test_thousands_commas_far_down_a_file_of_decimal_commas_are_a_question():
    saved = "x;mass;class\n" + "".join(f"{i},5;{100 + 2 * i:,};a\n" for i in range(600))
    with pytest.raises(PatrecError, match="“1,000” could mean 1000 or 1"):
        read(saved)
    assert read(saved, Layout(decimal="point")).X[-1].tolist() == [599.5, 1298]


def test_two_likely_labels_are_not_guessed_between():
    saved = "sex,x,colour\n" + "f,1.5,red\nm,2.5,red\nf,3.5,blue\n" * 3
    with pytest.raises(PatrecError, match=r"“sex”, “colour”.*option “label”"):
        read(saved)
    assert read(saved, label=3).classes == ("blue", "red")


def test_the_limits_themselves_are_allowed():
    assert len(read("1.5,a\n2.5,b\n" * 100_000).X) == 200_000
    assert read(("1.5," * 499 + "a\n") * 2, Layout(samples="rows"), label=500).X.shape == (2, 499)


def test_bad_choices_are_named(tmp_path):
    with pytest.raises(PatrecError, match=r"no column “9”.*1 to 3.*“x”, “z”, “class”"):
        read(GOOD, label=9)
    with pytest.raises(PatrecError, match="no encoding “klingon”"):
        read(GOOD, Layout(encoding="klingon"))
    with pytest.raises(PatrecError, match="no sheet “B”"):
        read(workbook(A1=1), Layout(sheet="B"))
    with pytest.raises(PatrecError, match="cannot be read"):
        read_table(tmp_path / "absent.csv")


@pytest.mark.parametrize("seed", range(20))
def test_damaged_text_is_read_or_refused_but_never_crashes(seed):
    rng = np.random.default_rng(seed)
    pieces = [*',;\t "\n\n|#%-.e', "1", "2.5", "0", "NA", "a", "class", "inf", "Total", "é", "\0"]
    for _ in range(60):
        saved = list(GOOD[: rng.choice([0, 30, 120, len(GOOD)])])
        for _ in range(rng.integers(1, 14)):
            saved.insert(rng.integers(len(saved) + 1), pieces[rng.integers(len(pieces))])
        layout = Layout(
            rng.choice([None, True, False]), samples=rng.choice([None, None, "columns"])
        )
        try:
            data = read("".join(saved), layout)
        except PatrecError:
            continue
        assert np.isfinite(data.X).all()
        assert data.X.shape == (len(data.lines), len(data.feature_names))
        assert data.y is None or set(data.y) == set(range(len(data.classes)))
