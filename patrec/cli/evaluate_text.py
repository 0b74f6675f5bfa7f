"""The report of `patrec evaluate`, laid out for a terminal."""

import textwrap
from collections.abc import Mapping, Sequence

from patrec.cli.evaluate_report import Report
from patrec.evaluation.scores import Score, Standing

_MOST_CLASSES = 12
"""A larger confusion matrix is too wide to print."""


def as_text(report: Report) -> str:
    data, classes = report.data, report.classes
    lines = [
        f"Rows: {len(data.X):,}",
        _wrap(f"Features ({len(data.feature_names)}): {_some(data.feature_names)}"),
        _wrap(f"Classes ({len(classes)}), from {data.label_name}: {_some(classes)}"),
    ]
    if report.steps:
        lines += [
            _wrap(f"Steps, fitted on training rows only: {', '.join(report.steps.names)}"),
            _wrap(f"Fitted on the whole file they give: {_some(report.steps.features)}"),
        ]
    names = list(report.standings or report.scores)
    lines += [f"Tested on: {report.split.title}", "", *_ranking(report, names)]
    lines.append(f"Always choosing the commonest class errs {report.baseline:.1%}.")
    if report.split.held_out or len(names) == 1:
        lines += _details(names[0], report.scores[names[0]])
    notes = [*report.notes]
    for outcome in report.outcomes:
        remarks = outcome.notes if outcome.score else [f"No result. {outcome.refusal}"]
        notes += [f"{outcome.name}: {remark}" for remark in remarks]
    if notes:
        lines += ["", "Notes", *(_wrap(f"- {note}") for note in notes)]
    if report.predictions:
        texts = {name: [str(c or "") for c in cells] for name, cells in report.predictions.items()}
        lines += ["", "Predictions", *_table(texts)]
    return "\n".join(lines)


def _ranking(report: Report, names: Sequence[str]) -> list[str]:
    scores, held_out = [report.scores[name] for name in names], report.split.held_out
    columns = {
        "classifier": names,
        "errors": [f"{score.errors:,} of {score.tested:,}" for score in scores],
        "error" if held_out else "training error": [_share(score.error) for score in scores],
    }
    if held_out:
        columns["95% interval"] = [_range(score.interval) for score in scores]
    if any(score.rejected or score.risk != score.error for score in scores):
        columns["rejected"] = [f"{score.rejected:,}" for score in scores]
        columns["risk"] = [f"{score.risk:.4g}" for score in scores]
    if len(standings := report.standings.values()) > 1:
        columns["rank"] = [str(standing.rank) for standing in standings]
        columns["against the best"] = [_verdict(standing) for standing in standings]
    return _table(columns)


def _verdict(standing: Standing) -> str:
    if standing.rank == 1:
        return ""
    figure = "p < 0.001" if standing.p_value < 0.001 else f"p = {standing.p_value:.3f}"
    return f"{'worse' if standing.clearly_worse else 'could be chance'}, {figure}"


def _details(name: str, score: Score) -> list[str]:
    """The confusion matrix, if it fits, and each class's figures, if they were held out."""
    columns = [["", *score.classes]]
    if fits := len(score.classes) <= _MOST_CLASSES:
        choices = [*score.classes, *["(rejected)"] * bool(score.rejected)]
        columns += [[c[:12], *map(str, score.confusion[:, k])] for k, c in enumerate(choices)]
    if score.held_out:
        columns += [
            ["recall", *(_share(each.recall) for each in score.per_class)],
            ["95% interval", *(_range(each.recall_interval) for each in score.per_class)],
            ["precision", *(_share(each.precision) for each in score.per_class)],
        ]
    title = "true class down, chosen class across" if fits else "each class"
    return ["", f"{name}: {title}", *_aligned(columns)] if len(columns) > 1 else []


def _share(value: float | None) -> str:
    return "" if value is None else f"{value:.1%}"


def _range(interval: tuple[float, float] | None) -> str:
    return " to ".join(map(_share, interval or ()))


def _table(columns: Mapping[str, Sequence[str]]) -> list[str]:
    return _aligned([[heading, *cells] for heading, cells in columns.items()])


def _aligned(columns: Sequence[Sequence[str]]) -> list[str]:
    """Lines with the first column flush left, and the others flush right."""
    padded = []
    for j, cells in enumerate(columns):
        width = max(map(len, cells))
        padded.append([cell.rjust(width) if j else cell.ljust(width) for cell in cells])
    return ["  ".join(row).rstrip() for row in zip(*padded, strict=True)]


def _some(names: Sequence[str], most: int = 20) -> str:
    return ", ".join(names[:most]) + (", ..." if len(names) > most else "")


def _wrap(text: str) -> str:
    return textwrap.fill(text, 100, subsequent_indent="  ", break_on_hyphens=False)
