"""Lessons whose names are not all of a to z."""

import re

from playwright.sync_api import expect

from patrec.course import publish
from patrec.course.files import name_of
from patrec.site.export import with_offline_manifest

LESSON = (
    '# Übung\n\nZwei Schritte.\n\n## Anfang\n\n```lab\nstart = "bayes"\n```\n\n## Ende\n\nFertig.'
)
STORED = """
localStorage[`patrec:lesson:${location.pathname}:bung-eins`] =
  '{"step":1,"seen":[0,1],"answers":{}}'
"""


def test_an_old_link_and_its_progress_lead_to_the_new_address(page, host, tmp_path, monkeypatch):
    (path := tmp_path / "Übung eins.md").write_text(LESSON, "utf-8")
    monkeypatch.setattr(publish, "catalogue", lambda folders: {name_of(path): path})
    host.files = with_offline_manifest(host.files | publish.course_files([], tmp_path))
    page.add_init_script(f"if (location.search.includes('=bung')) {{{STORED}}}")
    page.goto(f"{host.url}?lesson=bung-eins")
    expect(page.get_by_text("Fertig.")).to_be_visible()
    expect(page).to_have_url(re.compile(r"\?lesson=%C3%BCbung-eins$"))

    page.get_by_role("button", name="Lessons", exact=True).click()
    card = page.get_by_role("dialog").get_by_role("link", name="Übung")
    expect(card).to_contain_text("Finished")
    expect(card.locator("img")).not_to_have_js_property("naturalWidth", 0)
    page.goto(f"{host.url}?lesson=übung-eins")
    expect(page.get_by_text("Fertig.")).to_be_visible()
