"""What the first release leaves in a browser's storage opens whole. Never edit these values."""

import base64
import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driving import box, settle
from tests.browser.hosting import SUB_PATH
from tests.browser.python_tab import Tab, stored
from tests.browser.sharing import recent, reload
from tests.browser.storage import SHELF

FIXTURES = Path(__file__).parents[1] / "fixtures" / "version-1"
LOCAL = {
    f"patrec:lesson:/{SUB_PATH}:gaussian": {
        "step": 1,
        "seen": [0, 1],
        "answers": {"554f68a1b0": "0"},
    },
    f"patrec python /{SUB_PATH} 1-2": {"source": "print('from last term')", "time": 1},
}


def test_stored_work_files_answers_and_programs_open(lab):
    scenario = json.loads((FIXTURES / "own-tables.json").read_text("utf-8"))
    expect(recent(lab)).to_have_count(0)
    for digest, content in scenario.pop("contents").items():
        store = f"([key, bytes]) => ({SHELF})([key, new Uint8Array(bytes)])"
        lab.evaluate(store, [f"file:{digest}", list(base64.b64decode(content))])
    work = {"id": "a", "scenario": json.dumps(scenario), "title": "Fische", "time": 1}
    lab.evaluate(SHELF, ["work:a", work])
    for key, value in LOCAL.items():
        lab.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(value)])
    reload(lab)

    recent(lab).click()
    settle(lab)
    expect(lab.get_by_role("table", name="Errors", exact=True)).to_contain_text("QDA")
    expect(lab.get_by_text("fische.csv:")).to_be_visible()
    lab.get_by_role("button", name="Lessons", exact=True).click()
    expect(lab.get_by_role("link", name="The Gaussian, and")).to_contain_text("1 of 5 steps")
    lab.keyboard.press("Escape")
    expect(Tab(lab).editor).to_have_text("print('from last term')")


def test_a_tab_keeps_its_work_and_program_and_programs_get_names(lab):
    prefix, saved = f"patrec python /{SUB_PATH} ", (FIXTURES / "mixture.json").read_text("utf-8")
    scenario = json.dumps(json.loads(saved) | {"seed": 9})
    work = {"id": "a", "scenario": scenario, "title": "Fish", "time": 1, "own": True}
    for area, key, value in [
        ("localStorage", f"{prefix}1-2", {"source": "older = 1", "time": 1}),
        ("localStorage", f"{prefix}3-4", {"source": "newer = 2", "time": 2}),
        ("sessionStorage", prefix, {"own": "", "source": "older = 1"}),
        ("sessionStorage", "patrec:tab", work),
    ]:
        lab.evaluate(f"([key, text]) => {area}.setItem(key, text)", [key, json.dumps(value)])
    reload(lab)
    expect(box(lab, "Seed")).to_have_value("9")
    tab = Tab(lab)
    expect(tab.name).to_have_value("Program 1")
    tab.append("0")
    assert stored(lab) == {"Program 1": "older = 10", "Program 2": "newer = 2"}
