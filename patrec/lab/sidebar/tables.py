"""The open tables: what they hold, how rules are tested on them, and the way back."""

from dataclasses import replace

from patrec.errors import quoted
from patrec.evaluation.splits import FOLDS, TEST_SHARE
from patrec.lab.results.results import Results
from patrec.lab.scenario import limits
from patrec.lab.scenario.codec import put
from patrec.lab.scenario.scenario import Scenario, Tables
from patrec.lab.scene.blocks import Block, Control, Group, Note
from patrec.lab.scene.controls import option_control
from patrec.lab.sidebar import importing, predictions
from patrec.numerals import plural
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


def section(results: Results, source: Tables) -> Group:
    title, footnote = source.title, PRIVACY
    if source.builtin:
        from patrec.tables.builtin import CATALOGUE

        entry = CATALOGUE[source.builtin]
        title, footnote = entry.title, f"{entry.summary} Data: {entry.credit}"
    size = "not understood yet." if results.doubt else _contents(results, source)
    close = Control(
        "data.close",
        "button",
        "Back to the simulation",
        lambda results, _: importing.showing(results, None),
    )
    blocks = (Note(f"{title}: {size}"), Note(footnote, "quiet"), Group("close", "row", (close,)))
    return Group("data", "section", blocks, "Data")


def _contents(results: Results, source: Tables) -> str:
    """Enough of what was understood to notice a wrong guess without opening the Table tab."""
    reading, data = results.library.reading(source), results.data
    training = reading.training
    assert training
    lost = sum(len(part.rows) for part in training.dropped)
    parts = (
        plural(len(data.training), "row") + (f" ({lost:,} more left out)" if lost else ""),
        plural(data.dimension, "feature"),
        plural(len(data.names), "class", "es") if data.names else "no classes",
    )
    text = ", ".join(parts)
    if training.label_name in training.source.names:
        text += f" in {quoted(training.label_name)}"
    if training.ignored:
        text += f". The Table tab says why it ignores {plural(len(training.ignored), 'column')}"
    return f"{text}."


def testing(results: Results, source: Tables) -> list[Group]:
    if source.test:
        size = "" if results.doubt else f": {plural(len(results.data.test or ()), 'row')}"
        remove = Control(
            "data.test.remove",
            "button",
            "Remove the test file",
            lambda results, _: importing.changed(results, test=None),
        )
        blocks: list[Block] = [Note(f"On {source.test.name}{size}.")]
        buttons = [remove]
    elif results.doubt or len(results.data.names) < 2:
        return []
    else:
        method = results.scenario.validation.method
        options = {"k-fold": (FOLDS, _SEED), "hold-out": (TEST_SHARE, _SEED)}.get(method, ())
        blocks = [_validation_control(results.scenario, option) for option in (_METHOD, *options)]
        help = "Test on a separate file. Its columns are matched by name."
        buttons = [Control("data.test", "file", "Open a test file", importing.with_test, help=help)]
    row = Group("files", "row", (*buttons, *([] if results.doubt else [predictions.CLASSIFY])))
    return [Group("testing", "section", (*blocks, row), "Testing")]


def _validation_control(scenario: Scenario, option: Option) -> Control:
    name, value = option.name, getattr(scenario.validation, option.name)
    return option_control(
        f"validation.{name}", option, value, lambda s, v: put(s, ("validation", name), v), "testing"
    )
