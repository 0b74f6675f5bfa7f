import io

import openpyxl
from playwright.sync_api import expect

from tests.browser.driving import box, cell, settle, show, start_from
from tests.public_data import shared_data

ROWS = [[k % 7 + 5.5 * (k % 2), k * k % 11 + 0.25, "ab"[k % 2]] for k in range(30)]


def choose(page, button, files):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button, exact=True).click()
    chooser.value.set_files(files)


def made(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def summary(page):
    return page.get_by_role("region", name="Setup")


def test_public_files_from_the_picker_give_their_known_error_counts(lab):
    for title in ("QDA", "Naive Bayes"):
        lab.get_by_role("checkbox", name=title, exact=True).check()
    for names, column, tested, errors in [
        (["synth.tr", "synth.te"], "Test", 1000, (108, 102, 101)),
        (["vowel.train", "vowel.test"], "Test", 462, (257, 244, 249)),
        (["iris.arff"], "Training", 150, (3, 3, 6)),
        (["seeds_dataset.txt"], "Training", 210, (7, 9, 19)),
        (["breast-cancer-wisconsin.data"], "Training", 683, (27, 28, 25)),
    ]:
        choose(lab, "Open data", [shared_data(name) for name in names])
        expect(summary(lab)).to_contain_text(names[0])
        settle(lab)
        for title, count in zip(("LDA", "QDA", "Naive Bayes"), errors, strict=True):
            expect(cell(lab, "Errors", title, column)).to_contain_text(f" {count} of {tested}")
    lab.get_by_role("button", name="Undo").click()
    expect(cell(lab, "Errors", "LDA", "Training")).to_contain_text(" 7 of 210")


def test_a_workbook_is_read_a_pdf_refused_and_predictions_downloaded(lab):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [["length", "width", "kind"], *ROWS]:
        book.active.append(row)
    book.save(saved)
    choose(lab, "Open data", made("birds.xlsx", saved.getvalue()))
    expect(summary(lab)).to_contain_text("birds.xlsx: 30 rows, 2 features, 2 classes")
    expect(summary(lab)).to_contain_text("never leaves this device")
    expect(lab.get_by_role("img", name="Map of 30 points")).to_be_visible()

    choose(lab, "Open data", made("paper.pdf", b"%PDF-1.7"))
    expect(lab.get_by_text("it is a PDF document")).to_be_visible()
    expect(summary(lab)).to_contain_text("birds.xlsx")

    with lab.expect_download() as download:
        choose(lab, "Classify a file", made("new.csv", b"width,length\n1,0\n1,12\n"))
    assert download.value.suggested_filename == "new-predictions.csv"
    assert download.value.path().read_bytes() == b"\xef\xbb\xbfline,LDA\r\n2,a\r\n3,b\r\n"
    expect(lab.get_by_text("it is a PDF document")).to_be_hidden()


def test_a_pasted_table_is_settled_and_dropped_files_are_classes(lab):
    lab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    text = "colour\tu\tsize\n" + "red\t1.5\tbig\nblue\t2.5\tbig\nred\t4.5\twee\n" * 4
    lab.evaluate("text => navigator.clipboard.writeText(text)", text)
    lab.keyboard.press("ControlOrMeta+V")
    expect(lab.get_by_text("the class could be in any of")).to_be_visible()
    lab.get_by_role("combobox", name="Label", exact=True).select_option(label="size")
    expect(summary(lab)).to_contain_text("pasted table: 12 rows, 1 feature, 2 classes")

    files = {f"{k}.txt": "".join(f"{x} {y}\n" for x, y, c in ROWS if c == k) for k in "ab"}
    lab.evaluate(
        """files => {
            const dataTransfer = new DataTransfer();
            for (const [name, text] of Object.entries(files)) {
                dataTransfer.items.add(new File([text], name));
            }
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        files,
    )
    expect(summary(lab)).to_contain_text("a.txt, b.txt: 30 rows, 2 features, 2 classes")
    show(lab, "Features")
    expect(lab.get_by_role("list", name="Legend").get_by_role("listitem")).to_have_text(["a", "b"])
    lab.get_by_role("button", name="Back to the simulation").click()
    expect(cell(lab, "Errors", "Best possible", "True")).to_contain_text("%")


def test_a_rule_that_is_unticked_for_a_table_is_named(lab):
    lab.get_by_role("checkbox", name="Fisher", exact=True).check()
    start_from(lab, "iris")
    expect(lab.get_by_role("alert")).to_contain_text("Fisher cannot use this table")
    expect(box(lab, "Probe, entry 1")).to_have_value("5.843")
    lab.get_by_role("button", name="Undo").click()
    expect(lab.get_by_role("checkbox", name="Fisher", exact=True)).to_be_checked()
    expect(lab.get_by_role("alert")).to_have_count(0)
