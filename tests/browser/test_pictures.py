"""The screen, the PNG, the SVG and matplotlib show one picture."""

from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from patrec.lab import Lab, dumps
from patrec.lab.scenario.examples import EXAMPLES, OPENING, example
from patrec.lab.scenario.scenario import Tables
from patrec.lab.scene.marks import Handle
from patrec.lab.views import VIEWS
from patrec.plot import figure
from tests.browser import pictures
from tests.browser.driving import centre, handle, settle
from tests.browser.hosting import open_lab
from tests.browser.sharing import fragment, saved
from tests.scenarios import varied


def suiting(view):
    lab = Lab()
    scenarios = [*map(example, EXAMPLES), varied(OPENING, source=Tables(builtin="iris"))]
    shown = (replace(scenario, view=view.name) for scenario in scenarios)
    return next(scenario for scenario in shown if view.suits(lab.results(scenario)))


def assert_placed(found, plot, box, pixel=1):
    marks = pictures.printed(plot)
    assert len(found) == len(marks)
    for mark, places in zip(marks, found, strict=True):
        expected = pictures.places(mark, plot, box, pixel)
        np.testing.assert_allclose(places, expected, atol=0.1, err_msg=type(mark).__name__)


def assert_one_picture(page, picture):
    """The SVG and matplotlib are read as numbers. The SVG's pixels then judge the other two."""
    drawn = figure(picture)
    for plot, (bounds, found) in zip(picture.plots, pictures.in_matplotlib(drawn), strict=True):
        assert_placed(found, plot, bounds, drawn.dpi / 96)

    svg = saved(page, "Picture as SVG")
    png = pictures.image(saved(page, "Picture as PNG"), density=2.5)
    assert len(pictures.differences(png, pictures.image_of_svg(page, svg, density=2.5))) == 0

    sheet = pictures.image_of_svg(page, svg)
    canvases = page.get_by_role("region", name="Plot", exact=True).locator("canvas").all()
    for plot, canvas, (origin, bounds, found) in zip(
        picture.plots, canvases, pictures.in_svg(svg), strict=True
    ):
        assert_placed(found, plot, bounds)
        screen, (x, y) = pictures.image(canvas.evaluate("c => c.toDataURL()")), origin.astype(int)
        wrong = pictures.differences(screen, sheet[y : y + len(screen), x : x + screen.shape[1]])
        corner = [canvas.bounding_box()[axis] for axis in "xy"]
        for mark in plot.marks:
            if isinstance(mark, Handle):  # On screen it is a button over the canvas.
                (place,) = pictures.places(mark, plot, bounds)
                wrong = wrong[np.hypot(*(wrong - place).T) > 13]
                button = handle(canvas.locator(".."), mark.name)
                if np.all((bounds[:2] < place) & (place - bounds[:2] < bounds[2:])):
                    assert centre(button) == pytest.approx(corner + place, abs=1)
        assert len(wrong) == 0


# Wide enough for the exports to have the size of the screen.
@pytest.mark.context(viewport={"width": 1600, "height": 1000})
def test_screen_png_svg_and_matplotlib_put_each_mark_in_one_place_in_every_view(page, site_url):
    page.add_init_script(pictures.LISTEN)
    open_lab(page, site_url)
    without_plots = []
    for name, view in VIEWS.items():
        page.goto(site_url + fragment(dumps(suiting(view)).encode()))
        expect(page.get_by_role("radio", name=view.title, exact=True)).to_be_checked()
        settle(page)
        if (picture := pictures.picture_on(page)).plots:
            try:
                assert_one_picture(page, picture)
            except AssertionError as error:
                error.add_note(f"In the view {name}.")
                raise
        else:
            without_plots.append(name)
    assert without_plots == ["table"]
