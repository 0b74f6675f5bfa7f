"""Classify a file: each rule's class for the rows of another table, as a download."""

from pathlib import PurePath

from patrec.errors import PatrecError
from patrec.lab.results.results import Results
from patrec.lab.scene.blocks import Action, Control, Download
from patrec.lab.sidebar.downloads import csv


def _classify(results: Results, action: Action) -> Download:
    """A column for each rule, and a row for each of the file's, whether it is complete or not."""
    from patrec.tables import match

    source, names = results.scenario.tables, (*results.data.names, "(rejected)")
    if len(action.files) != 1:
        raise PatrecError("Choose one file to classify.")
    rules = {entry.title: entry.rule for entry in results.entries if entry.rule}
    if not rules:
        raise PatrecError("There is no rule to classify with. Tick a classifier first.")
    training, file = results.library.reading(source).training, action.files[0]
    assert training
    unseen = match(results.library.table(file, source.layout), training)
    choices = ([names[k] for k in rule.choose(unseen.X).tolist()] for rule in rules.values())
    by_line = dict(zip(unseen.lines.tolist(), zip(*choices, strict=True), strict=True))
    for lines, reason in unseen.dropped:
        by_line |= dict.fromkeys(lines, (*[""] * len(rules), reason))
    header = ["line", *rules, *(["not classified because"] if unseen.dropped else [])]
    rows = ([line, *by_line[line], ""][: len(header)] for line in sorted(by_line))
    return csv(f"{PurePath(file.name).stem}-predictions", header, rows)


CLASSIFY = Control(
    "data.classify",
    "file",
    "Classify a file",
    _classify,
    help="Choose a table with the same features, and download each rule's class for its rows.",
)
