"""What testing on unseen rows says: how sure each error is, and which rule is best."""

from patrec.evaluation.scores import Score, Standing, compare
from patrec.lab.results import validation
from patrec.lab.results.results import Entry, Results
from patrec.lab.scene import palette
from patrec.lab.scene.blocks import Block, Cell, Group, Note, Table, cells
from patrec.numerals import percent, significant


def heading(results: Results) -> Cell:
    plan = results.scenario.validation
    how = f"{plan.folds}-fold" if plan.method == "k-fold" else plan.method
    return Cell("Test", "file" if results.data.test else how)


def figures(results: Results, entry: Entry, risky: bool) -> list[Cell]:
    """The rule's test error, and its risk if that is wanted."""
    job = validation.validated(results, entry)
    if (score := job.latest) is None:
        done = f"{job.progress:.0%} done" if job.progress and not job.done else " "
        return [Cell("–" if job.done else "…", done), *([Cell("")] if risky else [])]
    count = f"{score.errors} of {score.tested}"
    if score.rejected:
        count += f", rejects {score.rejected}"
    return [
        Cell(percent(score.error), count, strong=True),
        *([Cell(significant(score.risk))] if risky else []),
    ]


def comparison(results: Results, risky: bool) -> list[Block]:
    """The rules in order of merit, once all have been tested."""
    jobs = {entry: validation.validated(results, entry) for entry in results.entries}
    scores = {entry: score for entry, job in jobs.items() if (score := job.latest)}
    if not scores or not all(job.done for job in jobs.values()):
        return []
    named = tuple((entry.title, score) for entry, score in scores.items())
    styles = {entry.title: entry.style for entry in scores}
    rows = tuple(
        (
            Cell(f"{standing.rank}. {standing.name}", swatch=styles[standing.name]),
            Cell(_range(standing.score.interval)),
            *([_verdict(standing)] if len(scores) > 1 else []),
        )
        for standing in results.data.memo(named, lambda: compare(named))
    )
    header = (
        Cell("Rank", "by risk" if risky else "by test error"),
        Cell("Error", "95% interval"),
        *([Cell("Beside the best")] if len(scores) > 1 else []),
    )
    notes = [
        f"Tested by {validation.experiment(results)[1].title}. Always choosing the commonest class "
        f"errs {percent(named[0][1].baseline)}."
    ]
    if warning := validation.repeats(results).latest:
        notes.append(warning)
    blocks: list[Block] = [Table("Comparison", header, rows), *(Note(n, "quiet") for n in notes)]
    return [Group("comparison", "section", tuple(blocks), "Comparison")]


def _verdict(standing: Standing) -> Cell:
    if standing.rank == 1:
        return Cell("best", strong=True)
    p = "p < 0.001" if standing.p_value < 0.001 else f"p = {standing.p_value:.3f}"
    return Cell("worse" if standing.clearly_worse else "could be chance", p)


def per_class(score: Score | None) -> list[Block]:
    if score is None:
        return []
    rows = tuple(
        (
            Cell(figures.name, swatch=palette.class_points(k)),
            Cell(f"{figures.tested:,}"),
            Cell(_share(figures.recall), _range(figures.recall_interval)),
            Cell(_share(figures.precision)),
        )
        for k, figures in enumerate(score.per_class)
    )
    header = (*cells("Class", "Tested"), Cell("Recall", "95% interval"), Cell("Precision"))
    return [Table("Each class", header, rows)]


def _share(share: float | None) -> str:
    return "–" if share is None else percent(share)


def _range(interval: tuple[float, float] | None) -> str:
    return " to ".join(map(percent, interval or ()))
