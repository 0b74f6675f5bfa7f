import json

import pytest
from playwright.sync_api import expect

from patrec.site.export import with_offline_manifest
from patrec.site.wheels import LISTING, with_matplotlib
from tests.browser.hosting import Handler, hosted, open_lab
from tests.browser.python_tab import STORAGE, Tab, stored
from tests.wheels import ALTERED, WHEELS, listing_them
from tools.steps import WEB

IMPORT = "import matplotlib; matplotlib.origin"


def test_the_starter_draws_and_an_endless_loop_stops_while_the_lab_stays_live(lab, tmp_path):
    assert len(lab.workers) == 1
    tab = Tab(lab)
    expect(tab.status).to_have_text("")
    tab.press("Run")
    expect(tab.output.get_by_role("img", name="boundaries of NearestMean, LDA")).to_be_visible()
    expect(tab.output.get_by_role("row", name="Bayes error")).to_contain_text("%")
    lab.evaluate((WEB / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    assert lab.evaluate("axe.run().then((r) => r.violations.map((v) => v.id))") == []
    tab.editor.press("Tab")
    expect(tab.output).to_be_focused()

    tab.run("while True: print('<b>again</b>')", "characters left out")
    expect(tab.output).to_contain_text("<b>again</b>")
    assert len(tab.output.inner_text()) < 23_000
    tab.toggle.click()
    table = tmp_path / "pets.csv"
    table.write_text(
        "a,b,kind\n" + "".join(f"{k % 5},{k**2 % 7},{'xy'[k % 2]}\n" for k in range(12))
    )
    lab.locator("input[type=file]").first.set_input_files(table)
    expect(lab.get_by_role("region", name="Setup")).to_contain_text("pets.csv")
    tab.toggle.click()
    tab.press("Stop")
    expect(tab.status).to_have_text("Stopped.")
    tab.run("problem, X.shape, class_names", "(None, (12, 2), ('x', 'y'))")
    tab.run("show(pr.LDA().fit(X, y))", "There is no true error")
    tab.run("prnt(1)", "Line 1: prnt(1) NameError: name 'prnt' is not defined. Did you mean")


def test_programs_have_names_outlive_their_tabs_and_never_run_by_themselves(lab, context, site_url):
    first = Tab(lab)
    first.write("print('first')")
    first.name.fill("Homework")
    first.press("New")
    expect(first.editor).to_have_text("")
    first.write("print('second')")
    first.write("print('third')")  # Typed over all of the second.
    expect(first.name).to_have_value("Program 2")
    first.open("Homework")

    other = Tab(open_lab(context.new_page(), site_url))
    expect(other.editor).to_have_text("print('third')")
    other.open("Homework")
    other.append(" # here")
    lab.reload()
    first = Tab(lab)
    expect(first.editor).to_have_text("print('first')")
    first.append(" # there")
    expect(first.status).to_have_text("")
    kept = {
        "Homework": "print('first') # here",
        "Homework (2)": "print('first') # there",
        "Program 1": "print('second')",
        "Program 2": "print('third')",
    }
    assert stored(lab) == kept

    lab.once("dialog", lambda dialog: dialog.dismiss())
    first.press("Delete")
    assert stored(lab) == kept
    lab.once("dialog", lambda dialog: dialog.accept())
    first.press("Delete")
    expect(first.name).to_have_value("Homework")
    first.editor.press("Control+z")
    del kept["Homework (2)"]
    assert stored(lab) == kept


def test_an_embedded_lab_neither_shows_nor_stores_programs(lab, site_url):
    Tab(lab).write("print('private')")
    before = lab.evaluate(STORAGE)
    tab = Tab(open_lab(lab, f"{site_url}?embed"))
    expect(tab.editor).to_contain_text("class NearestMean")
    tab.write("print('passing')")
    tab.press("New")
    expect(tab.region).not_to_contain_text("private")
    tab.open("Program 1")
    expect(tab.editor).to_have_text("print('passing')")
    expect(tab.region.get_by_role("alert")).to_have_count(0)
    assert lab.evaluate(STORAGE) == before


@pytest.mark.context(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
def test_a_phone_with_blocked_storage_runs_and_downloads_a_program(page, site_url):
    page.add_init_script(
        "for (const name of ['localStorage', 'sessionStorage'])"
        "  Object.defineProperty(window, name, {get() { throw new DOMException('blocked') }})"
    )
    tab = Tab(open_lab(page, site_url))
    tab.run("6 * 7", "42")
    expect(tab.region.get_by_role("alert")).to_contain_text("Download it to keep it")
    with page.expect_download() as download:
        tab.press("Download")
    assert download.value.path().read_text() == "6 * 7"
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_page_lists_the_hashes_of_pyodides_lock_file(site):
    lock = json.loads((WEB / "node_modules/pyodide/pyodide-lock.json").read_text())["packages"]
    wheels = json.loads(LISTING.findall(site["index.html"])[0])["wheels"]
    listed = {wheel["file"]: wheel["sha256"] for wheel in wheels}
    names = {*lock["matplotlib"]["depends"], "matplotlib", "six"} - {"numpy", "contourpy"}
    assert listed == {lock[name]["file_name"]: lock[name]["sha256"] for name in names}
    assert "matplotlib" in wheels[0]["imports"]


def test_a_site_with_the_wheels_asks_no_other_origin(page, host, tmp_path):
    for name, data in WHEELS.items():
        (tmp_path / name).write_bytes(data)
    host.files = with_matplotlib(listing_them(host.files, host.url), str(tmp_path))
    Tab(open_lab(page, host.url)).run(IMPORT, "'the stand-in'")


class Mirror(Handler):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()


def test_another_origin_is_asked_only_by_choice_and_its_wheels_are_checked(browser, host):
    with hosted(ALTERED) as mirror, browser.new_context() as context:
        mirror.RequestHandlerClass = Mirror
        host.files = with_offline_manifest(listing_them(host.files, mirror.url))
        tab = Tab(open_lab(context.new_page(), host.url))
        tab.run(IMPORT, f"You can get it from 127.0.0.1:{mirror.server_port}")
        assert mirror.sent == []
        tab.press("Download matplotlib and run again")
        expect(tab.output).to_contain_text("cycler-0-py3-none-any.whl does not have the SHA-256")
        mirror.down = True
        tab.run(IMPORT, "matplotlib could not be downloaded")
        mirror.down, mirror.files = False, WHEELS
        tab.run(IMPORT, "'the stand-in'")
