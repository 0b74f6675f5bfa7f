"""The menus that say how the user's files are read: their layout, and each column's role."""

from dataclasses import replace
from functools import partial

from patrec.lab.data.reading import Reading
from patrec.lab.results.results import Results
from patrec.lab.scenario.codec import decode
from patrec.lab.scenario.scenario import LayoutSpec, Scenario, Tables
from patrec.lab.scene.blocks import Action, Control
from patrec.lab.sidebar import importing
from patrec.tables.table import DECIMALS, DELIMITERS

_ENCODINGS = ("utf-8", "utf-16", "cp1250", "cp1251", "cp1252", "mac-roman", "cp932", "gbk")
_WORDS: dict[object, str] = {True: "yes", False: "no"}


def menus(data: Tables, reading: Reading) -> dict[str, Control]:
    """Under the names of the reader's options."""
    return {**_label(data, reading), **_layout(data, reading)}


def _label(data: Tables, reading: Reading) -> dict[str, Control]:
    """A choice is a column's number: a name could be mistaken for one of the other choices."""
    if not reading.tables:
        return {}
    names, training = reading.tables[0].names, reading.training
    label = training.label_name if training else data.label
    other = "the file's name" if len(data.files) > 1 else "none"
    text = str(names.index(label)) if label in names else "other" if training else ""

    def choose(results: Results, action: Action) -> Scenario:
        if action.text != "other":
            return assign_role(names[int(action.text)], results, replace(action, text="label"))
        if label in names and len(data.files) > 1:
            return assign_role(label, results, replace(action, text="ignored"))
        return importing.changed(results, label=None if len(data.files) > 1 else "")

    choices = (("", "choose…"), *((str(j), name) for j, name in enumerate(names)), ("other", other))
    help = "The column that holds the classes."
    return {
        "label": Control("data.label", "menu", "Label", choose, text, help=help, choices=choices)
    }


def _layout(data: Tables, reading: Reading) -> dict[str, Control]:
    """A menu for each part of the layout that this kind of file has."""
    if data.builtin:
        return {}
    table = reading.tables[0] if reading.tables else None
    offered = {
        "sheet": table.sheets if table else (),
        "header": ("yes", "no"),
        "delimiter": tuple(DELIMITERS),
        "decimal": tuple(DECIMALS),
        "samples": ("rows", "columns"),
        "encoding": _ENCODINGS,
    }
    controls = {}
    for name, values in offered.items():
        given, decided = getattr(data.layout, name), table and getattr(table.layout, name)
        if name == "sheet":
            values = values or tuple(filter(None, [given]))
        if not values or (table and decided is None and given is None):
            continue
        marks = {"delimiter": DELIMITERS, "decimal": DECIMALS}.get(name, {})
        words = _WORDS | {mark: word for word, mark in marks.items()}
        guessed = given is None and decided is not None and name not in reading.options
        automatic = f"{words.get(decided, decided)} (auto)".replace("_", "-") if guessed else "auto"
        choices = (("/", automatic), *((value, value) for value in values))  # no sheet has a slash
        text = "/" if given is None else _WORDS.get(given, given)
        effect = partial(_set_layout, data.layout, name)
        controls[name] = Control(
            f"data.{name}", "menu", name.title(), effect, text, choices=choices
        )
    return controls


def _set_layout(layout: LayoutSpec, name: str, results: Results, action: Action) -> Scenario:
    """Choices of columns last as long as the columns do."""
    value = action.text == "yes" if name == "header" else action.text
    layout = decode(LayoutSpec, {**vars(layout), name: None if action.text == "/" else value})
    data = results.scenario.tables
    tables = results.library.reading(replace(data, layout=layout)).tables
    names = tables[0].names if tables else ()
    return importing.changed(
        results,
        layout=layout,
        label=data.label if data.label in (*names, "") else None,
        ignore=tuple(column for column in data.ignore if column in names),
        keep=tuple(column for column in data.keep if column in names),
    )


def assign_role(column: str, results: Results, action: Action) -> Scenario:
    """Give one column a role. The label stays where it is, unless it is this column."""
    data = results.scenario.tables
    training = results.library.reading(data).training
    label = data.label
    if action.text == "label":
        label = column
    elif column == (training.label_name if training else label):
        label = None if len(data.files) > 1 else ""
    elif training and training.label_name in training.source.names:
        label = training.label_name
    ignore, keep = (
        (*(name for name in names if name != column), *([column] if action.text == role else []))
        for names, role in ((data.ignore, "ignored"), (data.keep, "feature"))
    )
    return importing.changed(results, label=label, ignore=ignore, keep=keep)
