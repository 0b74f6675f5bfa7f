"""The open tables: what they hold, how rules are tested on them, and the way back."""

from dataclasses import replace

from patrec.errors import quoted
from patrec.evaluation.splits import FOLDS, TEST_SHARE
from patrec.lab.numerals import plural
from patrec.lab.panels import importing, predictions
from patrec.lab.scenes.blocks import Block, Control, Group, Note
from patrec.lab.scenes.controls import option_control
from patrec.lab.state import limits
from patrec.lab.state.codec import put
from patrec.lab.state.scenario import Data, Scenario
from patrec.lab.studies.study import Study
from patrec.options import Option

PRIVACY = "Your file is read here, and never leaves this device."

OPEN = Control(
    "data.open",
    "file",
    "Open data",
    importing.opened,
    help=f"Choose a table, or drop or paste one on the page. {PRIVACY}",
)
_METHOD = Option(
    "method",
    "Method",
    "choice",
    "Every rule is tested only on rows that it has not learnt from.",
    choices=("k-fold", "leave-one-out", "hold-out"),
)
_SEED = replace(limits.SEED, help="The same seed deals out the same rows.")


def section(study: Study, data: Data) -> Group:
    title, footnote = ", ".join(file.name for file in data.files), PRIVACY
    if data.builtin:
        from patrec.tables.builtin import CATALOGUE

        entry = CATALOGUE[data.builtin]
        title, footnote = entry.title, f"{entry.summary} Data: {entry.credit}"
    size = "not understood yet." if study.doubt else _contents(study, data)
    close = Control(
        "data.close",
        "button",
        "Back to the simulation",
        lambda study, _: importing.showing(study, None),
    )
    blocks = (Note(f"{title}: {size}"), Note(footnote, "quiet"), Group("close", "row", (close,)))
    return Group("data", "section", blocks, "Data")


def _contents(study: Study, data: Data) -> str:
    """Enough of what was understood to notice a wrong guess without opening the Table tab."""
    reading, world = study.library.reading(data), study.world
    training = reading.training
    assert training
    lost = sum(len(part.rows) for part in training.dropped)
    parts = (
        plural(len(world.training), "row") + (f" ({lost:,} more left out)" if lost else ""),
        plural(world.dimension, "feature"),
        plural(len(world.names), "class", "es") if reading.classes else "no classes",
    )
    text = ", ".join(parts)
    if training.label_name in training.source.names:
        text += f" in {quoted(training.label_name)}"
    if training.ignored:
        text += f". The Table tab says why it ignores {plural(len(training.ignored), 'column')}"
    return f"{text}."


def testing(study: Study, data: Data) -> list[Group]:
    if data.test:
        size = "" if study.doubt else f": {plural(len(study.world.test or ()), 'row')}"
        remove = Control(
            "data.test.remove",
            "button",
            "Remove the test file",
            lambda study, _: importing.changed(study, test=None),
        )
        blocks: list[Block] = [Note(f"On {data.test.name}{size}.")]
        buttons = [remove]
    elif study.doubt or len(study.world.names) < 2:
        return []
    else:
        method = study.scenario.validation.method
        options = {"k-fold": (FOLDS, _SEED), "hold-out": (TEST_SHARE, _SEED)}.get(method, ())
        blocks = [_validation_control(study.scenario, option) for option in (_METHOD, *options)]
        help = "Test on a separate file. Its columns are matched by name."
        buttons = [Control("data.test", "file", "Open a test file", importing.with_test, help=help)]
    row = Group("files", "row", (*buttons, *([] if study.doubt else [predictions.CLASSIFY])))
    return [Group("testing", "section", (*blocks, row), "Testing")]


def _validation_control(scenario: Scenario, option: Option) -> Control:
    name, value = option.name, getattr(scenario.validation, option.name)
    return option_control(
        f"validation.{name}", option, value, lambda s, v: put(s, ("validation", name), v), "testing"
    )
