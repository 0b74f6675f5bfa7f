"""The figures that the lab gives on tables."""

import json
from argparse import ArgumentParser
from dataclasses import replace

import numpy as np
import pytest

from patrec.cli import evaluate
from patrec.lab.results import validation
from patrec.lab.scenario.codec import Settings
from patrec.lab.scenario.methods import RuleSpec, StepSpec
from patrec.lab.scenario.scenario import Validation
from patrec.numerals import percent
from tests.public_data import each_known, shared_data


def with_rules(lab, *names):
    specs = (name.partition(":k=") for name in names)
    rules = tuple(RuleSpec(n, options=Settings({"k": int(k)} if k else {})) for n, _, k in specs)
    lab.scenario = replace(lab.scenario, rules=rules, focus=0)
    return lab


def of_numbers(drive, X, y):
    header = ",".join([*(f"f{j}" for j in range(X.shape[1])), "class"])
    lines = (",".join([*map(str, x), str(k)]) for x, k in zip(X.tolist(), y, strict=True))
    return drive().use("Open data", files=[("made.csv", "\n".join([header, *lines]).encode())])


@each_known
def test_known_error_counts_on_public_data(drive, known):
    names = sorted(filter(None, [known.training, known.test]))  # the test file may come first
    lab = drive().use("Open data", files=[(n, shared_data(n).read_bytes()) for n in names])
    table = with_rules(lab, *known.errors).table("Errors")
    shown = [row["Test" if known.test else "Training"].detail for row in table.values()]
    assert shown == [f"{count} of {known.tested}" for count in known.errors.values()]


@pytest.mark.parametrize(
    ("plan", "arguments"),
    [
        (Validation(), ""),
        (Validation(folds=5, seed=3), "--cv 5 --seed 3"),
        (Validation("leave-one-out"), "--cv loo"),
        (Validation("hold-out", test_share=0.4), "--hold-out 0.4"),
    ],
)
def test_the_lab_agrees_with_the_command_line(drive, capsys, plan, arguments):
    evaluate.add_arguments(parser := ArgumentParser())
    command = f"wine --json --classifiers euclidean,qda --steps standard,pca {arguments}"
    evaluate.run(parser.parse_args(command.split()))
    expected = json.loads(capsys.readouterr().out)["results"]
    lab = with_rules(drive().use("Examples", "wine"), "euclidean", "qda")
    steps = StepSpec("standard"), StepSpec("pca")
    lab.scenario = replace(lab.scenario, validation=plan, steps=steps)
    shown = [row["Test"].detail for row in lab.table("Errors").values()]
    assert shown == [f"{result['errors']} of {result['tested']}" for result in expected]
    confusion = [
        [int(c.text) for c in row.values()] for row in lab.table("Confusion matrix").values()
    ]
    assert confusion == expected[0]["confusion"]
    low, high = expected[0]["interval"]
    row = lab.table("Comparison")[f"{expected[0]['rank']}. Euclidean"]
    assert row["Error"].text == f"{percent(low)} to {percent(high)}"
    recalls = [row["Recall"].text for row in lab.table("Each class").values()]
    assert recalls == [f"{figures['recall']:.1%}" for figures in expected[0]["per_class"]]


def test_selection_on_noise_scores_at_chance_and_training_error_ranks_nothing(drive):
    X = np.random.default_rng(0).normal(size=(60, 400))
    lab = with_rules(of_numbers(drive, X, [0, 1] * 30), "euclidean")
    lab.use("Add a feature step").use("Step 1", "rank").use("Features kept of step 1", "20")
    row = lab.table("Errors")["Euclidean"]
    training, test = (int(row[name].detail.split()[0]) for name in ("Training", "Test"))
    assert training <= 6
    assert 20 <= test <= 40
    assert row["Test"].strong
    assert not row["Training"].strong


def test_a_slow_rule_is_tested_in_short_steps(drive, monkeypatch):
    monkeypatch.setattr("patrec.lab.jobs.PIECE_SECONDS", 0)
    y = np.arange(6000) % 2
    X = np.random.default_rng(0).normal(size=(len(y), 20))
    lab = with_rules(of_numbers(drive, X, y), "knn").use("Method of testing", "hold-out")
    job = validation.validated(lab.results, lab.results.focus)
    while not job.progress:
        job.advance()
    assert job.progress < 0.5
    assert job.latest is None
