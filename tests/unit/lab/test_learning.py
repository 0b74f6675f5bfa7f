import numpy as np
import pytest
from scipy.stats import norm

import patrec as pr
from patrec import plot
from patrec.lab.scenario.codec import Settings
from patrec.lab.scenario.examples import example
from patrec.lab.scenario.methods import RuleSpec
from patrec.lab.scene.marks import Path
from tests.scenarios import varied


def learning(name, varies="size", draws=4, **rest):
    settings = Settings({"learning_varies": varies, "learning_draws": draws})
    return varied(example(name), view="learning", settings=settings, **rest)


def curves(lab):
    return {path.label: path.xy for path in lab.marks(Path) if path.label}


def test_true_error_falls_to_the_bayes_floor_and_training_error_starts_below_it(drive):
    found = curves(drive(learning("bayes", draws=20)))
    floor = norm.sf(2**0.5)
    assert found["Bayes error"][:, 1] == pytest.approx(floor)
    true, training = found["LDA, true"][:, 1], found["LDA, training"][:, 1]
    assert true[0] > floor + 0.02 > floor > training[0]
    assert floor < true[-1] < floor + 0.001


def test_noise_features_raise_the_error_above_a_floor_that_stays(drive):
    found = curves(drive(learning("bayes", "dimension", training_size=60)))
    counts, floor = found["Bayes error"].T
    assert (counts[0], counts[1], counts[-1]) == (1, 2, 32)
    assert floor == pytest.approx(np.where(counts == 1, norm.sf(1), norm.sf(2**0.5)))
    true = found["LDA, true"][:, 1]
    assert true[1] < true[0] < true[-1]


def test_any_declared_option_can_be_swept_without_ticking_its_classifier(drive):
    lab = drive(learning("bayes", "option", draws=1, training_size=80))
    found = curves(lab.use("Option to vary", "knn.k"))
    assert found["k-NN, training"][0].tolist() == [1, 0]
    assert found["k-NN, true"][0, 1] > found["k-NN, true"][:, 1].min() > 0.0786 - 0.005
    problem = lab.results.data.problem
    naive = pr.QDA(shrinkage=1).fit(*problem.sample(80, stream=2))
    last = curves(lab.use("Option to vary", "qda.shrinkage"))["QDA, true"][-1]
    assert last == pytest.approx([1, pr.true_error(naive, problem).value])


def test_the_fan_has_thirty_thresholds_that_spread_as_a_mean_does(drive):
    rules = (RuleSpec("euclidean"),)
    lab = drive(learning("loss", "redraw", rules=rules, training_size=50, loss=None))
    xs = curves(lab)["Euclidean, a boundary for each sample"][:, 0]
    xs = xs[np.isfinite(xs)][::2]
    assert len(xs) == 30
    assert (xs.mean(), xs.std()) == pytest.approx((0.5, (0.5 / 50) ** 0.5), abs=0.04)
    errors = (norm.sf(xs / 0.5**0.5) + norm.sf((1 - xs) / 0.5**0.5)) / 2
    assert lab.table("Errors over the samples")["True"]["Mean"].text == f"{errors.mean():.2%}"


def test_progress_only_rises_and_work_is_taken_up_where_it_was_left(drive):
    lab = drive(learning("opening"))
    scenes = lab.lab.render(lab.scenario)
    shares = [next(scenes).picture.progress for _ in range(30)]
    assert shares == sorted(shares)
    assert shares[0] == 0 < shares[-1] < 1
    assert next(lab.lab.render(lab.scenario)).picture.progress >= shares[-1]
    assert lab.scene.picture.progress is None


def test_sizes_too_small_for_a_rule_are_left_out_with_its_reason(drive):
    lab = drive(learning("same-mean", draws=1))
    sizes, errors = curves(lab)["QDA, true"].T
    assert (np.isnan(errors) == (sizes < 18)).all()
    assert "QDA made no rule from some samples" in lab.notes()


def test_a_table_uses_held_out_error_and_says_so(drive):
    rows = "".join(f"{k % 20 + 100 * (k % 2)},{'ab'[k % 2]}\n" for k in range(40))
    lab = drive().use("Open data", files=[("t.csv", f"x,class\n{rows}".encode())])
    found = curves(lab.use("View", "learning"))
    assert set(found) == {"LDA, held-out", "LDA, training"}
    assert found["LDA, held-out"][-1].tolist() == [28, 0]
    assert "held-out error stands in for true error" in lab.notes()


def test_matplotlib_draws_curves_on_a_log_axis_and_the_fan():
    (axes,) = plot.figure(learning("opening")).axes
    assert (axes.get_xscale(), axes.get_xlabel()) == ("log", "Training points")
    legend = plot.figure(learning("opening", "redraw")).legends[0]
    assert "LDA, a boundary for each sample" in [text.get_text() for text in legend.get_texts()]


def test_after_a_drag_in_roc_the_curves_are_of_the_risk_that_the_rules_minimise(drive):
    lab = drive(learning("bayes")).use("View", "roc").drag("operating", 0.3, 0.99)
    cost = lab.scenario.source.loss[0][1]
    cut = 2**0.5 + np.log(cost) / 8**0.5
    floor = (cost * norm.sf(cut) + norm.cdf(cut - 8**0.5)) / 2
    found = curves(lab.use("View", "learning"))
    assert found["Bayes risk"][:, 1] == pytest.approx(floor)
    assert floor < found["LDA, true"][-1, 1] < 1.03 * floor
    assert lab.scene.picture.plots[0].y.label == "Risk"
    assert "Least true risk" in lab.table("Lowest point of each curve")["LDA"]
    assert "judged here by their risk" in lab.notes()


@pytest.mark.parametrize(
    ("varies", "whole"), [("size", "over 4 draws"), ("redraw", "from 30 samples")]
)
def test_a_picture_that_is_stopped_claims_only_the_draws_that_it_has(drive, varies, whole):
    lab, claims = drive(learning("opening", varies)), []
    for scene in lab.lab.render(lab.scenario):
        texts = [getattr(block, "text", "") for block in scene.picture.caption]
        claims.append(
            (scene.picture.progress or 1, whole in scene.picture.plots[0].title + "".join(texts))
        )
    assert claims[-1] == (1, True)
    assert not any(claimed for progress, claimed in claims[5:] if progress < 1)
    assert sum(progress < 1 for progress, _ in claims) > 20
