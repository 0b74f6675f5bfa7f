"""The lab's part of the top bar: examples to start from, and data to open."""

from patrec.lab.results.results import Results
from patrec.lab.scenario.examples import EXAMPLES, example
from patrec.lab.scenario.scenario import Scenario, Tables
from patrec.lab.scene.blocks import Action, Block, Control
from patrec.lab.sidebar import importing, tables

REAL_DATA = {"iris": "Iris", "wine": "Wine", "penguins": "Palmer penguins"}
"""The built-in tables, named here so that the menu need not wait for the table reader."""


def _start_from(results: Results, action: Action) -> Scenario:
    name = action.text
    return importing.showing(results, Tables(builtin=name)) if name in REAL_DATA else example(name)


_EXAMPLES = Control(
    "example",
    "menu",
    "Examples",
    _start_from,
    caption="",
    choices=(
        ("", "Examples"),
        *((name, title) for name, (title, _) in EXAMPLES.items()),
        *((name, f"{title} (real data)") for name, title in REAL_DATA.items()),
    ),
)


def blocks(results: Results) -> tuple[Block, ...]:
    return _EXAMPLES, tables.OPEN
