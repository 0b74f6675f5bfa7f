"""Every rule's errors side by side, above the details of the one in focus."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from patrec.evaluation.truth import TrueError
from patrec.lab.estimates import Estimate
from patrec.lab.jobs import Job
from patrec.lab.numerals import percent
from patrec.lab.panels import details, scores
from patrec.lab.scenes.blocks import Block, Cell, Group, Note, Table, cells
from patrec.lab.scenes.controls import button
from patrec.lab.studies import assessment, validation
from patrec.lab.studies.error_rates import true_figure
from patrec.lab.studies.study import Entry, Study
from patrec.lab.studies.trained import origin_of
from patrec.problem import is_zero_one

_ONE_CLASS = (
    "Errors need at least two classes. Choose the column that holds them as the label in the Table "
    "tab, or open one file for each class."
)
_UNEQUAL = (
    "Mistakes do not all cost 1 (see Loss and rejection). So rules with posteriors seek the least "
    "risk, not the least error."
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
    elif not is_zero_one(study.world.loss):
        notes.append(Note(_UNEQUAL, "quiet"))
    errors = Group("errors", "section", (_table(study), *_rejections(study), *notes), "Errors")
    focus = [details.section(study, study.focus)] if study.focus else []
    return (
        errors,
        *scores.comparison(study, assessment.weighs_losses(study)),
        *focus,
        *details.bounds(study),
    )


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


def _table(study: Study) -> Table:
    risky = assessment.weighs_losses(study)
    footer: tuple[Cell, ...] = ()
    if study.world.problem:
        header = cells("Classifier", "Training", "Test", "True")
        assessment.begin_best_possible(study)
        error, risk = assessment.best_possible(study)
        rejects = study.scenario.reject_cost is not None
        best = Cell("Best possible", "without rejecting" if rejects else "")
        footer = (
            best,
            *cells("", ""),
            _true(study, error),
            *([_risk(study, risk)] if risky else []),
        )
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
    heading = Cell("", origin_of(entry.spec, world), swatch=entry.style, control=choose)
    if rule is None:
        return heading, *[Cell("–")] * (width - 1)
    training = _count(assessment.counted(study, rule, world.training))
    if world.problem is None:
        return heading, training, *scores.figures(study, entry, risky)
    test, truth = assessment.counted(study, rule, world.test), assessment.true_error(study, rule)
    risk = [_risk(study, truth)] if risky else []
    return heading, training, _count(test), _true(study, truth), *risk


def _missing(job: Job[Any]) -> Cell:
    return Cell("–" if job.done else "…", " ")


def _count(job: Job[assessment.Tally]) -> Cell:
    if (tally := job.latest) is None:
        return _missing(job)
    detail = f"{len(tally.wrong)} of {tally.total}"
    return Cell(percent(tally.error), detail)


def _true(study: Study, job: Job[TrueError]) -> Cell:
    figure = true_figure(study, job)
    return Cell(figure.text, figure.detail, strong=True) if figure else _missing(job)


def _risk(study: Study, job: Job[TrueError]) -> Cell:
    figure = true_figure(study, job, risk=True)
    return Cell(figure.text, figure.detail) if figure else _missing(job)


def _rejections(study: Study) -> list[Note]:
    """The true share of points that each rule gives no answer for."""
    shares = []
    for entry in study.entries:
        rule = entry.rule
        if rule and rule.rejects and (found := assessment.true_error(study, rule).latest):
            doubt = float(study.world.priors @ found.confusion_tolerance[:, -1])
            shares.append(f"{entry.title} rejects {Estimate.share(found.rejected, doubt, 1)}")
    return [Note(f"A rejection is not an error. {'; '.join(shares)}.")] if shares else []
