"""The Results CSV says what each of its tables is about."""

import csv
from itertools import groupby

from patrec.lab.scenario.codec import Settings
from patrec.lab.scenario.examples import OPENING
from patrec.lab.scenario.methods import RuleSpec, StepSpec
from patrec.lab.scenario.scenario import File, Tables, Validation
from tests.scenarios import varied

RULES = RuleSpec("euclidean"), RuleSpec("lda", "truth")


def tables(driver):
    """{table: {first cell of a row: its second}}"""
    assert driver.scene.final
    rows = csv.reader(driver.use("Results as CSV").text.removeprefix("\ufeff").splitlines())
    parts = ([*part] for filled, part in groupby(rows, bool) if filled)
    return {name: {row[0]: row[1] for row in reversed(rest)} for (name,), *rest in parts}


def test_each_table_of_a_simulation_names_its_rule_rows_and_seed(drive):
    lab = drive(varied(OPENING, rules=RULES, focus=1, seed=7, loss=((0.0, 2.0), (1.0, 0.0))))
    found = tables(lab)
    assert found["Errors"]["Rule"] == "Euclidean, from 300 points; LDA (truth), from the truth"
    assert found["Confusion matrix"]["Rule"] == "LDA (truth), from the truth"
    assert found["Confusion matrix"]["Rows"] == "the 1,000 test rows"
    assert (found["Bounds"]["Rule"], found["Criteria"]["Rows"]) == (
        "none",
        "the true distributions",
    )
    assert {(t["Seed"], t["Steps"], t["Loss"]) for t in found.values()} == {
        ("7", "none", "[0 2; 1 0]")
    }
    lab.use("Confusion", "training")
    assert tables(lab)["Confusion matrix"]["Rows"] == "the 300 training rows"


def test_each_table_of_a_file_names_the_file_its_split_and_its_steps(drive):
    lab, rows = drive(), (f"{k % 9 + k % 2 * 3},{k * k % 7},{'ab'[k % 2]}\n" for k in range(40))
    file = File("fish.csv", lab.lab.library.add(f"x,y,kind\n{''.join(rows)}".encode()))
    steps = StepSpec("standard"), StepSpec("rank", options=Settings({"count": 1}))
    plan = Validation("hold-out", seed=5)
    lab.scenario = varied(
        OPENING, rules=RULES[:1], source=Tables((file,)), steps=steps, validation=plan
    )
    found = tables(lab)
    assert {"Errors", "Comparison", "Confusion matrix", "Each class"} <= found.keys()
    for table in found.values():
        assert table["Data"] == "fish.csv; classes a, b; features x, y"
        assert table["Seed"] == "5"
        assert table["Steps"].startswith("Standard scaling, then ")
        assert table["Steps"].endswith("(count 1, by fisher)")
    tested = "12 of the 40 rows, tested by stratified hold-out of 30%, seed 5"
    assert found["Each class"]["Rows"] == tested
