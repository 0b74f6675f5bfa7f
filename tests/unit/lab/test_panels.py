import numpy as np
import pytest
from scipy import stats

from patrec.lab.scene.marks import Path, Points, Text


def titles(lab):
    return [plot.title for plot in lab.scene.picture.plots]


def test_example_1_3_3_has_eight_panels_of_500_points_on_equal_axes(drive):
    plots = drive("covariances").scene.picture.plots
    book = [(1, 1, 0), (0.2, 0.2, 0), (2, 2, 0), (0.2, 2, 0), (2, 0.2, 0), (1, 1, 0.5)]
    for plot, (a, c, b) in zip(plots, [*book, (0.3, 2, 0.5), (0.3, 2, -0.5)], strict=True):
        assert (plot.x.low, plot.x.high, plot.y.low, plot.y.high) == (-7, 7, -7, 7)
        (points,) = (mark.xy for mark in plot.marks if isinstance(mark, Points))
        assert (plot.aspect, len(points)) == ("equal", 500)
        assert np.cov(points.T) == pytest.approx(np.array([[a, b], [b, c]]), rel=0.25, abs=0.2)
    assert plots[-1].marks[-1].text == "S = [0.3 −0.5; −0.5 2]"


def test_each_classifier_has_a_panel_with_its_true_error(drive):
    lab = drive("criteria").use("View", "panels")
    errors = [title.split(": ")[1] for title in titles(lab)]
    assert errors == ["7.21%", "7.51%", "12.87%", "7.86%"]


def test_a_tables_panel_gives_the_error_on_rows_that_the_rule_has_not_seen(drive):
    rows = "".join(f"{k * 37 % 101},{k * 53 % 103},{'ab'[k % 2]}\n" for k in range(60))
    lab = drive("moons").use("Open data", files=[("t.csv", f"x,y,class\n{rows}".encode())])
    errors = lab.use("View", "panels").table("Errors")["k-NN"]
    assert titles(lab)[0] == f"k-NN: {errors['Test'].text}" != f"k-NN: {errors['Training'].text}"


def test_a_refitted_panel_says_so_and_gives_the_full_rules_error(drive):
    lab = drive("mahalanobis").use("View", "panels")
    alone = stats.norm.sf(0.5**0.5 / 2 / 0.51**0.5)
    assert titles(lab)[1] == f"Euclidean (truth) refitted: {alone:.2%} (full 25.20%)"
    assert f"is {alone:.2%} on these two features, and 25.20% on all 3" in (
        lab.use("View", "map").notes()
    )


def test_a_slice_of_fifty_features_passes_through_the_probe(drive):
    lab = drive("bayes").use("Features", "50").use("Boundaries", "slice").use("Up", "50")
    lab.use("Probe", " ".join(["0", "1.5", *["0"] * 48]))
    (line,) = (mark.xy for mark in lab.marks(Path) if mark.label == "Bayes")
    assert line[~np.isnan(line[:, 0]), 0] == pytest.approx(4 - 1.5)
    assert "slice" in titles(lab)[0]
    (line,) = (m.xy for m in lab.use("Boundaries", "refitted").marks(Path) if m.label == "Bayes")
    assert line[~np.isnan(line[:, 0]), 0] == pytest.approx(2)
    assert lab.table("Errors")["Bayes"]["True"].text == "7.86%"


def test_binary_features_open_on_their_patterns(drive):
    lab = drive().use("Distribution of class 1", "bernoulli")
    assert lab.control("View").text == "patterns"
    assert "map" not in dict(lab.control("View").choices)


def test_each_pattern_has_its_probabilities_and_the_decision_of_the_linear_rule(drive):
    lab = drive("bernoulli")
    table = lab.table("Patterns")
    assert [table["101"][f"class {k}"].text for k in (1, 2)] == ["0.0150", "0.112"]
    assert table.pop("Sum")["class 1"].text == "0.500"
    inks = {mark.text: mark.ink for mark in lab.marks(Text)}
    assert len(table) == len(inks) == 8
    for pattern, row in table.items():
        h = np.dot([2.772589, 0.405465, 1.694596], [*map(int, pattern)]) - 2.456736
        assert row["Bayes"].text == f"class {1 + (h > 0)}"
        assert inks[pattern] == f"class{int(h > 0)}"
    pale = (mark.xy[1::6, 0] for mark in lab.marks(Path, plot=1) if mark.style.fill < 0.5)
    assert sum(lengths.sum() for lengths in pale) == pytest.approx(0.2)


@pytest.mark.parametrize("features", ["6", "50"])
def test_of_many_patterns_the_likeliest_are_listed(drive, features):
    table = drive("bernoulli").use("Features", features).table("Patterns")
    assert len(table) == 16 + 1
    assert {pattern[:3] for pattern in table} <= {"111", "010", "000", "101", "Sum"}
