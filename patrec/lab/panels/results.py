"""Every rule's errors side by side, above the details of the one in focus."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from patrec.evaluation.truth import TrueError
from patrec.lab.jobs import Job
from patrec.lab.numerals import percent, significant
from patrec.lab.panels import details, scores
from patrec.lab.scenes.blocks import Block, Cell, Group, Note, Table, cells
from patrec.lab.scenes.controls import button
from patrec.lab.studies import assessment, validation
from patrec.lab.studies.error_rates import error_text, is_rough
from patrec.lab.studies.study import Entry, Study
from patrec.lab.worlds.world import is_zero_one

_ONE_CLASS = (
    "Errors need at least two classes. Choose the column that holds them as the label in the Table "
    "tab, or open one file for each class."
)


def blocks(study: Study) -> tuple[Block, ...]:
    if study.doubt:
        return (_waiting("They will be here once the table is understood."),)
    if not (study.world.problem or validation.applies(study)):
        return (
            _waiting(_ONE_CLASS),
            *([details.section(study, study.focus)] if study.focus else []),
        )
    notes = [Note(text, "refusal") for text in _refusals(study)]
    if not study.entries:
        notes = [Note("Tick a classifier to see its boundary and its errors.")]
    errors = Group("errors", "section", (_table(study), *notes), "Errors")
    focus = [details.section(study, study.focus)] if study.focus else []
    return errors, *scores.comparison(study, _weighs_losses(study)), *focus, *details.bounds(study)


def _waiting(text: str) -> Group:
    return Group("errors", "section", (Note(text),), "Errors")


def _refusals(study: Study) -> Iterator[str]:
    """For each rule that lacks a figure, the first reason."""
    samples = assessment.samples_to_count(study)
    for entry in study.entries:
        counts = [assessment.counted(study, entry.rule, s) for s in samples] if entry.rule else []
        reason = entry.refusal or validation.validated(study, entry).refusal
        if reason := reason or next((job.refusal for job in counts if job.refusal), ""):
            yield reason if reason.startswith(entry.title) else f"{entry.title}: {reason}"


def _weighs_losses(study: Study) -> bool:
    return study.scenario.reject_cost is not None or not is_zero_one(study.world.loss)


def _table(study: Study) -> Table:
    risky = _weighs_losses(study)
    footer: tuple[Cell, ...] = ()
    if study.world.problem:
        header = cells("Classifier", "Training", "Test", "True")
        error, risk = assessment.best_possible(study)
        rejects = study.scenario.reject_cost is not None
        best = Cell("Best possible", "without rejecting" if rejects else "")
        footer = (best, *cells("", ""), _true(error), *([_risk(risk)] if risky else []))
    else:
        header = Cell("Classifier"), Cell("Training", "optimistic"), scores.heading(study)
    header += cells("Risk") if risky else ()
    rows = tuple(_row(study, entry, risky, len(header)) for entry in study.entries)
    selected = study.entries.index(study.focus) if study.focus else None
    return Table("Errors", header, rows, footer, selected)


def _row(study: Study, entry: Entry, risky: bool, width: int) -> tuple[Cell, ...]:
    index, world, rule = entry.index, study.world, entry.rule
    choose = button(f"focus.{index}", entry.title, lambda scenario: replace(scenario, focus=index))
    help = "Shade this rule's regions and show its details."
    choose = replace(choose, text=str(entry is study.focus).lower(), help=help)
    heading = Cell("", swatch=entry.style, control=choose)
    if rule is None:
        return heading, *[Cell("–")] * (width - 1)
    training = _count(assessment.counted(study, rule, world.training))
    if world.problem is None:
        return heading, training, *scores.figures(study, entry, risky)
    test, truth = assessment.counted(study, rule, world.test), assessment.true_error(study, rule)
    return heading, training, _count(test), _true(truth), *([_risk(truth)] if risky else [])


def _missing(job: Job[Any]) -> Cell:
    return Cell("–" if job.done else "…", " ")


def _count(job: Job[assessment.Tally]) -> Cell:
    if (tally := job.latest) is None:
        return _missing(job)
    detail = f"{len(tally.wrong)} of {tally.total}"
    return Cell(percent(tally.error), detail)


def _true(job: Job[TrueError]) -> Cell:
    """No more digits than the tolerance supports, and the tolerance itself where it shows."""
    if (result := job.latest) is None:
        return _missing(job)
    detail = f"± {percent(result.tolerance)}" if is_rough(result) else ""
    if result.rejected:
        detail = f"rejects {percent(result.rejected)}"
    return Cell(error_text(job), detail, strong=True)


def _risk(job: Job[TrueError]) -> Cell:
    return _missing(job) if job.latest is None else Cell(significant(job.latest.risk))
