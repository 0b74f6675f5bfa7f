import re
from dataclasses import replace

import numpy as np
import pytest

from patrec.estimators.classifier import Classifier
from patrec.estimators.registry import catalogue
from patrec.estimators.rules import BayesRule, Rule
from patrec.lab.results.trained import Trained
from patrec.lab.scenario.methods import RuleSpec
from patrec.lab.scene.blocks import Formula
from patrec.lab.sidebar import formula


def test_fishers_rule_is_written_with_the_numbers_of_the_worked_example(drive):
    assert r"h(x) &=  1.269\,x_{1} + 0.3198\,x_{2} - 2.628" in drive("criteria").formulas()


def test_a_quadratic_rule_is_multiplied_out(drive):
    # ln N(x; 1, 2) - ln N(x; 0, 1/2) = 3/4 x^2 + x/2 - 1/4 - ln 2
    lab = drive("loss").use("Loss", "0 1; 1 0").use("Covariance of class 2", "2")
    assert r"0.75\,x^2 + 0.5\,x - 0.9431" in lab.formulas()


def test_a_far_origin_is_subtracted_first(drive):
    lab = (
        drive("bayes")
        .use("Mean vector of class 1", "1e9 0")
        .use("Mean vector of class 2", "1000000002 0")
    )
    assert "z = x - (1000000001, 0)" in lab.formulas()
    assert r"2\,z_{1}" in lab.formulas()


def test_a_threshold_from_the_sample_honours_the_loss(drive):
    lab = drive("loss").use("Likelihood ratio", "true")
    assert r"{p(x \mid 1)} + 0.6931" in lab.formulas()


@pytest.mark.parametrize("name", catalogue())
def test_every_rule_has_a_formula_that_holds_no_name(drive, name):
    lab = drive("exponential").use("Name of class 1", r"\href{x}").use("Training points", "40")
    lab.scenario = replace(lab.scenario, rules=(RuleSpec(name),))
    tex = lab.formulas()
    assert re.search(r"\d", tex)
    assert "href" not in tex
    assert tex.count("{") == tex.count("}")


class Farthest(Rule):
    def scores(self, X):
        return np.column_stack([np.abs(X).max(axis=1), np.ones(len(X))])


@pytest.mark.parametrize(
    ("made", "expected"),
    [(Farthest(), []), (BayesRule(Farthest(), 1 - np.eye(2)), [r"g_i = P(i \mid x)"])],
)
def test_a_new_kind_of_rule_is_given_no_formula_that_is_false_for_it(drive, made, expected):
    class New(Classifier):
        def _fit(self, sample):
            return made

    results = drive().results
    sample = results.data.training
    rule = Trained.of(New().fit(sample.X, sample.y), np.arange(2))
    assert [b.tex for b in formula.blocks(results, rule) if isinstance(b, Formula)] == expected
