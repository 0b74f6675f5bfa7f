"""All that `patrec evaluate` found, and its form as JSON."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from patrec.arrays import Labels
from patrec.evaluation.scores import Score, Standing, compare
from patrec.evaluation.splits import Split
from patrec.tables import Dataset

Predictions = dict[str, Sequence[int | str | None]]
"""The lines of a file, then each classifier's class for every line."""


class Outcome(NamedTuple):
    """One classifier's score, or else its refusal."""

    name: str
    score: Score | None = None
    notes: tuple[str, ...] = ()
    predictions: Labels | None = None
    refusal: str = ""


class Steps(NamedTuple):
    names: Sequence[str]
    features: Sequence[str]
    """What the steps give when they are fitted on the whole file."""


@dataclass(frozen=True, eq=False)
class Report:
    data: Dataset
    classes: Sequence[str]
    split: Split
    outcomes: Sequence[Outcome]
    notes: Sequence[str]
    priced: bool
    """Whether a loss or a cost of rejecting was given."""
    steps: Steps | None
    predictions: Predictions | None

    @property
    def scores(self) -> dict[str, Score]:
        """In the order asked for. There is at least one."""
        return {outcome.name: outcome.score for outcome in self.outcomes if outcome.score}

    @cached_property
    def standings(self) -> dict[str, Standing]:
        """Best first. Training errors give none."""
        ranked = compare(list(self.scores.items())) if self.split.held_out else []
        return {standing.name: standing for standing in ranked}

    @property
    def baseline(self) -> float:
        return next(iter(self.scores.values())).baseline


def as_json(report: Report) -> str:
    data, split = report.data, report.split
    document: dict[str, object] = {
        "rows": len(data.X),
        "features": data.feature_names,
        "label": data.label_name,
        "classes": report.classes,
        "notes": report.notes,
        "method": split.kind,
        "tested_on": split.title,
        "held_out": split.held_out,
        "ranked_by": ("risk" if report.priced else "error") if split.held_out else None,
        "baseline_error": report.baseline,
        "results": [_result(each, report.standings.get(each.name)) for each in report.outcomes],
    }
    if report.steps:
        document["steps"] = report.steps._asdict()
    if report.predictions:
        document["predictions"] = report.predictions
    return json.dumps(document, indent=2)


def _result(outcome: Outcome, standing: Standing | None) -> dict[str, object]:
    if (score := outcome.score) is None:
        return {"classifier": outcome.name, "errors": None, "tested": 0, "refusal": outcome.refusal}
    figures = ("errors", "tested", "error", "interval", "rejected", "risk")
    return {
        "classifier": outcome.name,
        **{figure: getattr(score, figure) for figure in figures},
        "confusion": score.confusion[:, :-1].tolist(),
        "per_class": [each._asdict() for each in score.per_class],
        "notes": outcome.notes,
        **({"rank": standing.rank, "p_value": standing.p_value} if standing else {}),
    }
