"""At the probe, each rule shows the numbers that it really compares."""

import math
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import mahalanobis

from patrec.estimators.registry import catalogue
from patrec.lab import example
from patrec.lab.scenario.methods import RuleSpec, StepSpec
from patrec.lab.scenario.scenario import Tables
from patrec.lab.scene.blocks import Table
from tests.scenarios import varied

RULES = "Each rule at the probe"
LEAST_WINS = {"distance", "expected loss", "cost"}


def numbers(row):
    return [float(c.text.replace("−", "-").replace("∞", "inf")) for c in row.values()]


def origins(lab, name):
    (table,) = (table for table in lab.blocks(Table) if table.name == name)
    return [row[0].detail for row in table.rows]


def test_fitted_distance_rules_show_their_distances_to_the_samples_means(drive):
    rules = RuleSpec("euclidean"), RuleSpec("mahalanobis"), RuleSpec("euclidean", "truth")
    lab = drive(replace(example("mahalanobis"), rules=rules))
    sample, x, shown = lab.results.data.training, lab.results.probe, lab.table(RULES)
    means = [sample.rows(k).mean(axis=0) for k in (0, 1)]
    precision = np.linalg.inv(sum(np.cov(sample.rows(k).T, bias=True) for k in (0, 1)) / 2)
    assert numbers(shown["Euclidean"]) == pytest.approx([math.dist(x, m) for m in means], abs=1e-4)
    expected = [mahalanobis(x, m, precision) for m in means]
    assert numbers(shown["Mahalanobis"]) == pytest.approx(expected, abs=1e-3)
    assert numbers(shown["Euclidean (truth)"]) == [0.5196, 0.5657]
    assert [cell.strong for cell in shown["Euclidean"].values()] == [False, True]
    made = ["from 300 points", "from 300 points", "from the truth"]
    assert origins(lab, RULES) == origins(lab, "Errors") == made


def test_under_a_loss_and_rejection_the_expected_losses_are_shown(drive):
    lab = drive(replace(example("loss"), probe=(0.3,)))
    second = 1 / (1 + math.exp(1 - 2 * 0.3))
    row = lab.table(RULES)["Bayes"]
    assert numbers(row) == pytest.approx([second, (1 - second) / 2], abs=1e-4)
    assert (row["class 2"].detail, row["class 2"].strong) == ("expected loss", True)
    row = lab.use("Allow rejection", "true").table(RULES)["Bayes"]
    assert (row["reject"].text, row["reject"].strong) == ("0.2000", True)


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"loss": ((0, 4), (1, 0))},
        {"reject_cost": 0.3, "steps": (StepSpec("standard"),)},
        {"source": Tables(builtin="iris"), "steps": (StepSpec("pca"),), "probe": None},
    ],
)
def test_every_rule_chooses_the_class_that_its_own_numbers_favour(drive, change):
    checked = 0
    for probe in (1.4, 0.2), (1.9, 1.0), (0.5, -0.5):
        rules = tuple(map(RuleSpec, catalogue()))
        lab = drive(varied(example("opening"), **{"rules": rules, "probe": probe} | change))
        caption = next(lab.lab.render(lab.scenario)).picture.caption
        (table,) = (block for block in caption if getattr(block, "name", "") == RULES)
        for _, *row in table.rows:
            row = [cell for cell in row if cell.detail]
            values = [float(c.text.replace("−", "-")) if "×" not in c.text else 0 for c in row]
            best = (min if row[0].detail in LEAST_WINS else max)(values)
            assert [v for v, cell in zip(values, row, strict=True) if cell.strong] == [best]
            checked += 1
    assert checked >= 30


def test_a_verdict_says_which_features_it_uses(drive):
    assert "At the probe, on x₁ alone, " in drive().use("View", "densities").notes()
    assert "At the probe, on all 8 features, " in drive("same-mean").notes()
    assert "At the probe, Bayes" in drive().notes()


def test_binary_patterns_show_the_expected_losses_that_decide(drive):
    row = drive("bernoulli").use("Loss", "0 9; 1 0").table("Patterns")["110"]
    first, second = 0.2 * 0.5 * 0.7, 0.8 * 0.6 * 0.3
    assert row["Choosing class 1"].text == f"{second / (first + second):.3f}"
    assert row["Choosing class 1"].strong
    assert row["class 2"].strong
    assert row["Bayes"].text == "class 1"
