"""Which columns are the class and the features, and how two files are matched."""

import csv
import io

import numpy as np
import pytest
from sklearn import datasets

from patrec.errors import PatrecError
from patrec.tables import builtin, match, parse_table, read_table, to_dataset, write_csv
from tests.public_data import shared_data


def table(text, name="t.csv"):
    return parse_table(text.encode(), name)


def rows(header, row, n=24):
    return table(header + "\n" + "".join(row(i) + "\n" for i in range(n)))


@pytest.mark.parametrize(
    ("file", "shape", "label", "classes", "first"),
    [
        ("synth.tr", (250, 2), "yc", 2, 0.05100797),
        ("synth.te", (1000, 2), "yc", 2, -0.970990139),
        ("vowel.train", (528, 10), "y", 11, -3.639),
        ("vowel.test", (462, 10), "y", 11, -1.149),
        ("iris.data", (150, 4), "column 5", 3, 5.1),
        ("iris.arff", (150, 4), "class", 3, 5.1),
        ("seeds_dataset.txt", (210, 7), "column 8", 3, 15.26),
        ("breast-cancer-wisconsin.data", (683, 9), "column 11", 2, 5),
        ("winequality-red.csv", (1599, 11), "quality", 6, 7.4),
        ("penguins.csv", (342, 5), "species", 3, 39.1),
        ("faithful.dat", (272, 2), None, 0, 3.6),
    ],
)
def test_public_files_read_right_by_default(file, shape, label, classes, first):
    data = read_table(shared_data(file))
    assert (data.X.shape, data.label_name, len(data.classes)) == (shape, label, classes)
    assert data.X[0, 0] == first


@pytest.mark.parametrize("name", ["iris", "wine"])
def test_built_in_data_is_what_its_publisher_gives(name):
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    data = builtin.load(name)
    np.testing.assert_allclose(data.X, X, rtol=1e-9)
    np.testing.assert_array_equal(data.y, y)


def test_the_penguins_are_counted_and_credited():
    data = builtin.load("penguins")
    assert np.bincount(data.y).tolist() == [151, 68, 123]
    assert "Gorman" in data.notes[0]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("n", lambda i: i + 1),
        ("n", lambda i: 7 * i % 24),
        ("n", lambda i: 100 + i + i // 5),
        ("patient_id", lambda i: 37 * i % 101),
        ("", lambda i: 37 * i % 101),
    ],
)
def test_ids_are_set_aside_unless_the_user_insists(name, value):
    found = rows(f"{name},x,class", lambda i: f"{value(i)},{i}.5,{i % 2}")
    assert to_dataset([found]).feature_names == ("x",)
    assert to_dataset([found]).ignored[0].column == found.names[0]
    assert to_dataset([found], keep=[1]).X.shape == (24, 2)


def test_features_that_only_resemble_ids_stay():
    assert to_dataset([table("0,A\n1,A\n2,A\n3,B\n4,B\n5,B\n")]).X.shape == (6, 1)
    found = rows("acid,humid,class", lambda i: f"{37 * i % 101},{i * i},{i % 2}")
    assert to_dataset([found]).feature_names == ("acid", "humid")


def test_a_code_for_the_class_is_no_feature():
    data = to_dataset([rows("x,target,species", lambda i: f"{i}.5,{i % 2},{'ab'[i % 2]}")])
    assert (data.feature_names, data.classes) == (("x",), ("a", "b"))
    assert data.ignored == (("target", "it repeats the class"),)


def test_a_last_column_called_kind_is_the_class_beside_a_first_that_counts_legs():
    data = to_dataset([rows("legs,w,kind", lambda i: f"{i % 3 * 2},{i}.5,{'ab'[i % 2]}")])
    assert (data.feature_names, data.label_name) == (("legs", "w"), "kind")


def test_y_beside_x_is_a_coordinate():
    data = to_dataset([rows("x,y,colour", lambda i: f"{i % 5},{i % 3},{'ab'[i % 2]}")])
    assert (data.feature_names, data.label_name) == (("x", "y"), "colour")


def test_only_the_columns_in_use_cost_rows():
    data = to_dataset([table("x,note,class\n1.5,,a\n?,ok,b\n2.5,ok,\ninf,,b\n3.5,,b\n-,,a\n")])
    assert data.lines.tolist() == [2, 6]
    assert data.dropped == (
        ((3, 7), "“x” is missing"),
        ((5,), "“x” is infinite or too large"),
        ((4,), "the class is missing"),
    )


@pytest.mark.parametrize(("true", "false"), [("TRUE", "FALSE"), ("WAHR", "FALSCH")])
def test_true_and_false_are_one_and_zero(true, false):
    data = to_dataset([table(f"x,wet,class\n1.5,{true},a\n2.5,{false},b\n")])
    assert data.X.tolist() == [[1.5, 1], [2.5, 0]]


def test_a_slip_in_spelling_is_mended_but_genotypes_stay_apart():
    slip = to_dataset(
        [rows("x,class", lambda i: f"{i}.5,{'cat' if i == 0 else ['Cat', 'Dog'][i % 2]}")]
    )
    assert (slip.classes, slip.notes) == (("Cat", "Dog"), ("The class “cat” was read as “Cat”.",))
    assert len(to_dataset([rows("x,class", lambda i: f"{i}.5,{['AA', 'Aa'][i % 2]}")]).classes) == 2


def test_numeric_classes_are_in_numeric_order_however_they_are_written():
    assert to_dataset([table("x,class\n1.5,10\n2.5,-1\n3.5,2.0\n4.5,2\n")]).classes == (
        "-1",
        "2",
        "10",
    )


def test_several_files_are_a_class_each_and_a_column_that_names_them_is_set_aside():
    cats, dogs = (
        table("x,z,g\n1.5,2,1\n2.5,3,1\n", "cats.csv"),
        table("z;g;x\n7;2;8,5\n", "dogs.txt"),
    )
    data = to_dataset([cats, dogs])
    assert (data.classes, data.y.tolist()) == (("cats", "dogs"), [0, 0, 1])
    assert data.X.tolist() == [[1.5, 2], [2.5, 3], [8.5, 7]]
    assert match(table("x,z,class\n1,1,dogs\n"), data).y.tolist() == [1]


TRAINING = "id,Bill length,mass,class\n1,1.5,10,a\n2,2.5,20,b\n3,3.5,30,c\n"


@pytest.mark.parametrize(
    ("test", "y"),
    [
        ("class,extra,MASS,Bill.length\nc,0,40,4.5\n", [2]),
        ("9,4.5,40,c\n", [2]),
        ("mass,Bill length\n40,4.5\n", None),
        ("mass,Bill length,class\n40,4.5,?\n", None),
        ("9,4.5,40\n", None),
        ("4.5,40\n", None),
    ],
)
def test_a_test_file_is_matched_by_name_or_else_by_position(test, y):
    found = match(table(test), to_dataset([table(TRAINING)]))
    assert (found.X.tolist(), found.classes) == ([[4.5, 40]], ("a", "b", "c"))
    assert (None if found.y is None else found.y.tolist()) == y


def test_a_test_file_that_does_not_fit_is_explained():
    data = to_dataset([table(TRAINING)])
    with pytest.raises(PatrecError, match="lacks “mass”"):
        match(table("Bill length,class\n1.5,a\n"), data)
    with pytest.raises(PatrecError, match="not those of the training data"):
        match(table("1,1.5,10,0\n2,2.5,20,1\n"), data)
    found = match(table("1,1.5,10,a\n2,2.5,20,new\n"), data)
    assert (found.classes[3], found.y.tolist()) == ("new", [0, 3])


def test_written_text_is_never_a_formula_and_comes_back_as_it_was():
    names = ["=1+1", "+A1", "-x", "@SUM(A1)", "a;=2", 'é "q", r', "-1"]
    saved = write_csv(["=x", "class"], [[np.float64(-1 / 3), name] for name in names])
    cells = [cell for row in csv.reader(io.StringIO(saved.decode("utf-8-sig"))) for cell in row]
    assert {cell for cell in cells if cell[0] in "=+-@"} == {repr(-1 / 3), "-1"}
    assert b'"a;=2"' in saved
    data = to_dataset([parse_table(saved, "t")])
    assert [data.classes[k] for k in data.y] == names
    assert (data.feature_names, data.X[0, 0]) == (("=x",), -1 / 3)


def test_words_first_and_a_code_last_is_a_question_unless_the_words_are_dates():
    with pytest.raises(PatrecError, match="“sex”, “sick”"):
        to_dataset([rows("sex,x,sick", lambda i: f"{'fm'[i % 2]},{i}.5,{i // 12}")])
    dated = rows("day,x,sick", lambda i: f"0{1 + i % 3}.02.2020,{i}.5,{i // 12}")
    assert to_dataset([dated]).label_name == "sick"


def test_classes_that_start_with_a_digit_keep_their_names():
    assert to_dataset([rows("x,drive", lambda i: f"{i}.5,{2 + i % 2 * 2}WD")]).classes == (
        "2WD",
        "4WD",
    )


def test_a_column_of_remarks_does_not_hide_the_class():
    found = rows("x,grade,remarks", lambda i: f"{i}.5,{i % 2},{'checked' * (i == 3)}")
    assert to_dataset([found]).label_name == "grade"


@pytest.mark.parametrize(
    ("name", "n"),
    [("x", 12), ("x1", 60), ("age", 60), ("Dose (mg)", 60), ("time_s", 60)],
)
def test_a_measurement_that_counts_up_stays_a_feature_with_a_note(name, n):
    data = to_dataset([rows(f"{name},w,class", lambda i: f"{i},{i}.5,{'ab'[i % 2]}", n)])
    assert data.feature_names == (name, "w")
    assert f"“{name}” is used as a feature, though it could be a row number" in data.notes[0]


@pytest.mark.parametrize(
    ("name", "n"),
    [("", 12), ("id", 12), ("No", 12), ("Lfd. Nr.", 12), ("X", 12), ("V1", 12), ("flower", 60)],
)
def test_row_numbers_are_set_aside_with_the_way_to_keep_them(name, n):
    found = rows(f"{name},w,class", lambda i: f"{i + 1},{i}.5,{'ab'[i % 2]}", n)
    data = to_dataset([found])
    assert data.feature_names == ("w",)
    assert "it numbers the rows" in data.notes[0]
    assert "“keep”" in data.notes[0]
    assert to_dataset([found], keep=[1]).notes == ()


def test_a_trailing_minus_makes_a_number_negative_but_a_grade_stays_a_class():
    data = to_dataset([table("x,class\n1.5-,2-\n12-,2+\n3,2-\n")])
    assert (data.X[:, 0].tolist(), data.classes) == ([-1.5, -12, 3], ("2+", "2-"))


@pytest.mark.parametrize("header", ["Länge,w,class", ""])
def test_a_short_count_that_no_name_explains_is_a_question(header):
    found = rows(header, lambda i: f"{i + 1},{i}.5,{'ab'[i // 6]}", 12)
    with pytest.raises(PatrecError, match=r"could identify the rows.*“ignore”.*“keep”"):
        to_dataset([found])
    assert [to_dataset([found], **{way: [1]}).X.shape[1] for way in ("ignore", "keep")] == [1, 2]


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("date", lambda i: 45_000 + 3 * i, "it holds dates"),
        ("bird", lambda i: 501 + i, "it numbers the rows"),
        ("k", lambda i: 1 + i % 2, "it repeats the class"),
    ],
)
def test_numbers_that_measure_nothing_are_set_aside(name, value, reason):
    data = to_dataset([rows(f"x,{name},kind", lambda i: f"{i}.5,{value(i)},{'ab'[i % 2]}")])
    assert (data.feature_names, data.label_name) == (("x",), "kind")
    assert data.ignored[0].reason.startswith(reason)


def test_round_prices_in_the_first_column_are_no_ids():
    found = rows("", lambda i: f"{150_000 + 7_300 * i},{i}.5,{'ab'[i % 2]}")
    assert to_dataset([found]).X[1].tolist() == [157_300, 1.5]


@pytest.mark.parametrize(
    ("header", "row", "label"),
    [
        ("group,x,year", lambda i: f"{i % 2},{i}.5,{2007 + i % 3}", "group"),
        ("age,x,sick", lambda i: f"{20 + i % 5},{i}.5,{i % 2}", "sick"),
        ("x,kind,z", lambda i: f"{i}.5,{'ab'[i % 2]},{i}.25", "kind"),
        ("x,wet,sick", lambda i: f"{i}.5,{['yes', 'no'][i // 12]},{i % 2}", "sick"),
        ("", lambda i: f"{'mfi'[i % 3]},{i}.5,{'ab'[i % 2]}", "column 3"),
    ],
)
def test_the_only_likely_column_is_the_class(header, row, label):
    assert to_dataset([rows(header, row)]).label_name == label


def test_an_arff_file_keeps_its_class_last():
    head = "@attribute sex {m,f}\n@attribute x real\n@attribute play {a,b}\n@data"
    found = rows(head, lambda i: f"{'mf'[i // 12]},{i}.5,{'ab'[i % 2]}")
    assert to_dataset([found]).label_name == "play"


@pytest.mark.parametrize(
    ("header", "row", "question"),
    [
        ("fate,x,sex", lambda i: f"{i % 2},{i}.5,{'mf'[i // 12]}", "any of “fate”, “sex”"),
        ("group,x,rating", lambda i: f"{i % 2},{i}.5,{i % 5}", "any of “group”, “rating”"),
        ("x,kind,legs", lambda i: f"{i}.5,{'ab'[i % 2]},{i % 3}", "any of “kind”, “legs”"),
        ("label,x,kind", lambda i: f"s{i},{i}.5,{'ab'[i % 2]}", "24 different values in 24 rows"),
        ("kind,x,z", lambda i: f"{'abc'[i // 8] * (i % 8 == 0)},{i}.5,{i}.25", "first row only"),
        ("x,a,b,c", lambda i: f"{i}.5,{['1,0,0', '0,1,0', '0,0,1'][i % 3]}", "share out one set"),
    ],
)
def test_a_doubtful_class_is_a_question(header, row, question):
    with pytest.raises(PatrecError, match=f"{question}.*option “label”"):
        to_dataset([rows(header, row)])


def test_a_class_typed_in_two_cases_is_one_but_letters_are_not():
    words = rows("x,class", lambda i: f"{i}.5,{['Cat', 'cat', 'Dog'][i % 3]}")
    assert to_dataset([words]).classes == ("Cat", "Dog")
    assert to_dataset([rows("x,class", lambda i: f"{i}.5,{'Aa'[i % 2]}")]).classes == ("A", "a")


@pytest.mark.parametrize("names", [("train.csv", "Birds_Test.csv"), ("a.tr", "a.te")])
def test_a_training_file_and_its_test_file_are_not_two_classes(names):
    with pytest.raises(PatrecError, match="give it as the test file"):
        to_dataset([table("x,kind\n1.5,0\n2.5,1\n", name) for name in names])


def test_yes_and_no_taken_as_the_class_is_reported():
    data = to_dataset([rows("x,wet", lambda i: f"{i}.5,{['yes', 'no'][i % 2]}")])
    assert data.notes[0].startswith("“wet” was taken as the class")
