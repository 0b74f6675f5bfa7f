"""What was understood of the user's files, with a control for each decision."""

from functools import partial

from patrec.errors import shortened
from patrec.lab.data.reading import Reading
from patrec.lab.results.results import Results
from patrec.lab.scenario.scenario import Tables
from patrec.lab.scene import palette
from patrec.lab.scene.blocks import Block, Cell, Control, Group, Note, Table, cells
from patrec.lab.views.table.reading_menus import assign_role, menus
from patrec.tables import Dataset, roles
from patrec.tables.table import Column

_MOST_CELLS = 2500


def blocks(results: Results, source: Tables) -> tuple[Block, ...]:
    """A doubt comes first, beside the controls that settle it."""
    reading = results.library.reading(source)
    controls = menus(source, reading)
    found: list[Block] = []
    if reading.doubt:
        settling = tuple(controls.pop(name) for name in reading.options if name in controls)
        question = Note(reading.doubt, "refusal"), Group("settling", "row", settling)
        found.append(Group("doubt", "section", question, "One thing needs settling"))
    others = Group("layout", "row", tuple(controls.values()))
    found.append(Group("reading", "section", (others,), "How it is read"))
    if reading.tables:
        found.append(_first_rows(source, reading))
    if reading.training and not reading.doubt:
        found += _account(results, reading.training, reading.test)
    return tuple(found)


def _first_rows(source: Tables, reading: Reading) -> Group:
    table, training = reading.tables[0], reading.training
    parts = {**dict.fromkeys(source.keep, "feature"), **dict.fromkeys(source.ignore, "ignored")}
    label = source.label
    if training:
        parts = dict.fromkeys(table.names, "ignored") | dict.fromkeys(
            training.feature_names, "feature"
        )
        label = training.label_name
    parts[label or ""] = "label"

    def menu(j: int, column: Column) -> Cell:
        role, usable = parts.get(column.name, ""), roles.feature_values(column) is not None
        options = ("label", *["feature"] * (usable or role == "feature"), "ignored")
        choices = (("", "?"), *((option, option) for option in options))
        name, effect = f"Role of {column.name}", partial(assign_role, column.name)
        return Cell(
            "", control=Control(f"data.role.{j}", "menu", name, effect, role, "", choices=choices)
        )

    shown = table.preview(min(8, _MOST_CELLS // len(table.columns)))
    rows = tuple(
        (
            Cell(str(line)),
            *(
                Cell(_short(text) or "–", strong=name == label)
                for name, text in zip(table.names, row, strict=True)
            ),
        )
        for line, row in zip(table.lines.tolist()[: len(shown)], shown, strict=True)
    )
    role_row = (Cell("Role"), *(menu(j, column) for j, column in enumerate(table.columns)))
    place = "Column" if table.layout.samples == "columns" else "Line"
    first = Table("First rows", cells(place, *map(_short, table.names)), (role_row, *rows))
    title = f"{len(shown)} of {len(table):,} rows"
    if len(reading.tables) > 1:
        title += f" in {table.name}"
    return Group("rows", "section", (first,), title)


def _account(results: Results, training: Dataset, test: Dataset | None) -> list[Block]:
    """The classes that were found, and all that was left out or decided on the way."""
    data = results.data
    notes = list(training.notes)
    if test:
        notes += [f"{test.source.name}: {note}" for note in test.notes]
    if results.scenario.tables.builtin:
        notes = [note for note in notes if note not in training.source.notes]  # the credit
    said = tuple(map(Note, notes or ["Every row and every column is used."]))
    found: list[Block] = [Group("decided", "section", said, "What was decided")]
    if training.y is not None:
        samples = {"Rows": data.training, **({"Test rows": data.test} if data.test else {})}
        header = (
            Cell("Class"),
            *(
                Cell(_short(name), swatch=palette.class_points(k))
                for k, name in enumerate(data.names)
            ),
        )
        rows = tuple(
            cells(title, *(f"{count:,}" for count in sample.counts(len(data.names))))
            for title, sample in samples.items()
        )
        found.append(Group("classes", "section", (Table("Classes", header, rows),), "Classes"))
    return found


def _short(text: str) -> str:
    return shortened(text, 32)
