from dataclasses import replace

import pytest
from playwright.sync_api import expect

from patrec.estimators.registry import catalogue
from patrec.lab import dumps
from patrec.lab.scenario.examples import OPENING
from patrec.lab.scenario.methods import RuleSpec
from tests.browser import pictures
from tests.browser.driving import box, cell, handle, settle, show, start_from
from tests.browser.hosting import open_lab, until
from tests.browser.sharing import fragment


@pytest.mark.context(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
def test_a_phone_has_each_part_one_tap_away_under_the_plot(lab):
    plot = lab.get_by_role("region", name="Plot", exact=True)
    errors = plot.get_by_text("True error:")
    expect(errors).to_be_in_viewport(ratio=0.99)
    expect(errors).to_contain_text(f"LDA {cell(lab, 'Errors', 'LDA', 'True').inner_text().strip()}")
    expect(plot.get_by_text("watch the errors change")).to_be_in_viewport(ratio=0.99)

    handle(lab, "Probe").tap()
    expect(lab.get_by_role("table", name="At the probe", exact=True)).to_be_in_viewport(ratio=0.5)

    handle(lab, "Classifiers").tap()
    neighbours = lab.get_by_role("checkbox", name="k-NN")
    neighbours.check()
    settle(lab)
    expect(plot).to_be_in_viewport(ratio=0.99)
    line = errors.inner_text()
    handle(lab, "Controls and results").tap()
    true_error = cell(lab, "Errors", "k-NN", "True").inner_text().split()[0]
    assert f"k-NN {true_error}" in line
    handle(lab, "Classifiers").tap()
    expect(neighbours).to_be_in_viewport()

    handle(lab, "Problem").tap()
    box(lab, "Seed").tap()
    expect(plot).not_to_be_in_viewport()  # The keyboard needs the room.
    box(lab, "Seed").blur()
    expect(plot).to_be_in_viewport(ratio=0.99)

    start_from(lab, "iris")
    show(lab, "Table")
    expect(lab.get_by_role("heading", name="How it is read")).to_be_in_viewport()


@pytest.mark.context(viewport={"width": 1280, "height": 720})
def test_a_small_laptop_shows_the_whole_caption_and_can_enlarge_the_plot(lab):
    def area():
        settle(lab)
        bounds = lab.get_by_role("img", name="Map of").bounding_box()
        return bounds["width"] * bounds["height"]

    before = area()
    expect(lab.get_by_text("At the probe, Bayes chooses")).to_be_in_viewport(ratio=0.99)
    handle(lab, "Enlarge the plot").click()
    assert area() > 1.8 * before
    expect(lab.get_by_role("table", name="Errors")).to_be_in_viewport(ratio=0.99)
    handle(lab, "Enlarge the plot").click()
    assert area() == before


@pytest.mark.context(viewport={"width": 1280, "height": 800})
def test_with_every_classifier_the_plot_comes_to_rest_and_fills_its_room(page, site_url):
    def rest():
        page.evaluate("requests = 0")
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        until(page, "requests > 5 || document.querySelector('main').ariaBusy === 'false'")
        assert page.evaluate("requests") <= 5
        drawn, room = (page.locator(name).bounding_box() for name in (".plot", ".plots"))
        assert drawn == pytest.approx(room, abs=1)
        return drawn["height"]

    page.add_init_script(pictures.LISTEN)
    crowded = replace(OPENING, rules=tuple(map(RuleSpec, catalogue())))
    open_lab(page, site_url + fragment(dumps(crowded).encode()))
    low = rest()
    for width, height in [(1100, 700), (360, 740), (740, 360), (1280, 800)]:
        page.set_viewport_size({"width": width, "height": height})
        rest()
    start_from(page, "bayes")
    assert rest() > low
