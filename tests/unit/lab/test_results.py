import numpy as np
import pytest
from matplotlib.path import Path as Outline
from scipy.stats import norm

from patrec.estimators.registry import catalogue
from patrec.lab.scenario.examples import EXAMPLES
from patrec.lab.scene.marks import Path, Points


def test_example_1_3_2_is_worked_at_the_probe(drive):
    probe = drive("bayes").table("At the probe")
    texts = {name: [cell.text for cell in row.values()] for name, row in probe.items()}
    assert texts["class 1"] == ["0.500", "0.0839", "0.0420", "0.690", "1.131", "1.131"]
    assert texts["class 2"][2] == "0.0189"
    assert probe["Sum, p(x)"]["Product"].text == "0.0608"


def test_example_1_4_1_shows_both_distances_and_both_true_errors(drive):
    lab = drive("mahalanobis")
    probe, errors = lab.table("At the probe"), lab.table("Errors")
    assert [probe[f"class {k}"]["Euclidean"].text for k in (1, 2)] == ["0.5196", "0.5657"]
    assert [probe[f"class {k}"]["Mahalanobis"].text for k in (1, 2)] == ["1.133", "0.9918"]
    assert errors["Euclidean (truth)"]["True"].text == "25.20%"
    assert errors["Mahalanobis (truth)"]["True"].text == "20.84%"


def test_a_far_probe_has_a_density_too_small_for_a_float(drive):
    probe = drive("bayes").use("Probe", "61\t1").table("At the probe")
    assert probe["class 1"]["Likelihood"].text == "2.96×10⁻⁷⁸³"  # exp(-1800) / (2 pi)


def test_unequal_losses_show_the_risk_beside_the_error(drive):
    errors = drive("loss").table("Errors")
    assert [errors["Bayes"][column].text for column in ("True", "Risk")] == ["26.49%", "0.161"]
    assert errors["Best possible"]["True"].text == "23.98%"


def test_a_linear_rule_reports_its_numbers(drive):
    lab = drive("criteria")
    assert "V = (1.26938, 0.319767),  v₀ = −2.62832" in lab.notes()
    assert lab.table("Bounds")["Bhattacharyya"]["Distance"].text == "0.872744"
    assert lab.table("Moments of h")["class 1"]["Mean"].text == "−1.35894"


def test_one_refusal_leaves_the_other_rules_on_screen(drive):
    lab = drive("three-classes").use(catalogue()["fisher"].title, "true")
    assert "separates two classes" in lab.notes()
    assert {"LDA", "QDA", "Bayes"} <= {mark.label for mark in lab.marks(Path)}
    assert lab.table("Errors")["QDA"]["Test"].text.endswith("%")


def test_rejection_is_counted_apart_from_errors(drive):
    lab = drive("bayes").use("Allow rejection", "true")
    band = np.log(4) / 8**0.5
    assert f"Bayes rejects {norm.cdf(2**0.5 + band) - norm.cdf(2**0.5 - band):.1%}." in lab.notes()
    confusion = lab.table("Confusion matrix")
    assert sum(int(cell.text) for row in confusion.values() for cell in row.values()) == 1000
    assert int(confusion["class 1"]["rejected"].text) > 0
    assert "rejected" in {mark.label for mark in lab.marks(Path)}


def test_the_bayes_boundary_of_example_1_3_2_is_the_line_x_plus_y_equals_4(drive):
    (line,) = (mark.xy for mark in drive("bayes").marks(Path) if mark.label == "Bayes")
    assert np.nanmax(np.abs(line.sum(axis=1) - 4)) < 1e-9
    assert np.nanmax(line[:, 0]) - np.nanmin(line[:, 0]) > 6


def test_each_border_among_three_classes_is_drawn_once(drive):
    (line,) = (mark.xy for mark in drive("three-classes").marks(Path) if mark.label == "LDA")
    line = line[~np.isnan(line[:, 0])].round(6)
    assert len(line) - len(np.unique(line, axis=0)) < 8 < len(line) / 20


def test_a_class_that_wins_nowhere_takes_no_other_class_its_colour(drive):
    lab = drive("three-classes").use("Prior of class 1", "0")
    areas = {m.style.ink: m.xy for m in lab.marks(Path) if m.style.fill}
    assert set(areas) == {"class1", "class2"}
    for ink, mean in (("class1", (3, 1)), ("class2", (1, 3))):
        assert Outline(areas[ink][~np.isnan(areas[ink][:, 0])]).contains_point(mean)


def test_the_ringed_points_are_the_training_errors(drive):
    lab = drive()
    (rings,) = (mark for mark in lab.marks(Points) if mark.label == "misclassified by LDA")
    assert lab.table("Errors")["LDA"]["Training"].detail == f"{len(rings.xy)} of 300"
    assert len(rings.xy) > 10


def test_a_large_sample_is_drawn_in_part_and_counted_in_full(drive):
    lab = drive().use("Training points", "100000")
    assert sum(len(m.xy) for m in lab.marks(Points) if m.label.startswith("class")) == 4000
    assert "4,000 of the 100,000" in lab.scene.picture.hint
    assert lab.table("Errors")["LDA"]["Training"].detail.endswith("of 100000")


@pytest.mark.parametrize("name", EXAMPLES)
def test_no_rule_of_an_example_refuses(drive, name):
    assert [entry.refusal for entry in drive(name).results.entries if entry.refusal] == []
