"""The controls that every panel and view builds from."""

from collections.abc import Callable

from patrec import notation
from patrec.errors import PatrecError
from patrec.lab.scenario.families import Numbers, Rows, check_square
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene.blocks import Control, Effect, Kind, Slider
from patrec.options import Option, Value

MOST_BOXES = 4
"""A longer vector is typed as text. So is a matrix this wide, whose numbers need more room."""


def typed(change: Callable[[Scenario, str], Scenario]) -> Effect:
    """The effect of a control that needs only the scenario and its own text."""
    return lambda results, action: change(results.scenario, action.text)


def button(
    id: str, name: str, change: Callable[[Scenario], Scenario], caption: str | None = None
) -> Control:
    return Control(id, "button", name, lambda results, _: change(results.scenario), caption=caption)


def option_control(
    id: str,
    option: Option,
    value: Value,
    change: Callable[[Scenario, Value], Scenario],
    owner: str = "",
) -> Control:
    """The control that suits a declared option. `owner` makes its name unique on the page."""
    slider = None
    if option.span:
        position = value if isinstance(value, int | float) else option.span[0]
        slider = Slider(*option.span, position, option.kind == "integer", option.logarithmic)
    choice: Kind = "segments" if len("".join(option.choices)) < 22 else "menu"
    kinds: dict[str, Kind] = {"switch": "switch", "choice": choice}
    return Control(
        id,
        kinds.get(option.kind, "text"),
        f"{option.label} of {owner}" if owner else option.label,
        typed(lambda scenario, text: change(scenario, option.parse(text))),
        option.write(value),
        caption=option.label,
        help=option.help,
        choices=tuple((choice, choice) for choice in option.choices),
        slider=slider,
    )


def vector_control(
    id: str,
    name: str,
    caption: str,
    values: Numbers,
    change: Callable[[Scenario, Numbers], Scenario],
) -> Control:
    def read(scenario: Scenario, text: str) -> Scenario:
        numbers = notation.parse_vector(_for_size(text, len(values)))
        if len(numbers) != len(values):
            needed = "One number is" if len(values) == 1 else f"{len(values)} numbers are"
            raise PatrecError(f"{needed} needed here, not {len(numbers)}.")
        return change(scenario, numbers)

    boxed = len(values) <= MOST_BOXES
    text = notation.write_vector(values, "\t" if boxed else ", ")
    return Control(id, "grid" if boxed else "text", name, typed(read), text, caption)


def matrix_control(
    id: str,
    name: str,
    caption: str,
    rows: Rows,
    change: Callable[[Scenario, Rows], Scenario],
    symmetric: bool = False,
) -> Control:
    def read(scenario: Scenario, text: str) -> Scenario:
        matrix = notation.parse_matrix(_for_size(text, len(rows)))
        check_square(matrix, len(rows), "This matrix")
        return change(scenario, matrix)

    boxed = len(rows) < MOST_BOXES
    text = notation.write_matrix(rows, "\t" if boxed else ", ")
    kind: Kind = "grid" if boxed else "area"
    help = "Type the numbers, or paste a whole matrix from MATLAB, NumPy or a spreadsheet."
    return Control(id, kind, name, typed(read), text, caption, help, symmetric=symmetric)


def _for_size(text: str, size: int) -> str:
    """Where one number is wanted, the comma in "0,5" is a decimal comma."""
    if size == 1 and notation.looks_like_number(text):
        return notation.write_number(notation.parse_number(text))
    return text
