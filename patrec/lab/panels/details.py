"""The rule in focus: its settings, its confusion matrix, and the numbers that define it."""

import numpy as np

from patrec.arrays import Matrix
from patrec.evaluation.truth import TrueError
from patrec.lab.numerals import percent, significant
from patrec.lab.panels import adoption, classifiers, formula, linear, scores
from patrec.lab.scenes import palette
from patrec.lab.scenes.blocks import Block, Cell, Group, Note, Table, cells
from patrec.lab.scenes.settings import Setting
from patrec.lab.studies import assessment, validation
from patrec.lab.studies.study import Entry, Study
from patrec.lab.studies.trained import Trained
from patrec.options import Option

CONFUSION = Setting(
    Option("confusion", "Confusion", "choice", choices=("training", "test", "true")), "test"
)


def section(study: Study, entry: Entry) -> Group:
    blocks: list[Block] = [Note(entry.spec.kind.summary, "quiet")]
    blocks += formula.blocks(study, entry.rule) if entry.rule else []
    blocks += classifiers.settings(study, entry)
    if rule := entry.rule:
        blocks += [Note(text) for text in rule.classifier.notes_]
        blocks += _confusion(study, entry, rule)
        blocks += adoption.offer(study, entry)
        truth = assessment.true_error(study, rule)
        if truth.latest or truth.refusal:
            blocks.append(Note(truth.refusal or _account("True error", truth.latest), "quiet"))
        blocks += linear.report(study, rule)
    return Group("rule", "section", tuple(blocks), entry.title, entry.style)


def _account(what: str, result: TrueError | None) -> str:
    if result is None:
        return f"{what}: …"
    tolerance = significant(result.tolerance, 1)
    digits = np.log10(max(result.error, 1e-300) / max(result.tolerance, 1e-300))
    value = significant(result.error, int(np.clip(np.ceil(digits), 2, 6)))
    return f"{what} {value}: {result.method}, to within {tolerance}."


def _confusion(study: Study, entry: Entry, rule: Trained) -> list[Block]:
    world = study.world
    sources = ("training", "test", "true") if world.problem else ("training", "test")
    if not (world.problem or validation.applies(study)):
        return []
    source = CONFUSION.of(study.scenario)
    source = source if source in sources else sources[-1]
    control = CONFUSION.chooser(
        study.scenario, {name: name for name in sources}, source, "segments"
    )
    columns = len(world.names) + (rule.rejects)
    score = validation.finished(validation.validated(study, entry)) if source == "test" else None
    shares: Matrix = np.zeros((len(world.names), columns))
    texts = [["…"] * columns for _ in world.names]
    if source == "true":
        if truth := assessment.true_error(study, rule).latest:
            shares = truth.confusion
            texts = [[percent(share) for share in row] for row in shares.tolist()]
    elif tally := score or _tally(study, rule, source):
        counts = tally.confusion[:, :columns]
        shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
        texts = [[*map(str, row)] for row in counts.tolist()]
    return [control, _confusion_table(world.names, shares, texts), *scores.per_class(score)]


def _tally(study: Study, rule: Trained, source: str) -> assessment.Tally | None:
    """A table's test rows are counted by its validation instead."""
    world = study.world
    if source == "training":
        return assessment.counted(study, rule, world.training).latest
    return assessment.counted(study, rule, world.test).latest if world.problem else None


def _confusion_table(names: tuple[str, ...], shares: Matrix, texts: list[list[str]]) -> Table:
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


def bounds(study: Study) -> list[Block]:
    """What can be said of the problem before any rule is chosen."""
    if study.world.problem is None:
        return []
    error, _ = assessment.best_possible(study)
    blocks: list[Block] = [Note(error.refusal or _account("Bayes error", error.latest))]
    if found := assessment.bounds(study).latest:
        rows = tuple(
            cells(name, significant(bound.distance, 6), significant(bound.bound, 6))
            for name, bound in found.items()
        )
        blocks.append(Table("Bounds", cells("Bound", "Distance", "Error is at most"), rows))
    return [Group("bounds", "fold", tuple(blocks), "The Bayes error and its bounds")]
