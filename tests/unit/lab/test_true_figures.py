"""No figure is written below the best possible, or with a digit that is not known."""

import re
from dataclasses import replace

import numpy as np
import pytest

import patrec as pr
from patrec.estimates import Estimate
from patrec.lab import example
from patrec.lab.quiz.expressions import Scope
from patrec.lab.quiz.values import written
from patrec.lab.scenario.codec import put
from patrec.lab.scenario.methods import RuleSpec
from patrec.lab.scene.blocks import Table, flattened
from tests.scenarios import varied

PLAIN = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-")


def number(text):
    """The number in a text, and the unit of its last digit."""
    digits, power = re.search(r"([\d.-]+)(?:×10(-?\d+))?", text.translate(PLAIN)).groups()
    scale = 10.0 ** (int(power or 0) - 2 * ("%" in text))
    return float(digits) * scale, 10.0 ** -len(digits.partition(".")[2]) * scale


def moved(first, second, *rules, **rest):
    scenario = varied(example("opening"), rules=tuple(map(RuleSpec, rules)), focus=0, **rest)
    for k, mean in enumerate((first, second)):
        scenario = put(scenario, ("source", "classes", k, "distribution", "mean"), mean)
    return scenario


def test_a_small_error_of_k_nn_is_shown_above_the_bayes_error(drive):
    errors = drive(moved((-4, 0), (3.5, 0.6), "knn")).table("Errors")
    assert errors["Best possible"]["True"].text == "0.019%"
    assert (errors["k-NN"]["True"].text, errors["k-NN"]["True"].detail) == ("0.02%", "± 0.01%")


def test_an_error_too_small_to_simulate_is_a_bound_and_a_tiny_exact_one_keeps_its_unit(drive):
    errors = drive(moved((-7, 0), (6, 0.6), "knn")).table("Errors")
    assert re.fullmatch(r"< 0\.0+\d%", errors["k-NN"]["True"].text)
    assert re.fullmatch(r"\d\.\d×10⁻.%", errors["Best possible"]["True"].text)


@pytest.mark.parametrize(
    "scenario",
    [
        *(moved((0, 0), (gap, 0.6), "parzen", "qda", "mixture-bayes") for gap in (1, 4.3, 8)),
        moved((0, 0), (2, 0), "parzen", "qda", loss=((0, 1.2), (1, 0)), training_size=3000),
        replace(example("xor"), view="map", rules=(RuleSpec("mixture-bayes"), RuleSpec("parzen"))),
    ],
)
def test_no_scene_on_the_way_has_a_rule_below_the_best_possible(drive, scenario):
    compared = 0
    for scene in drive().lab.render(scenario):
        table = next(b for b in flattened(scene.results) if isinstance(b, Table))
        for column, best in list(enumerate(table.footer))[3:]:
            for cell in (row[column] for row in table.rows):
                if "…" not in cell.text + best.text and "<" not in best.text:
                    assert number(cell.text)[0] >= number(best.text)[0] * (1 - 1e-9)
                    compared += 1
    assert compared > 10


def test_whatever_is_written_holds_the_exact_figure_and_no_digit_beyond_the_tolerance():
    rng = np.random.default_rng(0)
    for value, tolerance in 10 ** rng.uniform([-12, -14], [0, -1.6], (3000, 2)):
        for figure in Estimate.share(value, tolerance), Estimate.number(1e4 * value, tolerance):
            shown, unit = number(figure.text)
            assert figure.text.endswith("%") == (figure.unit == "%")
            if figure.text.startswith("<"):
                assert shown >= (figure.value + tolerance) * (1 - 1e-9)
                continue
            assert tolerance <= (3 if figure.detail else 1) * unit * (1 + 1e-9)
            assert abs(shown - figure.value) <= 0.501 * max(unit, 10.0**figure.wanted)
            assert not figure.detail or number(figure.detail)[0] >= tolerance * (1 - 1e-9)


def test_the_less_certain_of_two_figures_gives_way():
    rough, exact = Estimate.share(0.1029, 1e-3), Estimate.share(0.1026)
    assert (rough.text, rough.at_most(exact).text) == ("10.3%", "10.2%")
    assert rough.at_least(Estimate.share(0.1032)).text == "10.4%"
    assert Estimate.share(0, 6e-5).at_least(Estimate.share(2e-9)).text == "< 0.01%"


def test_a_figure_that_gives_way_still_holds_the_exact_one():
    for exact, found in (0.226625, 0.22671), (0.22601, 0.22625):
        best = Estimate.share(found, 4e-4).rounded_down()
        assert number(best.text)[0] <= exact <= number(best.text)[0] + number(best.detail)[0]


def test_simulated_rates_areas_and_lesson_figures_have_only_known_digits(drive):
    lab = drive(replace(moved((0, 0), (2.6, 0.6), "knn"), view="roc")).use("Confusion", "true")
    truth = pr.true_error(lab.results.focus.rule.classifier, lab.scenario.source.problem, 3e-4)
    rate = lab.table("Confusion matrix")["class 1"]["class 2"].text
    shown, margin = (number(part)[0] for part in rate.split("±"))
    assert abs(shown - truth.confusion[0, 1]) <= 1.5 * margin < 0.02
    assert lab.table("ROC")["k-NN"]["False alarms"].detail.startswith("±")
    assert written(Scope(lab.results).value("true_error(knn)")) == "10.1%"
    assert lab.table("Errors")["k-NN"]["True"].text == "10.1%"


def test_a_simulated_best_possible_is_not_rounded_above_an_exact_error():
    near = pr.Mixture([pr.Gaussian([0, y, 0], np.eye(3)) for y in (-0.1, 0.1)])
    problem = pr.Problem([near, pr.Gaussian([1.5, 0, 0], np.eye(3))])
    best, line = pr.bayes_error(problem), pr.true_error(pr.LDA().design(problem), problem)
    assert (line.written(best).text, best.written(best).text) == ("22.66%", "22.6%")


def test_a_rough_risk_below_zero_is_rounded_down_as_any_other():
    assert Estimate.number(-0.2263, 4e-4, 6).rounded_down().value == pytest.approx(-0.227)
    for value in (-0.5, -0.2267, -0.2263, -0.001, -12.34):
        for tolerance in (4e-4, 2.9e-3, 0.02):
            best = Estimate.number(value, tolerance, 6).rounded_down()
            assert value - best.tolerance <= best.value <= value
