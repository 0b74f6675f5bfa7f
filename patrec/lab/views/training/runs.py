"""The methods that can be played, and a record of their steps."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from patrec.errors import PatrecError
from patrec.estimators.registry import catalogue
from patrec.estimators.steps import Step
from patrec.lab.data.samples import Data
from patrec.lab.jobs import Job
from patrec.lab.results.results import Results
from patrec.lab.results.trained import unfitted
from patrec.lab.scenario.methods import ClusteringSpec, MethodSpec, RuleSpec, StepSpec

MOST_STEPS = 2000
_STEPS_AT_ONCE = 50


@cache
def playable() -> dict[str, MethodSpec]:
    """Every iterative method, and every clustering method, by the name that scenarios store."""
    return {
        key_of(spec(name)): spec(name)
        for spec in (RuleSpec, ClusteringSpec, StepSpec)
        for name, kind in catalogue(spec.folder).items()
        if kind.iterative or spec is ClusteringSpec
    }


def key_of(spec: MethodSpec) -> str:
    return spec.name if isinstance(spec, RuleSpec) else f"{spec.folder}.{spec.name}"


class Keys(Sequence[str]):
    """The choices of method. They are listed only when asked for, which imports every family."""

    def __getitem__(self, place: Any) -> Any:
        return ("auto", *playable())[place]

    def __len__(self) -> int:
        return 1 + len(playable())


@dataclass(frozen=True, eq=False)
class Run:
    steps: tuple[Step[Any], ...] = ()
    measures: tuple[dict[str, float], ...] = ()
    """Of each step. They can be slow to work out, so they are kept."""
    notes: tuple[str, ...] = ()
    """What the method says when it has ended."""


def run(results: Results, spec: MethodSpec, data: Data) -> Job[Run]:
    """The steps so far. A quick method's first few are there at once."""
    return results.job(("run", spec, data), lambda: _recorded(spec, data)).begin()


def _recorded(spec: MethodSpec, data: Data) -> Iterator[Run | None]:
    X, y = data.training.X, data.training.y
    if not len(y):
        raise PatrecError("There are no training points to learn from.")
    method = unfitted(spec, data) if isinstance(spec, RuleSpec) else spec.unfitted()
    steps, measures = list[Step[Any]](), list[dict[str, float]]()
    for step in method.fitting(X, y, class_names=data.groups, feature_names=data.features):
        if step:
            steps.append(step)
            measures.append(dict(step.measures))
        if len(steps) > MOST_STEPS:
            break
        news = step and (len(steps) % _STEPS_AT_ONCE == 2 or len(y) > 10_000)
        yield Run(tuple(steps), tuple(measures)) if news else None
    yield replace(Run(tuple(steps), tuple(measures)), notes=getattr(method, "notes_", ()))
