import numpy as np
import pytest

from patrec.errors import PatrecError
from patrec.lab.scene.blocks import Action
from patrec.lab.scene.marks import Handle


def priors(lab):
    return [lab.control(f"Prior of {each.name}").text for each in lab.scenario.source.classes]


def test_a_typed_sixth_leaves_five_sixths_and_gives_exercise_1_3_1(drive):
    lab = drive("bayes").use("Prior of class 1", "1/6")
    assert priors(lab) == ["1/6", "5/6"]
    probe = lab.table("At the probe")
    assert [probe[name]["Product"].text for name in ("class 1", "class 2")] == ["0.0140", "0.0314"]
    assert "Bayes chooses class 2" in lab.notes()
    assert "Bayes error 0.0528925" in lab.notes()


def test_priors_typed_from_the_top_down_stay_as_typed(drive):
    lab = drive("three-classes")
    for k, text in enumerate(["0.1", "0,6", "30%"], start=1):
        lab.use(f"Prior of class {k}", text)
    assert priors(lab) == ["0.1", "0.6", "0.3"]


def test_a_prior_can_come_back_from_one(drive):
    lab = drive("three-classes").use("Prior of class 1", "1").use("Prior of class 1", "0.5")
    assert priors(lab) == ["0.5", "0.25", "0.25"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("Covariance of class 1", "1\t2\n2\t1", "positive definite"),
        ("Covariance of class 1", "[2 1; 0 2]", "symmetric"),
        ("Covariance of class 1", "1\t\n\t1", "A number is needed"),
        ("Covariance of class 1", "[1 0 0; 0 1 0; 0 0 1]", "2 rows of 2"),
        ("Mean vector of class 1", "1\tone", "“one” is not a number"),
        ("Mean vector of class 1", "1e200\t0", "too large"),
        ("Prior of class 1", "1.5", "from 0 to 1"),
        ("Training points", "10,000,000", "from 1 to 200,000"),
        ("Name of class 2", "class 1", "Two classes are called"),
        ("Features", "51", "from 1 to 50"),
    ],
)
def test_an_impossible_value_is_refused_with_its_cause(drive, name, text, cause):
    with pytest.raises(PatrecError, match=cause):
        drive().use(name, text)


def test_classes_can_be_added_up_to_eight_and_removed_down_to_one(drive):
    lab = drive().use("Loss", "0 2; 3 0")
    for _ in range(6):
        lab.use("Add a class")
    assert lab.control("Add a class").disabled
    assert priors(lab) == ["0.125"] * 8
    means = np.array([each.distribution.mean for each in lab.scenario.source.classes])
    assert len(np.unique(means, axis=0)) == 8
    assert lab.scenario.source.loss[1][:3] == (3, 0, 1)
    for k in range(1, 8):
        lab.use(f"Remove class {k}")
    assert priors(lab) == ["1"]
    assert lab.table("Errors")["LDA"]["True"].text == "0.00%"


def handle(lab, name):
    (found,) = (mark for mark in lab.marks(Handle) if mark.name == name)
    return found


def test_dragging_an_axis_stretches_and_turns_the_ellipse(drive):
    lab = drive("bayes")  # class 1 is N((1, 1), I), and handles sit two deviations out
    lab.drag(handle(lab, "First axis of class 1").id, 1 + 8**0.5, 1 + 8**0.5)
    assert lab.scenario.source.classes[0].distribution.cov == ((2.5, 1.5), (1.5, 2.5))


@pytest.mark.parametrize("angle", np.linspace(-3, 3, 7))
@pytest.mark.parametrize("name", ["First axis of class 2", "Second axis of class 2"])
def test_an_axis_handle_stays_where_it_was_dropped(drive, name, angle):
    lab = drive()
    to = 2.6 + 1.5 * np.cos(angle), 0.6 + 1.5 * np.sin(angle)
    moved = handle(lab.drag(handle(lab, name).id, *to), name)
    assert (moved.x, moved.y) == pytest.approx(to, abs=0.03)


def test_the_axes_hold_still_while_a_mean_is_dragged(drive):
    lab = drive()
    before = lab.scene.picture.plots[0].x
    after = lab.drag("mean.0", -3.0, 2.0).scene.picture.plots[0].x
    assert lab.scenario.source.classes[0].distribution.mean == (-3, 2)
    assert (after.low, after.high) == pytest.approx((before.low, before.high), abs=1e-3)


def test_a_drag_goes_to_the_view_that_was_on_screen(drive):
    lab = drive().use("View", "roc")
    moved = lab.lab.edit(lab.scenario, Action("mean.0", numbers=(-1, 1), view="map"))
    assert (moved.view, moved.source.classes[0].distribution.mean) == ("roc", (-1, 1))


def test_a_mean_typed_outside_the_window_is_brought_into_view(drive):
    lab = drive().drag("mean.0", 0.0, 0.0).use("Mean vector of class 1", "100\t0")
    assert lab.scene.picture.plots[0].x.high > 100


@pytest.mark.parametrize("family", ["Mixture", "Bernoulli", "Exponential"])
def test_each_family_can_be_chosen_and_left(drive, family):
    lab = drive().use("Distribution of class 1", family)
    assert type(lab.scenario.source.problem.distributions[0]).__name__ == family
    assert lab.table("Errors")["Best possible"]["True"].text.endswith("%")
    lab.use("Add a class").use("Distribution of class 1", "Gaussian")
    assert lab.scenario.source.classes[0].distribution.family == "gaussian"


def test_more_features_keep_the_numbers_already_typed(drive):
    lab = drive().use("Features", "6")
    assert lab.control("Covariance of class 1").text.startswith("2, 0.9, 0, 0, 0, 0\n0.9, 1.2, 0")
    assert lab.use("Features", "2").scenario.source.classes == drive().scenario.source.classes


def test_a_bracketed_pair_in_one_box_is_the_whole_mean(drive):
    lab = drive().use("Mean vector of class 1", "(3,3)\t0")
    assert lab.scenario.source.classes[0].distribution.mean == (3, 3)


def test_the_only_box_of_a_mean_or_variance_takes_a_decimal_comma(drive):
    lab = drive().use("Features", "1").use("Mean vector of class 1", "0,5")
    spec = lab.use("Covariance of class 1", "1,5").scenario.source.classes[0].distribution
    assert (spec.mean, spec.cov) == ((0.5,), ((1.5,),))
    with pytest.raises(PatrecError, match="One number is needed here, not 2"):
        lab.use("Mean vector of class 1", "(3,3)")
