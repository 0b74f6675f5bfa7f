"""Samples and results as CSV files."""

from collections.abc import Iterable, Sequence
from functools import partial

from patrec.errors import PatrecError
from patrec.lab.panels import provenance, results
from patrec.lab.scenes.blocks import (
    Action,
    Control,
    Download,
    Effect,
    Group,
    Table,
    flattened,
)
from patrec.lab.scenes.text import rows_of
from patrec.lab.studies import assessment
from patrec.lab.studies.study import Study


def csv(name: str, header: Sequence[str], rows: Iterable[Iterable[object]]) -> Download:
    """Decoded as plain UTF-8, the text keeps the byte-order mark that Excel needs."""
    from patrec.tables import write_csv

    return Download(f"{name}.csv", write_csv(header, rows).decode())


def _sample(which: str, study: Study, _: Action) -> Download:
    world = study.world.transformed() if which == "transformed" else study.world
    sample = world.test if which == "test" else world.training
    assert sample is not None
    data, rows = study.scenario.data, sample.X.tolist()
    dataset = study.library.reading(data).training if data else None
    label = dataset.label_name if dataset else "class"
    if label is None:
        return csv(which, world.features, rows)
    labelled = ([*x, world.names[k]] for x, k in zip(rows, sample.y.tolist(), strict=True))
    return csv(which, (*world.features, label), labelled)


def _results(study: Study, _: Action) -> Download:
    if any(assessment.unfinished(study)):
        raise PatrecError("The results are still being worked out. Download them when they are in.")

    rows: list[Sequence[str]] = []
    for panel in results.blocks(study):
        for table in (each for each in flattened([panel]) if isinstance(each, Table)):
            one_rule = isinstance(panel, Group) and panel.id == "rule"
            facts = provenance.facts(study, table, study.focus if one_rule else None)
            rows += [[table.name], *facts.items(), *rows_of(table), []]
    if not rows:
        raise PatrecError("There are no results yet: errors need at least two classes.")
    return csv("results", rows[0], rows[1:])


def section(study: Study) -> Group:
    world = study.world
    effects: dict[str, Effect] = {"Training sample": partial(_sample, "training")}
    if world.test:
        effects["Test sample"] = partial(_sample, "test")
    if world.steps:
        effects["Transformed features"] = partial(_sample, "transformed")
    buttons = tuple(
        Control(
            f"csv.{title.split()[0].lower()}", "button", f"{title} as CSV", effect, caption=title
        )
        for title, effect in (effects | {"Results": _results}).items()
    )
    return Group("downloads", "fold", (Group("csv", "row", buttons),), "Download as CSV")
