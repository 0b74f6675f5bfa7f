"""The Python tab, as a student uses it."""

import json

from playwright.sync_api import expect

STORAGE = "[{...localStorage}, {...sessionStorage}]"


class Tab:
    def __init__(self, page):
        self.page = page
        self.toggle = page.get_by_role("button", name="Python", exact=True)
        self.toggle.click()
        self.region = page.get_by_role("region", name="Python", exact=True)
        self.editor = page.get_by_role("textbox", name="Program")
        self.name = self.region.get_by_role("textbox", name="Name")
        self.output = page.get_by_role("region", name="Output")
        self.status = self.region.get_by_role("status")
        expect(self.editor).to_be_visible()

    def write(self, source):
        self.editor.press("Control+a")
        self.page.keyboard.insert_text(source)

    def append(self, text):
        self.editor.press("Control+End")
        self.page.keyboard.insert_text(text)

    def open(self, name):
        menu = self.region.get_by_label("Open a program")
        menu.focus()
        menu.select_option(menu.get_by_role("option", name=f"{name},").get_attribute("value"))
        expect(self.name).to_have_value(name)

    def run(self, source, shows):
        self.write(source)
        self.editor.press("Control+Enter")
        expect(self.output).to_contain_text(shows)

    def press(self, name):
        self.region.get_by_role("button", name=name).click()


def stored(page):
    """The source of each program in the browser's storage, by name."""
    entries = map(json.loads, page.evaluate(STORAGE)[0].values())
    return {entry["name"]: entry["source"] for entry in entries if "source" in entry}
