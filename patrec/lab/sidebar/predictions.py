"""Classify a file: each rule's class for the rows of another table, as a download."""

from collections.abc import Iterator
from pathlib import PurePath

from patrec.errors import PatrecError
from patrec.lab.jobs import Job, Progress
from patrec.lab.results.results import Results
from patrec.lab.scene.blocks import Action, Control, Download
from patrec.lab.sidebar.downloads import csv
from patrec.work import pieces


def _classify(results: Results, action: Action) -> Job[Download]:
    """A column for each rule, and a row for each of the file's, whether it is complete or not."""
    from patrec.tables import match

    source, names = results.scenario.tables, (*results.data.names, "(rejected)")
    if len(action.files) != 1:
        raise PatrecError("Choose one file to classify.")
    rules = {entry.title: entry.rule for entry in results.entries if entry.rule}
    if results.pending:
        raise PatrecError("A rule is still being fitted. Classify the file when that is over.")
    if not rules:
        raise PatrecError("There is no rule to classify with. Tick a classifier first.")
    training, file = results.library.reading(source).training, action.files[0]
    assert training
    unseen = match(results.library.table(file, source.layout), training)

    def steps() -> Iterator[Download | Progress]:
        columns = list[list[str]]()
        for done, rule in enumerate(rules.values()):
            columns.append([])
            for part, chosen in pieces(rule.choose, unseen.X, rule.batch):
                columns[-1] += (names[k] for k in chosen.tolist())
                yield Progress((done + part.stop / (len(unseen.X) or 1)) / len(rules))
        by_line = dict(zip(unseen.lines.tolist(), zip(*columns, strict=True), strict=True))
        for lines, reason in unseen.dropped:
            by_line |= dict.fromkeys(lines, (*[""] * len(rules), reason))
        header = ["line", *rules, *(["not classified because"] if unseen.dropped else [])]
        rows = ([line, *by_line[line], ""][: len(header)] for line in sorted(by_line))
        yield csv(f"{PurePath(file.name).stem}-predictions", header, rows)

    return Job(steps())


CLASSIFY = Control(
    "data.classify",
    "file",
    "Classify a file",
    _classify,
    help="Choose a table with the same features, and download each rule's class for its rows.",
)
