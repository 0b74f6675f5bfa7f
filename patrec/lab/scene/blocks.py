"""What stands beside a plot: controls, tables, formulas and notes, as a tree of plain data.

A control carries its own effect, so the page needs to know nothing about what it edits.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from patrec.lab.jobs import Job
from patrec.lab.scenario.scenario import File, Scenario
from patrec.lab.scene.palette import Style

if TYPE_CHECKING:
    from patrec.lab.results.results import Results


@dataclass(frozen=True)
class Action:
    """What the user did: text for a control, numbers for a gesture on a plot, or files."""

    id: str
    text: str = ""
    numbers: tuple[float, ...] | None = None
    files: tuple[File, ...] = ()
    view: str = ""
    """The view that was on screen. While Python is busy, the scenario may have left it."""


@dataclass(frozen=True)
class Download:
    name: str
    text: str


Kind: TypeAlias = Literal[
    "text", "grid", "area", "player", "switch", "menu", "segments", "tabs", "button", "file"
]
Effect: TypeAlias = Callable[["Results", Action], Scenario | Download | Job[Download]]


@dataclass(frozen=True)
class Slider:
    low: float
    high: float
    value: float
    whole: bool = False
    logarithmic: bool = False


@dataclass(frozen=True, eq=False)
class Control:
    """One input. Its `text` is its value as the user would type it; a switch is "true" or "false".

    A grid has a box for each number, and its text has tabs between them and a line for each row.
    An area is several lines of text. A player is a slider that can run through its whole numbers.
    """

    id: str
    kind: Kind
    name: str
    """The full, unique name that a screen reader speaks: "Prior of class 1"."""
    effect: Effect
    text: str = ""
    caption: str | None = None
    """The short name on screen, where that differs: "Prior"."""
    help: str = ""
    choices: tuple[tuple[str, str], ...] = ()
    """Values and their titles."""
    slider: Slider | None = None
    symmetric: bool = False
    disabled: bool = False


@dataclass(frozen=True)
class Cell:
    text: str
    detail: str = ""
    """Smaller text underneath."""
    swatch: Style | None = None
    strong: bool = False
    shade: float = 0.0
    """A tint from 0 to 1, as in a confusion matrix."""
    control: Control | None = None


@dataclass(frozen=True)
class Table:
    """The first cell of each row is its heading."""

    name: str
    header: tuple[Cell, ...]
    rows: tuple[tuple[Cell, ...], ...]
    footer: tuple[Cell, ...] = ()
    selected: int | None = None


@dataclass(frozen=True)
class Note:
    text: str
    tone: Literal["plain", "quiet", "refusal"] = "plain"


@dataclass(frozen=True)
class Formula:
    """TeX, which must hold no text of the user's."""

    tex: str


@dataclass(frozen=True)
class Group:
    """A section has a heading, a card a coloured edge; a fold opens; a row runs across."""

    id: str
    kind: Literal["section", "card", "fold", "row", "stack"]
    blocks: tuple["Block", ...]
    title: str = ""
    swatch: Style | None = None
    open: bool = False
    """Whether a fold starts open."""


Block: TypeAlias = Control | Table | Note | Formula | Group


def flattened(blocks: Iterable[Block]) -> Iterator[Block]:
    """Every block in reading order, each group before what it holds."""
    for block in blocks:
        yield block
        if isinstance(block, Group):
            yield from flattened(block.blocks)


def controls_in(blocks: Iterable[Block]) -> Iterator[Control]:
    for block in flattened(blocks):
        if isinstance(block, Control):
            yield block
        elif isinstance(block, Table):
            rows = (block.header, *block.rows)
            yield from (cell.control for row in rows for cell in row if cell.control)


def cells(*texts: str) -> tuple[Cell, ...]:
    return tuple(map(Cell, texts))
