"""The File and Share menus, as a person uses them."""

import base64
import zlib

from playwright.sync_api import expect

from tests.browser.driving import settle
from tests.browser.hosting import READY, until

FISH = b"length,weight,kind\n" + b"".join(
    b"%d.%d,%d,%s\n" % (10 + k % 7 + 4 * (k % 2), k, 30 + k * k % 11, [b"cod", b"<b>&eel"][k % 2])
    for k in range(40)
)


def fragment(content):
    return "#scenario=" + base64.urlsafe_b64encode(zlib.compress(content)).decode()


def menu(page, name):
    sheet = page.get_by_role("region", name=name, exact=True)
    if not sheet.is_visible():
        page.get_by_role("button", name=name, exact=True).click()
    return sheet


def saved(page, command):
    with page.expect_download() as download:
        menu(page, "File").get_by_role("button", name=command).click()
    return download.value.path().read_bytes()


def shared(page, what="link"):
    text = menu(page, "Share").get_by_role("textbox", name=f"The {what}").input_value()
    page.keyboard.press("Escape")
    return text


def give(page, name, content):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open data").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def recent(page):
    """The buttons that open recent work, newest first."""
    sheet = menu(page, "File")
    expect(sheet.get_by_role("heading", name="Recent work")).to_be_visible()
    return sheet.get_by_role("listitem").locator(".command")


def errors(page):
    settle(page)
    return page.get_by_role("table", name="Errors", exact=True).inner_text()


def reload(page):
    page.reload()
    until(page, READY)
    settle(page)
