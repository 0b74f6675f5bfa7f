"""The rule in focus: its formula, settings and errors, and the least error that is possible."""

import numpy as np

from patrec.evaluation.truth import TrueError
from patrec.lab.numerals import significant
from patrec.lab.panels import adoption, classifiers, confusion, formula, linear
from patrec.lab.scenes.blocks import Block, Group, Note, Table, cells
from patrec.lab.studies import assessment
from patrec.lab.studies.study import Entry, Study


def section(study: Study, entry: Entry) -> Group:
    blocks: list[Block] = [Note(entry.spec.kind.summary, "quiet")]
    blocks += formula.blocks(study, entry.rule) if entry.rule else []
    blocks += classifiers.settings(study, entry)
    if rule := entry.rule:
        blocks += [Note(text) for text in rule.classifier.notes_]
        blocks += confusion.blocks(study, entry, rule)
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
