"""Opening tables, and changing how they are read."""

import csv
import io
from dataclasses import replace

import numpy as np
import pytest

from patrec import PatrecError
from patrec.lab import dumps, loads
from patrec.lab.scenario.methods import RuleSpec
from patrec.lab.scenario.scenario import File, Tables
from patrec.lab.scene.blocks import Group, controls_in
from patrec.lab.sidebar.importing import sorted_out
from patrec.lab.sidebar.menu import REAL_DATA
from patrec.tables.builtin import CATALOGUE
from tests.public_data import shared_data

PLAIN = "id,length,width,kind\n" + "".join(
    f"{k + 1},{k % 7 + 5 * (k % 2)}.5,{k * k % 11}.25,{'ab'[k % 2]}\n" for k in range(30)
)


def opened(drive, text=PLAIN, name="plain.csv"):
    return drive().use("Open data", files=[(name, text.encode())])


def rows_of(download):
    assert download.text.startswith("\ufeff")
    return list(csv.reader(io.StringIO(download.text[1:])))


def settling(lab):
    (group,) = (group for group in lab.blocks(Group) if group.id == "settling")
    return [control.name for control in controls_in(group.blocks)]


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("synth.tr", "250 rows, 2 features, 2 classes"),
        ("synth.te", "1,000 rows, 2 features, 2 classes"),
        ("vowel.train", "528 rows, 10 features, 11 classes"),
        ("vowel.test", "462 rows, 10 features, 11 classes"),
        ("iris.data", "150 rows, 4 features, 3 classes"),
        ("iris.arff", "150 rows, 4 features, 3 classes"),
        ("seeds_dataset.txt", "210 rows, 7 features, 3 classes"),
        ("breast-cancer-wisconsin.data", "683 rows (16 more left out), 9 features, 2 classes"),
        ("winequality-red.csv", "1,599 rows, 11 features, 6 classes"),
        ("penguins.csv", "342 rows (2 more left out)"),
        ("faithful.dat", "272 rows, 2 features, no classes"),
    ],
)
def test_public_files_are_read_right_and_every_tab_shows_them(drive, name, size):
    lab = drive().use("Open data", files=[(name, shared_data(name).read_bytes())])
    assert size in lab.notes()
    assert "never leaves this device" in lab.notes()
    for view, _ in lab.control("View").choices:
        picture = next(lab.lab.render(replace(lab.scenario, view=view))).picture
        assert picture.plots or picture.caption


def test_the_preview_shows_roles_and_lets_them_be_changed(drive):
    lab = opened(drive).use("View", "table")
    roles = [lab.control(f"Role of {name}").text for name in ("id", "length", "width", "kind")]
    assert roles == ["ignored", "feature", "feature", "label"]
    assert "it numbers the rows" in lab.notes()
    assert lab.table("First rows")["3"]["length"].text == "6.5"
    lab.use("Role of id", "feature").use("Role of width", "ignored")
    assert lab.results.data.features == ("id", "length")
    assert loads(dumps(lab.scenario)) == lab.scenario
    assert lab.use("Label", "other").results.data.names == ()
    assert "chooses" not in lab.use("View", "map").notes()
    assert lab.use("View", "table").results.entries == ()
    assert lab.use("Role of kind", "label").results.data.names == ("a", "b")


@pytest.mark.parametrize(
    ("text", "control", "choice", "features"),
    [
        ("colour,u,size\n" + "red,1.5,big\nblue,2.5,big\nred,4.5,wee\n" * 4, "Label", "2", 1),
        ("1.5,2.5,3.5,4.5,5.5,6.5,7.5\n2.5,1.5,0.5,4.5,3.5,8.5,9.5\n", "Samples", "columns", 2),
        ("1.5,2.5," * 300 + "1\n" + "3.5,0.5," * 300 + "2\n", "Samples", "columns", 2),
        ("u\n1,5\n2,25\n3,75\n4,5\n", "Delimiter", "semicolon", 1),
        ("u;class\n1,234;a\n2,345;a\n5,678;b\n7,891;b\n", "Decimal", "comma", 1),
    ],
    ids=["label", "direction", "too wide", "commas", "decimal mark"],
)
def test_an_ambiguous_file_offers_the_control_that_settles_it(
    drive, text, control, choice, features
):
    lab = opened(drive, text)
    assert settling(lab) == [control]
    assert lab.control("View").choices == (("table", "Table"),)
    assert lab.use(control, choice).results.data.dimension == features


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7 and so on", "PDF"),
        (b"Dear reader,\nthis is a letter.\n", "of numbers"),
        (b"", "empty"),
        (b"x,class\n" + b"1.5,a\n" * 200_001, "200,000 rows"),
        (b"x,class\n" + b"".join(b"%d.5,c%d\n" % (k, k % 60) for k in range(120)), "50 classes"),
        ((b"1.5," * 600 + b"2\n") * 600, "601 columns"),
    ],
    ids=["pdf", "prose", "empty", "rows", "classes", "columns"],
)
def test_a_file_that_is_no_table_or_too_large_is_refused(drive, content, cause):
    lab = opened(drive)
    with pytest.raises(PatrecError, match=cause):
        lab.use("Open data", files=[("other", content)])
    assert "plain.csv: 30 rows" in lab.notes()


@pytest.mark.parametrize(
    ("names", "test"),
    [
        (["synth.te", "synth.tr"], "synth.te"),
        (["TrainSet.csv", "TestSet.csv"], "TestSet.csv"),
        (["iris.csv", "iris_test.csv"], "iris_test.csv"),
        (["control.csv", "test.csv"], None),
        (["protest.csv", "strain.csv"], None),
    ],
)
def test_names_tell_a_test_file_from_a_class(names, test):
    data = sorted_out(tuple(File(name, name) for name in names))
    assert (data.test and data.test.name) == test


def test_each_of_several_files_is_a_class(drive):
    files = [("cats.txt", b"1.5 2.5\n2.5 1.5\n0.5 0.7\n"), ("dogs.txt", b"5.5 6.5\n7.5 6.1\n")]
    counts = drive().use("Open data", files=files).use("View", "table").table("Classes")["Rows"]
    assert {name: cell.text for name, cell in counts.items()} == {"cats": "3", "dogs": "2"}


def test_a_test_file_may_follow_but_cannot_be_the_training_rows(drive):
    lab = opened(drive, name="plain.train")
    with pytest.raises(PatrecError, match="training rows themselves"):
        lab.use("Open a test file", files=[("copy.csv", PLAIN.encode() + b"\n")])
    lab.use("Open data", files=[("plain.test", b"kind,width,length\na,1,0\nb,1,12\nc,1,12\n")])
    assert lab.table("Errors")["LDA"]["Test"].detail == "1 of 3"
    assert lab.use("Remove the test file").results.data.names == ("a", "b")


def test_a_loss_lasts_as_long_as_its_classes(drive):
    lab = opened(drive).use("View", "table").use("Loss", "0 1; 5 0").use("Role of width", "ignored")
    assert lab.results.data.loss[1, 0] == 5
    assert lab.use("Label", "other").scenario.source.loss is None


def test_closing_brings_the_simulation_back_and_files_can_be_forgotten(drive):
    lab = opened(drive)
    before = lab.scenario
    assert list(lab.lab.library.contents(before).values()) == [PLAIN.encode()]
    assert replace(lab.use("Back to the simulation").scenario, probe=None) == replace(
        drive().scenario, probe=None
    )
    lab.lab.library.keep_only(lab.scenario.files)
    with pytest.raises(PatrecError, match="needs the file"):
        lab.lab.render(before)


def test_built_in_data_is_in_the_menu_and_credited(drive):
    assert {name: entry.title for name, entry in CATALOGUE.items()} == REAL_DATA
    for name, entry in CATALOGUE.items():
        assert entry.credit in drive().use("Examples", name).notes()


@pytest.mark.parametrize(
    "fields",
    [{}, {"builtin": "nothing"}, {"builtin": "iris", "ignore": ("a",), "keep": ("a",)}],
)
def test_impossible_data_is_refused(fields):
    with pytest.raises(PatrecError):
        Tables(**fields)


def test_predictions_have_a_row_for_every_row_of_the_file(drive):
    lab = opened(drive, PLAIN.replace(",b\n", ",=b\n"))
    download = lab.use("Classify a file", files=[("new.csv", b"width,length\n1,0\nNA,3\n1,12\n")])
    assert download.name == "new-predictions.csv"
    assert rows_of(download) == [
        ["line", "LDA", "not classified because"],
        ["2", "a", ""],
        ["3", "", "“width” is missing"],
        ["4", "'=b", ""],
    ]


def test_a_downloaded_sample_opens_as_the_same_numbers(drive):
    lab = drive()
    before, download = lab.results.data, lab.use("Test sample as CSV")
    after = opened(drive, download.text).results.data
    assert np.array_equal(after.training.X, before.test.X)
    assert np.array_equal(after.training.y, before.test.y)
    assert (after.names, after.features) == (before.names, before.features)


def test_the_results_download_as_they_are_shown(drive):
    lab = drive().use("Examples", "iris")
    assert lab.scene.final
    row = ["LDA (from 150 rows)", "2.0% (3 of 150)", "2.0% (3 of 150)"]
    assert row in rows_of(lab.use("Results as CSV"))


@pytest.mark.parametrize("name", ["lda", "qda", "naive-bayes"])
def test_used_as_truth_a_fitted_model_is_the_bayes_rule(drive, name):
    lab = drive().use("Examples", "penguins")
    lab.scenario = replace(lab.scenario, rules=(RuleSpec(name),))
    X = lab.results.data.training.X
    believed = lab.results.focus.rule.posterior(X)
    problem = lab.use("Use as truth").results.data.problem
    assert problem.names == ("Adelie", "Chinstrap", "Gentoo")
    assert problem.posterior(X) == pytest.approx(believed, abs=1e-9)
    assert loads(dumps(lab.scenario)) == lab.scenario
