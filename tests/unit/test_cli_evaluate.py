"""`patrec evaluate`, as a user runs it."""

import io
import json
from pathlib import Path

import pytest

from patrec.cli import main
from tests.public_data import each_known, shared_data

BASE = "x,class\n0,A\n1,A\n2,A\n4,B\n5,B\n6,B\n"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs the command in a folder that holds base.csv, and gives what it printed."""
    monkeypatch.chdir(tmp_path)
    Path("base.csv").write_text(BASE)

    def command(line, *more, status=0):
        assert main(["evaluate", *line.split(), *more]) == status
        printed = capsys.readouterr()
        return json.loads(printed.out) if "--json" in line else printed.out + printed.err

    return command


@each_known
def test_public_data_gives_the_known_error_counts(run, monkeypatch, known):
    monkeypatch.chdir(shared_data())
    mode = f"--test {known.test}" if known.test else "--on-training"
    result = run(f"{known.training} {mode} --json --classifiers {','.join(known.errors)}")
    assert {entry["classifier"]: entry["errors"] for entry in result["results"]} == known.errors
    assert {entry["tested"] for entry in result["results"]} == {known.tested}


def test_the_default_is_seeded_ten_fold_with_a_ranking(run):
    result = run("iris --json")
    assert (result["rows"], result["method"], len(result["features"])) == (150, "k-fold", 4)
    assert result["classes"] == ["setosa", "versicolor", "virginica"]
    best = min(result["results"], key=lambda entry: entry["errors"])
    assert (best["rank"], best["tested"]) == (1, 150)
    assert result == run("iris --json --cv 10 --seed 0")
    text = run("iris")
    assert f"{best['errors']} of 150" in text
    assert "Fisher (1936)" in text


@pytest.mark.parametrize("mode", ["--on-training", "--test iris"])
def test_training_error_is_never_shown_as_performance(run, mode):
    result = run(f"iris {mode} --classifiers lda,qda --json")
    assert (result["held_out"], result["results"][0]["interval"]) == (False, None)
    assert "rank" not in result["results"][0]
    text = run(f"iris {mode} --classifiers lda,qda")
    assert "training error" in text
    assert "interval" not in text


def test_one_refusal_leaves_the_other_results(run):
    fisher, lda = run("iris --classifiers fisher,lda --cv loo --json")["results"]
    assert (fisher["errors"], lda["errors"]) == (None, 3)
    assert "two classes" in fisher["refusal"]
    assert "fisher: No result." in run("iris --classifiers fisher,lda")


def test_steps_and_a_hold_out(run):
    result = run(
        "wine --steps standard,rank:count=1,by=auc --hold-out 25% --classifiers lda --json"
    )
    assert result["steps"]["features"] == ["flavanoids"]
    assert result["results"][0]["tested"] == 45


def test_a_loss_moves_the_decision_and_rejecting_is_priced(run):
    Path("test.csv").write_text("class;x\nB;2,9\nB;6\n")
    line = "base.csv --test test.csv --classifiers lda --json"
    assert run(line)["results"][0]["errors"] == 1
    assert run(line, "--loss", "0 1; 5 0")["results"][0]["errors"] == 0
    (result,) = run(line, "--reject", "0.1")["results"]
    assert (result["errors"], result["rejected"], result["risk"]) == (0, 1, 0.05)


def test_predictions_have_a_row_for_each_line_and_never_overwrite(run):
    Path("new.csv").write_text("x\n0.5\nNA\n5.5\n")
    line = "base.csv --classifiers lda --predict new.csv"
    assert run(f"{line} --json")["predictions"] == {"line": [2, 3, 4], "lda": ["A", None, "B"]}
    run(f"{line} -o out.csv")
    assert Path("out.csv").read_text("utf-8-sig").split() == ["line,lda", "2,A", "3,", "4,B"]
    assert "exists already" in run(f"{line} -o base.csv", status=2)
    assert Path("base.csv").read_text() == BASE


def test_one_file_for_each_class_with_samples_in_columns(run):
    Path("cats.txt").write_text("1 2 3 2.5 1.5\n7 9 8 6.5 7.5\n")
    Path("dogs.txt").write_text("11 12 13 12.5 11.5\n7 9 8 6.5 7.5\n")
    assert "“samples”" in run("cats.txt dogs.txt", status=2)
    result = run("cats.txt dogs.txt --samples columns --ignore 2 --classifiers lda --json")
    assert (result["rows"], result["classes"]) == (10, ["cats", "dogs"])
    assert (result["features"], result["results"][0]["errors"]) == (["column 1"], 0)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("absent.csv", "cannot be read"),
        ("base.csv --label colour", "no column “colour”"),
        ("base.csv --ignore class", "--label"),
        ("base.csv --cv 1", "at least 2"),
        ("base.csv --hold-out 30", "0.01 to 0.99"),
        ("base.csv --classifiers lad", "no classifier “lad”"),
        ("base.csv --classifiers bayes", "true distributions"),
        ("base.csv --loss 1", "2 × 2"),
        ("base.csv -o out.csv", "--predict"),
    ],
)
def test_a_mistake_is_one_line_that_names_it(run, line, cause):
    (message,) = run(line, status=2).splitlines()
    assert cause in message


def test_a_terminal_without_a_name_s_letters_still_gets_the_result(run, monkeypatch):
    Path("cats.csv").write_text(BASE.replace("B", "猫"), "utf-8")
    monkeypatch.setattr("sys.stdout", terminal := io.TextIOWrapper(io.BytesIO(), "ascii"))
    run("cats.csv --classifiers lda")
    terminal.seek(0)
    assert "0 of 6" in terminal.read()


def test_the_likelihood_ratio_test_heeds_the_loss_as_qda_does(tmp_path, capsys):
    file = tmp_path / "overlap.csv"
    file.write_text("x,class\n" + "".join(f"{i / 4 + i % 2},{'ab'[i % 2]}\n" for i in range(30)))
    rules = ["--classifiers", "qda,likelihood-ratio", "--on-training", "--json"]
    assert main(["evaluate", str(file), "--loss", "0 1; 1000 0", *rules]) == 0
    qda, ratio = json.loads(capsys.readouterr().out)["results"]
    assert ratio["confusion"] == qda["confusion"] == [[0, 15], [0, 15]]


def test_a_test_file_without_classes_is_told_to_use_predict(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("x,class\n1.5,a\n2.5,b\n")
    (tmp_path / "b.csv").write_text("x\n1.1\n2.2\n")
    assert main(["evaluate", str(tmp_path / "a.csv"), "--test", str(tmp_path / "b.csv")]) == 2
    assert "has no classes in a column “class”" in capsys.readouterr().err


def test_the_printed_confusion_matrix_accounts_for_rejected_rows(run):
    Path("test.csv").write_text("x,class\n0.5,A\n2.9,B\n6,B\n")
    text = run("base.csv --test test.csv --classifiers lda --reject 0.1")
    rows = [line.split()[:4] for line in text.partition("across\n")[2].splitlines()[:3]]
    assert rows == [["A", "B", "(rejected)", "recall"], ["A", "1", "0", "0"], ["B", "0", "1", "1"]]


def test_a_confusion_matrix_too_wide_to_print_is_not_announced(run):
    Path("many.csv").write_text("x,class\n" + "".join(f"{i}.5,c{i // 3}\n" for i in range(39)))
    text = run("many.csv --classifiers lda")
    assert "lda: each class" in text
    assert "across" not in text + run("many.csv --classifiers lda --on-training")
