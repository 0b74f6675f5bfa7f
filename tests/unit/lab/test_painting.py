import numpy as np
import pytest

from patrec.errors import PatrecError
from patrec.lab import dumps, loads
from patrec.lab.scene.marks import Handle
from tests.scenarios import varied


def true_error(lab, name):
    return next(
        float(row["True"].text[:-1]) for title, row in lab.table("Errors").items() if name in title
    )


def test_outliers_drag_least_squares_away_and_leave_logistic_regression(drive):
    lab = drive("outlier")
    squares, logistic, best = (true_error(lab, name) for name in ("squares", "Logistic", "Best"))
    for _ in range(3):
        lab.use("Add at probe")
    assert true_error(lab, "squares") > squares + 3
    assert true_error(lab, "Logistic") == pytest.approx(logistic, abs=0.3)
    assert true_error(lab, "Best") == best
    assert loads(dumps(lab.scenario)) == lab.scenario


def test_a_stroke_adds_spaced_points_of_the_chosen_class_to_the_sample(drive):
    lab = drive().use("Paint", "add").use("Class to add", "2")
    before = lab.results.data.training
    after = lab.drag("stroke", 0, 0, 0.01, 0, 2, 1).results.data.training
    assert after.X[:300] == pytest.approx(before.X, abs=1e-5)
    assert (after.X[300:].tolist(), after.y[300:].tolist()) == ([[0, 0], [2, 1]], [1, 1])
    assert [handle.name for handle in lab.marks(Handle)] == ["Probe point"]


def test_from_nothing_points_are_added_moved_and_erased(drive):
    lab = drive().use("Paint", "add").use("Clear all points")
    assert lab.scene.picture.plots[0].gesture == "stroke"
    lab.drag("stroke", -2, 0, 0, 0, 2, 0, 2, 2).use("Paint", "move")
    lab.drag("stroke", 0.1, 0, 0.6, 1).drag("stroke", -2, 2, 0, 0)
    assert lab.scenario.source.painting.points == ((-2, 0), (0.5, 1), (2, 0), (2, 2))
    lab.use("Paint", "erase").drag("stroke", 2, -3, 2, 1)  # a quick stroke skips no point
    assert lab.scenario.source.painting.points == ((-2, 0), (0.5, 1), (2, 2))


def test_the_probe_stands_in_for_the_pointer(drive):
    lab = drive().use("Paint", "add").use("Clear all points")
    for place in ("1\t1", "30\t3"):
        lab.use("Probe", place).use("Add at probe")
    assert lab.drag("window").scene.picture.plots[0].x.high > 30
    lab.use("Paint", "move").use("Pick nearest to probe").drag("picked", 20, 2)
    assert lab.scenario.source.painting.points == ((1, 1), (20, 2))
    lab.use("Paint", "erase").use("Erase nearest to probe")
    assert lab.scenario.source.painting.points == ((1, 1),)
    with pytest.raises(PatrecError, match="no training points"):
        lab.use("Erase nearest to probe").use("Erase nearest to probe")


def test_painting_on_two_features_leaves_the_others_alone(drive):
    lab = drive("mahalanobis").use("View", "map").use("Up", "3").use("Paint", "add")
    lab.use("Clear all points").drag("stroke", 1, 1).use("Paint", "move").drag(
        "stroke", 1, 1, 0, -1
    )
    assert np.array(lab.scenario.source.painting.points).tolist() == [[0, 0.5, -1]]


@pytest.mark.parametrize(("features", "most"), [("2", "5,000"), ("50", "1,000")])
def test_a_sample_too_large_to_store_is_not_painted_on(drive, features, most):
    lab = drive().use("Features", features).use("Training points", "6000").use("Paint", "add")
    with pytest.raises(PatrecError, match=f"Up to {most} points"):
        lab.drag("stroke", 0, 0)


@pytest.fixture
def painted(drive):
    """Class 1 and class 2 of the opening example, with one more point painted far out."""
    return drive().use("Paint", "add").drag("stroke", -9, 9)


@pytest.mark.parametrize("family", ["Bernoulli", "Exponential"])
def test_a_family_that_the_painted_points_do_not_suit_waits_until_they_are_given_up(
    painted, family
):
    with pytest.raises(PatrecError, match=f"painted for “class 1” would not suit the {family}"):
        painted.use("Distribution of class 1", family)
    painted.use("Distribution of class 1", "Mixture").use("Draw it at random again")
    assert painted.use("Distribution of class 1", family).results.data.training.rows(0).min() >= 0


def test_a_new_class_joins_the_painted_points_with_its_share_of_its_own(painted):
    before = painted.scenario.source.painting
    data = painted.use("Add a class").results.data
    assert painted.scenario.source.painting.points[:301] == before.points
    assert data.training.counts(3)[2] == 151
    assert data.training.rows(2).mean(axis=0) == pytest.approx(data.means[2], abs=0.35)
    assert painted.use("Remove class 3").scenario.source.painting == before


def test_a_new_feature_of_the_painted_points_is_drawn_from_their_classes(painted):
    before = painted.scenario.source.painting
    new = painted.use("Features", "3").results.data.training.X[:, 2]
    assert (new.mean(), new.std()) == pytest.approx((0, 1), abs=0.15)
    assert painted.use("Features", "2").scenario.source.painting == before


def test_features_that_would_make_a_painting_too_large_are_refused(drive):
    lab = drive().use("Training points", "2000").use("Paint", "add").drag("stroke", 0, 0)
    with pytest.raises(
        PatrecError, match="up to 1,000 points can be painted, and this needs 2,001"
    ):
        lab.use("Features", "50")


def test_a_stored_painting_that_its_classes_cannot_give_opens_whole_and_says_so(drive, painted):
    bits = drive().use("Distribution of class 1", "Bernoulli").scenario
    stored = loads(dumps(varied(bits, painting=painted.scenario.source.painting)))
    assert stored.source.painting == painted.scenario.source.painting
    assert "could never give 301 of them" in drive(stored).notes()
