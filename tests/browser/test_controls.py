"""A slip of the hand changes no more than was meant."""

from playwright.sync_api import expect

from tests.browser.driving import box, fill, handle, python_held, settle, start_from


def test_refused_text_gives_way_to_an_example_or_an_undo_that_leaves_its_value(lab):
    for leave in (
        lambda: start_from(lab, "opening"),
        lambda: start_from(lab, "bayes"),
        handle(lab, "Undo").click,
    ):
        fill(lab, "Seed", "many")
        expect(lab.get_by_role("alert")).to_have_count(1)
        leave()
        expect(box(lab, "Seed")).to_have_value("0")
        expect(lab.get_by_role("alert")).to_have_count(0)


def test_keys_on_a_closed_menu_open_it_and_choose_nothing(lab):
    examples = lab.get_by_role("combobox", name="Examples")
    for key in ("ArrowDown", "End", "x"):
        examples.press(key)
        settle(lab)
        expect(handle(lab, "Undo")).to_be_disabled()
        lab.keyboard.press("Escape")
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "Enter"):
        lab.keyboard.press(key)
    expect(box(lab, "Mean vector of class 2, entry 1")).to_have_value("3")


def test_a_double_click_or_an_impatient_second_press_removes_one_class(lab):
    start_from(lab, "covariances")
    crosses = lab.get_by_role("button", name="Remove class")
    crosses.first.click()
    expect(crosses).to_have_count(7)
    lab.mouse.down(click_count=2)
    lab.mouse.up(click_count=2)
    settle(lab)
    expect(crosses).to_have_count(7)
    with python_held(lab):
        crosses.first.press("Enter")
        crosses.first.press("Enter")
    settle(lab)
    expect(crosses).to_have_count(6)
