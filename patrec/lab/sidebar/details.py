"""The rule in focus: its formula, settings and errors, and the least error that is possible."""

from patrec.estimates import Estimate
from patrec.evaluation.truth import TrueError
from patrec.lab.jobs import Job
from patrec.lab.results import assessment
from patrec.lab.results.error_rates import true_figure
from patrec.lab.results.results import Entry, Results
from patrec.lab.scene.blocks import Block, Group, Note, Table, cells
from patrec.lab.sidebar import classifiers, confusion, formula, linear, use_as_truth
from patrec.numerals import significant


def section(results: Results, entry: Entry) -> Group:
    blocks: list[Block] = [Note(entry.spec.kind.summary, "quiet")]
    blocks += formula.blocks(results, entry.rule) if entry.rule else []
    blocks += classifiers.settings(results, entry)
    if rule := entry.rule:
        blocks += [Note(text) for text in rule.classifier.notes_]
        blocks += confusion.blocks(results, entry, rule)
        blocks += use_as_truth.offer(results, entry)
        truth = assessment.true_error(results, rule)
        if truth.latest or truth.refusal:
            blocks.append(Note(_account("True error", results, truth), "quiet"))
        blocks += linear.report(results, rule)
    return Group("rule", "section", tuple(blocks), entry.title, entry.style)


def _account(what: str, results: Results, job: Job[TrueError]) -> str:
    """The figure with up to six digits, and how it was found."""
    if job.refusal or not (job.latest and (figure := true_figure(results, job))):
        return job.refusal or f"{what}: …"
    value = Estimate.number(figure.value, figure.tolerance, 6)
    return f"{what} {value.text}: {job.latest.method}, to within {value.doubt}."


def bounds(results: Results) -> list[Block]:
    """What can be said of the problem before any rule is chosen."""
    if results.data.problem is None:
        return []
    error, _ = assessment.best_possible(results)
    blocks: list[Block] = [Note(_account("Bayes error", results, error))]
    if found := assessment.bounds(results).latest:
        rows = tuple(
            cells(name, significant(bound.distance, 6), significant(bound.bound, 6))
            for name, bound in found.items()
        )
        blocks.append(Table("Bounds", cells("Bound", "Distance", "Error is at most"), rows))
    return [Group("bounds", "fold", tuple(blocks), "The Bayes error and its bounds")]
