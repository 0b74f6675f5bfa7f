"""Which classes a rule takes for which: on the training rows, the test rows, or in truth."""

from typing import Any

import numpy as np

from patrec.arrays import Matrix
from patrec.estimates import Estimate
from patrec.lab.jobs import Job
from patrec.lab.results import assessment, validation
from patrec.lab.results.results import Entry, Results
from patrec.lab.results.trained import Trained
from patrec.lab.scene import palette
from patrec.lab.scene.blocks import Block, Cell, Table, cells
from patrec.lab.scene.settings import Setting
from patrec.lab.sidebar import scores
from patrec.options import Option

CONFUSION = Setting(
    Option("confusion", "Confusion", "choice", choices=("training", "test", "true")), "test"
)


def blocks(results: Results, entry: Entry, rule: Trained) -> list[Block]:
    """Nothing stands under the switch if the errors were refused: the Errors section says why."""
    data = results.data
    if not (data.problem or validation.applies(results)):
        return []
    sources = ("training", "test", "true") if data.problem else ("training", "test")
    source = CONFUSION.of(results.scenario)
    source = source if source in sources else sources[-1]
    switch = CONFUSION.chooser(
        results.scenario, {name: name for name in sources}, source, "segments"
    )
    score = None
    if source == "true":
        job: Job[Any] = assessment.true_error(results, rule)
        found = job.latest
    elif source == "test" and not data.problem:
        job = validation.validated(results, entry)
        found = score = job.latest
    else:
        job = assessment.counted(results, rule, data.test if source == "test" else data.training)
        found = job.latest
    if found is None and job.done:
        return [switch]
    columns = len(data.names) + rule.rejects
    shares: Matrix = np.zeros((len(data.names), columns))
    texts = [["…"] * columns for _ in data.names]
    if found and source == "true":
        shares = found.confusion
        rows = zip(shares.tolist(), found.confusion_tolerance.tolist(), strict=True)
        texts = [[str(Estimate.share(*pair, 1)) for pair in zip(*row, strict=True)] for row in rows]
    elif found:
        counts = found.confusion[:, :columns]
        shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
        texts = [[*map(str, row)] for row in counts.tolist()]
    return [switch, _table(data.names, shares, texts), *scores.per_class(score)]


def _table(names: tuple[str, ...], shares: Matrix, texts: list[list[str]]) -> Table:
    rows = tuple(
        (
            Cell(name, swatch=palette.class_points(k)),
            *(
                Cell(t, shade=round(s, 2))
                for t, s in zip(texts[k], shares[k].tolist(), strict=True)
            ),
        )
        for k, name in enumerate(names)
    )
    chosen = cells(*names, "rejected")
    if len("".join(names)) > 24:  # Too wide to read: the markers stand for the names.
        marked = (Cell(str(k + 1), swatch=row[0].swatch) for k, row in enumerate(rows))
        chosen = (*marked, chosen[-1])
    header = (Cell("True ↓ Chosen →"), *chosen[: shares.shape[1]])
    return Table("Confusion matrix", header, rows)
