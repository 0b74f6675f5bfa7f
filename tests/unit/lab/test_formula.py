import re
from dataclasses import replace

import numpy as np
import pytest

import patrec as pr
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


def test_a_gaussian_rule_shows_its_estimates_as_matrices(drive):
    lab = drive("criteria")
    lab.scenario = replace(lab.scenario, rules=(RuleSpec("qda", source="truth"),), focus=0)
    tex = lab.formulas()
    assert r"S_k^{-1}" in tex
    assert r"P_{1} &= 0.3 \\ m_{1} &= (1, 0)" in tex
    assert r"S_{2} &= \begin{bmatrix}0.5 & -0.3 \\ -0.3 & 2\end{bmatrix}" in tex


@pytest.mark.parametrize("name", ["lda", "qda", "naive-bayes", "mixture-bayes", "logistic"])
def test_many_features_give_no_wall_of_coefficients(drive, name):
    lab = drive().use("Features", "14")
    lab.scenario = replace(lab.scenario, rules=(RuleSpec(name),), focus=0)
    assert r"\cdots" in lab.formulas()
    assert "x_{1}" not in lab.formulas()


def test_a_loss_replaces_the_verdict_of_the_scores():
    X, y = [[0], [1], [4], [5], [8], [9]], [0, 0, 1, 1, 2, 2]
    rule = pr.LDA(loss=[[0, 1, 5], [1, 0, 1], [2, 1, 0]]).fit(X, y).rule_
    *rest, risks, verdict = rule.formula("ABC")
    assert r"r_1 &=  1\,P(2 \mid x) + 2\,P(3 \mid x)" in risks.tex
    assert verdict == "The least r wins."
    assert not any("wins" in line for line in rest if isinstance(line, str))


def test_a_mixture_rule_lists_each_components_weight_mean_and_covariance():
    pair = pr.Mixture([pr.Gaussian([0], [[1]]), pr.Gaussian([5], [[2]])], [1, 3])
    rule = pr.Bayes().design(pr.Problem([pr.Gaussian([2], [[1]]), pair])).rule_
    found = {v.symbol: np.ravel(v.value).tolist() for v in rule.fitted() if v.owner == 1}
    assert found == {
        "P_{2}": [0.5],
        "w_{2}": [0.25, 0.75],
        "m_{2,1}": [0],
        "S_{2,1}": [1],
        "m_{2,2}": [5],
        "S_{2,2}": [2],
    }
