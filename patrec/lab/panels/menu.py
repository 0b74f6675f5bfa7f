"""The lab's part of the top bar: examples to start from, and data to open."""

from patrec.lab.panels import data, importing
from patrec.lab.scenes.blocks import Action, Block, Control
from patrec.lab.state.examples import EXAMPLES, example
from patrec.lab.state.scenario import Data, Scenario
from patrec.lab.studies.study import Study

REAL_DATA = {"iris": "Iris", "wine": "Wine", "penguins": "Palmer penguins"}
"""The built-in tables, named here so that the menu need not wait for the table reader."""


def _start_from(study: Study, action: Action) -> Scenario:
    name = action.text
    return importing.showing(study, Data(builtin=name)) if name in REAL_DATA else example(name)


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


def blocks(study: Study) -> tuple[Block, ...]:
    return _EXAMPLES, data.OPEN
