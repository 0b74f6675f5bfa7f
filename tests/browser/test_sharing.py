import io
import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

from patrec.lab import document, dumps
from patrec.lab.scenario.examples import OPENING
from tests.browser.driving import box, drag, fill, handle, settle, show, start_from
from tests.browser.hosting import READY, open_lab, until
from tests.browser.sharing import FISH, errors, fragment, give, menu, recent, reload, saved, shared

SVG = "{http://www.w3.org/2000/svg}"
DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "saved.json"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def test_a_link_restores_the_picture_and_never_shows_the_opening_example(lab, context, host):
    start_from(lab, "three-classes")
    drag(lab, handle(lab, "Mean of class 1"), -37, 21)
    link, numbers, picture = shared(lab), errors(lab), saved(lab, "Picture as SVG")
    assert re.fullmatch("[A-Za-z0-9]+", link.removeprefix(f"{host.url}#scenario="))
    assert json.loads(document.expand(link)) == json.loads(saved(lab, "Save scenario"))

    other = context.new_page()
    other.add_init_script(  # Whatever is on screen before Python has answered.
        """new MutationObserver(() => {
            window.early ??= document.querySelector("main")?.innerText
        }).observe(document, {childList: true, subtree: true})"""
    )
    open_lab(other, link)
    assert other.evaluate("early").startswith(("Opening the link", "Starting", "Loading"))
    assert "class 1" not in other.evaluate("early")
    assert errors(other) == numbers
    assert saved(other, "Picture as SVG") == picture
    assert other.url == host.url
    expect(other.get_by_role("button", name="Undo")).to_be_disabled()

    for bad, message in [
        (link[:-30], "cut short"),
        (host.url + fragment(b'{"version": 99}'), "newer patrec"),
        (host.url + fragment(b"[" * 100_000), "nested too deeply"),
        (host.url + fragment(b" " * 200_000_000), "expands to can be up to 8 MB"),
    ]:
        other.goto(bad)
        expect(other.get_by_role("alert")).to_contain_text(message)
        assert errors(other) == numbers
    reload(other)
    expect(other.get_by_role("alert")).to_contain_text("The link was not opened")
    assert errors(other) == numbers


def test_a_pasted_link_opens_and_another_address_is_not_taken_for_a_table(lab, host):
    def paste(text):
        lab.evaluate("text => navigator.clipboard.writeText(text)", text)
        lab.keyboard.press("ControlOrMeta+V")

    lab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    link, numbers = shared(lab), errors(lab)
    start_from(lab, "three-classes")
    for text, message in [(host.url + "fish.csv", "is a web address"), (link[:-30], "cut short")]:
        paste(text)
        expect(lab.get_by_role("alert")).to_contain_text(message)
    paste(f" {link}\n")
    expect(box(lab, "Name of class 3")).to_be_hidden()
    assert errors(lab) == numbers
    handle(lab, "Undo").click()
    expect(box(lab, "Name of class 3")).to_be_visible()

    lab.goto(host.url + fragment(dumps(replace(OPENING, seed=7)).encode()).rstrip("=")[:-1])
    expect(box(lab, "Seed")).to_have_value("7")  # A link of the first form, less its last sign.


def test_data_is_in_a_file_and_a_reload_but_in_a_link_only_by_choice(lab, browser, host):
    give(lab, "fish.csv", FISH)
    show(lab, "Map")
    numbers = errors(lab)
    sheet = menu(lab, "Share")
    expect(sheet.get_by_role("checkbox", name="Put my data in the link")).not_to_be_checked()
    expect(sheet.get_by_role("textbox")).to_have_count(0)
    sheet.get_by_role("checkbox").check()
    link, file = shared(lab), saved(lab, "Save scenario")
    expect(menu(lab, "Share").get_by_role("textbox")).to_have_count(0)
    assert lab.url == host.url
    assert saved(lab, "Data files") == FISH
    assert b'pr.read_table(["fish.csv"])' in saved(lab, "Python script")
    assert json.loads(saved(lab, "Jupyter notebook"))["nbformat"] == 4
    reload(lab)
    assert errors(lab) == numbers

    with browser.new_context() as elsewhere:
        page = open_lab(elsewhere.new_page(), link)
        assert errors(page) == numbers
        start_from(page, "opening")
        page.evaluate(DROP, file.decode())
        expect(page.get_by_text("fish.csv: 40 rows")).to_be_visible()
        assert errors(page) == numbers
        expect(recent(page)).to_have_count(1)
        reload(page)
        assert errors(page) == numbers
        give(page, "other.json", file.replace(b'"seed": 0', b'"seed": "x"', 1))
        expect(page.get_by_role("alert")).to_contain_text("seed must be a whole number")


def test_pictures_are_exported_offline_with_their_legend_and_names_as_text(lab, host):
    name = '</text><script>&"$x$'
    fill(lab, "Name of class 1", name)
    fill(lab, "Name of class 2", "class\x012")
    until(lab, "navigator.serviceWorker.controller !== null")
    host.down = True
    root = ElementTree.fromstring(saved(lab, "Picture as SVG"))
    assert {name, "class 2", "LDA", "Bayes"} <= {text.text for text in root.iter(f"{SVG}text")}
    assert not list(root.iter(f"{SVG}script"))
    clouds = [len(group) for group in root.iter(f"{SVG}g") if "fill" in group.attrib]
    assert clouds.count(150) == 2
    image = imread(io.BytesIO(saved(lab, "Picture as PNG")))
    assert image.shape[1] == pytest.approx(2.5 * int(root.get("width")), abs=0.5)
    assert image[..., 3].min() == 1
    assert image[-90:].min() < 0.3  # The legend's lettering.
    assert b"pr.LDA().fit(X, y)" in saved(lab, "Python script")


def test_an_embedded_lab_hides_panels_and_leaves_the_viewers_work_alone(lab, host):
    fill(lab, "Seed", "5")
    menu(lab, "Share").get_by_role("checkbox", name="View options").uncheck()
    snippet, numbers = shared(lab, "embed code"), errors(lab)
    fill(lab, "Seed", "6")
    host.files["course.html"] = f'<!doctype html><link rel="icon" href="data:,">{snippet}'.encode()
    lab.goto(host.url + "course.html")
    frame = lab.frames[1]
    until(frame, READY)
    assert errors(frame) == numbers
    for hidden in ("Setup", "About the plot"):
        expect(frame.get_by_role("region", name=hidden)).to_be_hidden()
    expect(frame.get_by_role("radiogroup", name="Paint")).to_be_hidden()
    handle(frame, "Mean of class 1").press("Shift+ArrowLeft")
    assert errors(frame) != numbers

    open_lab(lab, host.url)
    expect(box(lab, "Seed")).to_have_value("6")
    expect(recent(lab)).to_have_count(1)


@pytest.mark.context(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
def test_the_top_bar_and_its_menus_fit_a_small_phone(lab):
    settle(lab)
    assert lab.get_by_role("banner").bounding_box()["height"] < 50
    assert lab.evaluate("document.documentElement.scrollWidth") == 360
    for name in ("File", "Share"):
        bounds = menu(lab, name).bounding_box()
        assert 0 <= bounds["x"] < bounds["x"] + bounds["width"] <= 360
