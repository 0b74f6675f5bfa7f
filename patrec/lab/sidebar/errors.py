"""Every rule's errors side by side, above the details of the one in focus."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from patrec.estimates import Estimate
from patrec.evaluation.truth import TrueError
from patrec.lab.jobs import Job
from patrec.lab.results import assessment, validation
from patrec.lab.results.error_rates import true_figure
from patrec.lab.results.results import Entry, Results
from patrec.lab.results.trained import origin_of
from patrec.lab.scene.blocks import Block, Cell, Group, Note, Table, cells
from patrec.lab.scene.controls import button
from patrec.lab.sidebar import details, scores
from patrec.numerals import percent
from patrec.problem import is_zero_one

_ONE_CLASS = (
    "Errors need at least two classes. Choose the column that holds them as the label in the Table "
    "tab, or open one file for each class."
)
_UNEQUAL = (
    "Mistakes do not all cost 1 (see Loss and rejection). So rules with posteriors seek the least "
    "risk, not the least error."
)


def blocks(results: Results) -> tuple[Block, ...]:
    if results.doubt:
        return (_waiting("They will be here once the table is understood."),)
    if not (results.data.problem or validation.applies(results)):
        return (
            _waiting(_ONE_CLASS),
            *([details.section(results, results.focus)] if results.focus else []),
        )
    notes = [Note(text, "refusal") for text in _refusals(results)]
    if not results.entries:
        notes = [Note("Tick a classifier to see its boundary and its errors.")]
    elif not is_zero_one(results.data.loss):
        notes.append(Note(_UNEQUAL, "quiet"))
    errors = Group("errors", "section", (_table(results), *_rejections(results), *notes), "Errors")
    focus = [details.section(results, results.focus)] if results.focus else []
    return (
        errors,
        *scores.comparison(results, assessment.weighs_losses(results)),
        *focus,
        *details.bounds(results),
    )


def _waiting(text: str) -> Group:
    return Group("errors", "section", (Note(text),), "Errors")


def _refusals(results: Results) -> Iterator[str]:
    """For each rule that lacks a figure, the first reason."""
    samples = assessment.samples_to_count(results)
    for entry in results.entries:
        counts = [assessment.counted(results, entry.rule, s) for s in samples] if entry.rule else []
        reason = entry.refusal or validation.validated(results, entry).refusal
        if reason := reason or next((job.refusal for job in counts if job.refusal), ""):
            yield reason if reason.startswith(entry.title) else f"{entry.title}: {reason}"


def _table(results: Results) -> Table:
    risky = assessment.weighs_losses(results)
    footer: tuple[Cell, ...] = ()
    if results.data.problem:
        header = cells("Classifier", "Training", "Test", "True")
        assessment.begin_best_possible(results)
        error, risk = assessment.best_possible(results)
        rejects = results.scenario.reject_cost is not None
        best = Cell("Best possible", "without rejecting" if rejects else "")
        footer = (
            best,
            *cells("", ""),
            _true(results, error),
            *([_risk(results, risk)] if risky else []),
        )
    else:
        header = Cell("Classifier"), Cell("Training", "optimistic"), scores.heading(results)
    header += cells("Risk") if risky else ()
    rows = tuple(_row(results, entry, risky, len(header)) for entry in results.entries)
    selected = results.entries.index(results.focus) if results.focus else None
    return Table("Errors", header, rows, footer, selected)


def _row(results: Results, entry: Entry, risky: bool, width: int) -> tuple[Cell, ...]:
    index, data, rule = entry.index, results.data, entry.rule
    choose = button(f"focus.{index}", entry.title, lambda scenario: replace(scenario, focus=index))
    help = "Shade this rule's regions and show its details."
    choose = replace(choose, text=str(entry is results.focus).lower(), help=help)
    heading = Cell("", origin_of(entry.spec, data), swatch=entry.style, control=choose)
    if rule is None:
        return heading, *[Cell("–" if entry.refusal else "…")] * (width - 1)
    training = _count(assessment.counted(results, rule, data.training))
    if data.problem is None:
        return heading, training, *scores.figures(results, entry, risky)
    test, truth = assessment.counted(results, rule, data.test), assessment.true_error(results, rule)
    risk = [_risk(results, truth)] if risky else []
    return heading, training, _count(test), _true(results, truth), *risk


def _missing(job: Job[Any]) -> Cell:
    return Cell("–" if job.done else "…", " ")


def _count(job: Job[assessment.Tally]) -> Cell:
    if (tally := job.latest) is None:
        return _missing(job)
    detail = f"{len(tally.wrong)} of {tally.total}"
    return Cell(percent(tally.error), detail)


def _true(results: Results, job: Job[TrueError]) -> Cell:
    figure = true_figure(results, job)
    return Cell(figure.text, figure.detail, strong=True) if figure else _missing(job)


def _risk(results: Results, job: Job[TrueError]) -> Cell:
    figure = true_figure(results, job, risk=True)
    return Cell(figure.text, figure.detail) if figure else _missing(job)


def _rejections(results: Results) -> list[Note]:
    """The true share of points that each rule gives no answer for."""
    shares = []
    for entry in results.entries:
        rule = entry.rule
        if rule and rule.rejects and (found := assessment.true_error(results, rule).latest):
            doubt = float(results.data.priors @ found.confusion_tolerance[:, -1])
            shares.append(f"{entry.title} rejects {Estimate.share(found.rejected, doubt, 1)}")
    return [Note(f"A rejection is not an error. {'; '.join(shares)}.")] if shares else []
