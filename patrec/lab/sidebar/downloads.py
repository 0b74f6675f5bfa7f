"""Samples and results as CSV files."""

from collections.abc import Iterable, Sequence
from functools import partial

from patrec.errors import PatrecError
from patrec.lab.results import assessment
from patrec.lab.results.results import Results
from patrec.lab.scenario.scenario import Tables
from patrec.lab.scene.blocks import Action, Control, Download, Effect, Group, Table, flattened
from patrec.lab.scene.text import rows_of
from patrec.lab.sidebar import errors, provenance


def csv(name: str, header: Sequence[str], rows: Iterable[Iterable[object]]) -> Download:
    """Decoded as plain UTF-8, the text keeps the byte-order mark that Excel needs."""
    from patrec.tables import write_csv

    return Download(f"{name}.csv", write_csv(header, rows).decode())


def _sample(which: str, results: Results, _: Action) -> Download:
    data = results.data.transformed() if which == "transformed" else results.data
    sample = data.test if which == "test" else data.training
    assert sample is not None
    source, rows = results.scenario.source, sample.X.tolist()
    dataset = results.library.reading(source).training if isinstance(source, Tables) else None
    label = dataset.label_name if dataset else "class"
    if label is None:
        return csv(which, data.features, rows)
    labelled = ([*x, data.names[k]] for x, k in zip(rows, sample.y.tolist(), strict=True))
    return csv(which, (*data.features, label), labelled)


def _results(results: Results, _: Action) -> Download:
    if any(assessment.unfinished(results)):
        raise PatrecError("The results are still being worked out. Download them when they are in.")

    rows: list[Sequence[str]] = []
    for panel in errors.blocks(results):
        for table in (each for each in flattened([panel]) if isinstance(each, Table)):
            one_rule = isinstance(panel, Group) and panel.id == "rule"
            facts = provenance.facts(results, table, results.focus if one_rule else None)
            rows += [[table.name], *facts.items(), *rows_of(table), []]
    if not rows:
        raise PatrecError("There are no results yet: errors need at least two classes.")
    return csv("results", rows[0], rows[1:])


def section(results: Results) -> Group:
    data = results.data
    effects: dict[str, Effect] = {"Training sample": partial(_sample, "training")}
    if data.test:
        effects["Test sample"] = partial(_sample, "test")
    if data.steps:
        effects["Transformed features"] = partial(_sample, "transformed")
    buttons = tuple(
        Control(
            f"csv.{title.split()[0].lower()}", "button", f"{title} as CSV", effect, caption=title
        )
        for title, effect in (effects | {"Results": _results}).items()
    )
    return Group("downloads", "fold", (Group("csv", "row", buttons),), "Download as CSV")
