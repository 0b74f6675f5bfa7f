"""Use the page as a person does: by roles and names, waiting on what it shows."""

from contextlib import contextmanager

from playwright.sync_api import expect


def settle(page):
    """Wait until every edit is answered and the picture is final."""
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    expect(page.locator("main")).to_have_attribute("aria-busy", "false", timeout=120_000)


@contextmanager
def python_held(page):
    """The lab's worker seems busy: it answers nothing until the block ends."""
    worker = page.workers[0]
    worker.evaluate("""() => {
        const [post, held] = [postMessage, []];
        postMessage = (...message) => held.push(message);
        self.release = () => held.forEach(message => (postMessage = post)(...message));
    }""")
    yield
    if worker in page.workers:
        worker.evaluate("release()")


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def handle(page, name):
    return page.get_by_role("button", name=name, exact=True)


def fill(page, name, text):
    box(page, name).fill(text)
    box(page, name).press("Enter")
    settle(page)


def fill_grid(page, name, numbers):
    boxes = page.get_by_role("textbox", name=f"{name}, ")
    expect(boxes).to_have_count(len(numbers))
    for each, number in zip(boxes.all(), numbers, strict=True):
        each.fill(str(number))
    boxes.last.press("Enter")
    settle(page)


def start_from(page, example):
    page.get_by_role("combobox", name="Examples").select_option(example)
    settle(page)


def show(page, view):
    page.get_by_role("radiogroup", name="View").get_by_role("radio", name=view, exact=True).check()
    settle(page)


def cell(page, table, row, column):
    """The cell under the heading that starts with `column`."""
    found = page.get_by_role("table", name=table, exact=True)
    expect(found.get_by_role("columnheader", name=column).first).to_be_visible()
    headings = found.get_by_role("columnheader").all_inner_texts()
    place = next(k for k, heading in enumerate(headings) if heading.startswith(column))
    heading = page.get_by_role("rowheader").filter(has=page.get_by_text(row, exact=True))
    return found.get_by_role("row").filter(has=heading).get_by_role("cell").nth(place - 1)


def centre(locator):
    bounds = locator.bounding_box()
    return bounds["x"] + bounds["width"] / 2, bounds["y"] + bounds["height"] / 2


def drag(page, locator, dx, dy):
    x, y = centre(locator)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + dx, y + dy, steps=6)
    page.mouse.up()
    settle(page)


def pixels(page, x, y):
    """The red, green and blue that the plot has at a point of the page."""
    return page.evaluate(
        """([x, y]) => {
            const canvas = document.elementsFromPoint(x, y).find(e => e.tagName === "CANVAS");
            const {left, top, width} = canvas.getBoundingClientRect(), k = canvas.width / width;
            const at = [(x - left) * k, (y - top) * k];
            return [...canvas.getContext("2d").getImageData(...at, 1, 1).data.slice(0, 3)];
        }""",
        [x, y],
    )
