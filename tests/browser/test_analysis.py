import math
import re

import pytest
from playwright.sync_api import expect
from scipy.stats import norm

from tests.browser.driving import box, cell, centre, drag, fill, handle, settle, show, start_from


def test_a_line_dragged_by_hand_gets_its_exact_error(lab):
    start_from(lab, "bayes")
    show(lab, "Projection")
    mine = cell(lab, "Directions", "Your line", "True error")
    expect(mine).to_have_text("7.86%")
    fill(lab, "Angle of V", "0")
    expect(mine).to_have_text(f"{norm.sf(1):.2%}")

    drag(lab, handle(lab, "Threshold"), 30, 0)
    cut = float(box(lab, "Threshold of your line").input_value())
    assert cut > 2.3
    exact = f"{(norm.sf(cut - 1) + norm.sf(3 - cut)) / 2:.2%}"
    expect(mine).to_have_text(exact)
    expect(lab.get_by_role("table", name="Errors", exact=True)).to_contain_text(exact)

    drag(lab, handle(lab, "Direction V"), 0, -60)
    assert 15 < float(box(lab, "Angle of V").input_value()) < 60


def test_the_operating_point_follows_a_prior_and_sets_the_threshold_when_dragged(lab):
    start_from(lab, "bayes")
    show(lab, "ROC")
    expect(cell(lab, "ROC", "Bayes", "True AUC")).to_have_text(f"{norm.cdf(2):.4f}")
    point = handle(lab, "Operating point of Bayes")
    before, _ = centre(point)
    fill(lab, "Prior of class 1", "1/6")
    expect(box(lab, "Likelihood-ratio threshold")).to_have_value("0.2")
    expect(cell(lab, "ROC", "Bayes", "False alarms")).to_have_text("19.9%")
    assert centre(point)[0] > before + 20

    drag(lab, point, 80, 0)
    ratio = float(box(lab, "Likelihood-ratio threshold").input_value())
    alarms = float(cell(lab, "ROC", "Bayes", "False alarms").inner_text().rstrip("%")) / 100
    assert ratio < 0.1
    assert norm.isf(alarms) * 8**0.5 - 4 == pytest.approx(math.log(ratio), abs=0.01)


def test_a_long_curve_shows_progress_stops_and_gives_way_to_an_edit(lab):
    start_from(lab, "bayes")
    show(lab, "Learning")
    least = cell(lab, "Lowest point of each curve", "LDA", "Least true error")
    expect(least).to_have_text("7.89%")

    box(lab, "Draws").fill("200")
    box(lab, "Draws").press("Enter")
    progress = lab.get_by_role("progressbar", name="Progress")
    expect(progress).to_be_visible()
    lab.get_by_role("button", name="Stop", exact=True).click()
    settle(lab)
    expect(lab.get_by_text(re.compile("Stopped at"))).to_be_visible()
    share = progress.get_attribute("value")
    lab.evaluate(
        "async () => { for (let k = 0; k < 30; k++) await new Promise(requestAnimationFrame) }"
    )
    assert progress.get_attribute("value") == share

    lab.get_by_role("button", name="Continue").click()
    expect(progress).not_to_have_attribute("value", share)
    box(lab, "Prior of class 1").fill("1/6")
    box(lab, "Prior of class 1").press("Enter")
    expect(cell(lab, "Errors", "Best possible", "True")).to_have_text("5.29%")
    expect(progress).to_be_visible()


def test_training_plays_pauses_steps_and_scrubs(lab):
    show(lab, "Training")
    expect(lab.get_by_text("1 of 1000")).to_be_visible()
    lab.get_by_role("button", name="Step back").click()
    expect(lab.get_by_text("Update 0: 150 of 300 points are wrong.")).to_be_visible()
    lab.get_by_role("button", name="Play").click()
    expect(lab.get_by_text(re.compile(r"Update \d\d+:"))).to_be_visible()
    lab.get_by_role("button", name="Pause").click()
    settle(lab)
    step = int(lab.get_by_role("slider", name="Step").input_value())
    lab.get_by_role("button", name="Step forward").click()
    expect(lab.get_by_text(f"Update {step + 1}:")).to_be_visible()

    lab.get_by_role("combobox", name="Method", exact=True).select_option("mixture-bayes")
    expect(lab.get_by_text("Iteration 1:")).to_be_visible()
    settle(lab)
    drag(lab, handle(lab, "Place in the history"), 700, 0)
    expect(lab.get_by_text("EM stops here.")).to_be_visible()
