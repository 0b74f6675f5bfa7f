"""The rule in focus: its formula, settings and errors, and the least error that is possible."""

from patrec.evaluation.truth import TrueError
from patrec.lab.estimates import Estimate
from patrec.lab.jobs import Job
from patrec.lab.numerals import significant
from patrec.lab.panels import adoption, classifiers, confusion, formula, linear
from patrec.lab.scenes.blocks import Block, Group, Note, Table, cells
from patrec.lab.studies import assessment
from patrec.lab.studies.error_rates import true_figure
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
            blocks.append(Note(_account("True error", study, truth), "quiet"))
        blocks += linear.report(study, rule)
    return Group("rule", "section", tuple(blocks), entry.title, entry.style)


def _account(what: str, study: Study, job: Job[TrueError]) -> str:
    """The figure with up to six digits, and how it was found."""
    if job.refusal or not (job.latest and (figure := true_figure(study, job))):
        return job.refusal or f"{what}: …"
    value = Estimate.number(figure.value, figure.tolerance, 6).text
    return f"{what} {value}: {job.latest.method}, to within {significant(figure.tolerance, 1)}."


def bounds(study: Study) -> list[Block]:
    """What can be said of the problem before any rule is chosen."""
    if study.world.problem is None:
        return []
    error, _ = assessment.best_possible(study)
    blocks: list[Block] = [Note(_account("Bayes error", study, error))]
    if found := assessment.bounds(study).latest:
        rows = tuple(
            cells(name, significant(bound.distance, 6), significant(bound.bound, 6))
            for name, bound in found.items()
        )
        blocks.append(Table("Bounds", cells("Bound", "Distance", "Error is at most"), rows))
    return [Group("bounds", "fold", tuple(blocks), "The Bayes error and its bounds")]
