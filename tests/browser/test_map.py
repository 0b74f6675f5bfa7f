import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    box,
    cell,
    centre,
    drag,
    fill,
    fill_grid,
    handle,
    pixels,
    settle,
    show,
)
from tests.public_data import shared_data


def test_example_1_3_2_typed_into_the_page_gives_the_books_products(lab):
    fill_grid(lab, "Mean vector of class 1", [1, 1])
    fill_grid(lab, "Mean vector of class 2", [3, 3])
    for name in ("class 1", "class 2"):
        fill_grid(lab, f"Covariance of {name}", [1, 0, 0, 1])
    fill_grid(lab, "Probe", [1.8, 1.8])
    expect(cell(lab, "At the probe", "class 1", "Product")).to_have_text("0.0420")
    expect(cell(lab, "At the probe", "class 2", "Product")).to_have_text("0.0189")
    expect(cell(lab, "Errors", "Best possible", "True")).to_have_text("7.86%")

    fill(lab, "Prior of class 1", "1/6")
    expect(box(lab, "Prior of class 2")).to_have_value("5/6")
    expect(cell(lab, "At the probe", "class 2", "Product")).to_have_text("0.0314")


def test_dragging_a_mean_moves_the_boundary(lab):
    fill(lab, "Training points", "10")
    x, y = centre(handle(lab, "Mean of class 2"))
    spot = x - 25, y - 130  # in class 2's region now, and in class 1's once its mean has gone by

    def owner():
        red, _, blue = pixels(lab, *spot)
        return 2 if red > blue else 1

    assert owner() == 2
    drag(lab, handle(lab, "Mean of class 2"), 170, 110)
    assert owner() == 1
    assert float(box(lab, "Mean vector of class 2, entry 1").input_value()) > 4
    assert centre(handle(lab, "Mean of class 2")) == pytest.approx((x + 170, y + 110), abs=2)
    assert lab.evaluate("performance.getEntriesByName('patrec:frame').length") > 1

    lab.get_by_role("button", name="Undo").click()
    expect(box(lab, "Mean vector of class 2, entry 1")).to_have_value("2.6")
    lab.get_by_role("button", name="Redo").click()
    expect(box(lab, "Mean vector of class 2, entry 1")).not_to_have_value("2.6")


def test_the_keyboard_moves_a_mean_and_stretches_an_ellipse(lab):
    handle(lab, "Mean of class 1").press("Shift+ArrowUp")
    settle(lab)
    assert box(lab, "Mean vector of class 1, entry 1").input_value() == "0"
    assert float(box(lab, "Mean vector of class 1, entry 2").input_value()) > 0.2
    handle(lab, "First axis of class 1").press("Shift+ArrowRight")
    settle(lab)
    assert float(box(lab, "Covariance of class 1, row 1, column 1").input_value()) > 2.2


def test_a_finger_drags_a_mean_on_a_phone_while_its_box_has_the_focus(lab):
    lab.set_viewport_size({"width": 360, "height": 740})
    handle(lab, "Problem").click()
    first, second = (box(lab, f"Mean vector of class 1, entry {k}") for k in (1, 2))
    second.fill("0.5")
    expect(handle(lab, "Undo")).to_be_enabled()
    settle(lab)
    touch = lab.context.new_cdp_session(lab)
    x, y = centre(handle(lab, "Mean of class 1"))
    for kind, dx in (("touchStart", 0), ("touchMove", -20), ("touchMove", -50), ("touchEnd", None)):
        points = [] if dx is None else [{"x": x + dx, "y": y}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    settle(lab)
    expect(second).to_be_focused()
    expect(first).to_have_value(re.compile(r"^-1\."))
    dragged = first.input_value()
    fill(lab, "Mean vector of class 1, entry 2", "1")
    expect(first).to_have_value(dragged)
    assert lab.evaluate("document.documentElement.scrollWidth") == 360


def test_zooming_and_panning_keep_the_axes_equal(lab):
    def gap():
        settle(lab)
        (x1, y1), (x2, y2) = (centre(handle(lab, f"Mean of class {k}")) for k in (1, 2))
        assert (y1 - y2) / (x2 - x1) == pytest.approx(0.6 / 2.6, abs=0.01)
        return x1, x2 - x1

    _, before = gap()
    lab.get_by_role("button", name="Zoom in").click()
    left, zoomed = gap()
    assert zoomed == pytest.approx(1.4 * before, rel=0.02)
    lab.get_by_role("img", name="Map of").press("ArrowRight")
    assert gap() == pytest.approx((left - 24, zoomed), abs=1.5)
    lab.get_by_role("button", name="Fit everything in").click()
    assert gap()[1] == pytest.approx(before, abs=1)


def test_an_impossible_covariance_is_refused_at_its_field_and_the_picture_stays(lab):
    canvas = lab.get_by_role("img", name="Map of")
    picture = canvas.evaluate("canvas => canvas.toDataURL()")
    fill(lab, "Covariance of class 1, row 1, column 2", "5")
    field = box(lab, "Covariance of class 1, row 2, column 1")
    expect(field).to_have_accessible_description(re.compile("positive definite"))
    expect(field).to_have_value("5")
    assert canvas.evaluate("canvas => canvas.toDataURL()") == picture

    fill(lab, "Covariance of class 1, row 1, column 1", "30")
    expect(lab.get_by_role("alert")).to_have_count(0)
    expect(field).to_have_value("5")
    assert canvas.evaluate("canvas => canvas.toDataURL()") != picture


def test_a_ticked_classifier_is_made_from_the_sample_or_from_the_truth(lab):
    lab.get_by_role("checkbox", name="QDA").check()
    settle(lab)
    best = cell(lab, "Errors", "Best possible", "True").inner_text()
    assert float(cell(lab, "Errors", "QDA", "True").inner_text()[:-1]) > float(best[:-1])
    lab.get_by_role("radio", name="truth").check()
    expect(cell(lab, "Errors", "QDA (truth)", "True")).to_have_text(best)


def test_synth_gives_108_and_102_errors_in_1000(lab):
    for button, name in (("Open data", "synth.tr"), ("Open a test file", "synth.te")):
        with lab.expect_file_chooser() as chooser:
            lab.get_by_role("button", name=button).click()
        chooser.value.set_files(shared_data(name))
    lab.get_by_role("checkbox", name="QDA").check()
    expect(cell(lab, "Errors", "LDA", "Test")).to_contain_text("108 of 1000")
    expect(cell(lab, "Errors", "QDA", "Test")).to_contain_text("102 of 1000")
    show(lab, "Map")
    expect(lab.get_by_role("img", name="Map of 250 points")).to_be_visible()
