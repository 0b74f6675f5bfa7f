"""A scenario with all that follows from it, worked out when first asked for and then remembered."""

import math
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from time import perf_counter
from typing import Any, TypeVar

import numpy as np

from patrec.arrays import Vector
from patrec.lab.cache import Cache
from patrec.lab.data import source
from patrec.lab.data.library import Library
from patrec.lab.data.samples import Data
from patrec.lab.jobs import Job, Progress, reporting
from patrec.lab.results.trained import Trained, title_of, training
from patrec.lab.scenario.examples import BEST
from patrec.lab.scenario.methods import RuleSpec
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene import palette
from patrec.numerals import rounded

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Entry:
    """One of the scenario's rules: how it is shown, and the rule itself or why there is none."""

    index: int
    spec: RuleSpec
    title: str
    style: palette.Style
    rule: Trained | None
    refusal: str
    """If there is neither a rule nor a refusal, the rule is still being fitted."""


@dataclass
class Patience:
    """How many more seconds to wait for fits, and the fits that were not waited for."""

    seconds: float = math.inf
    pending: dict[Job[Any], None] = field(default_factory=dict)

    def awaited(self, job: Job[T]) -> Job[T]:
        """A job of one result, which is worked on for as long as the patience lasts.

        One that was left unfinished before is known to be slow, so an edit does not wait for it.
        """
        slow = job.begun and self.seconds < math.inf
        while job.latest is None and not job.done:
            if slow or self.seconds <= 0:
                self.pending[job] = None
                break
            began = perf_counter()
            job.advance()
            self.seconds -= perf_counter() - began
        return job


class Results:
    """A fit that outlasts the patience is left pending, and gives no rule yet."""

    def __init__(
        self, scenario: Scenario, library: Library, cache: Cache, patience: Patience
    ) -> None:
        self.scenario, self.library, self._cache = scenario, library, cache
        self.patience, self.pending = patience, patience.pending

    def of(self, scenario: Scenario, patience: Patience | None = None) -> "Results":
        """The results of another scenario, with the same cache."""
        return Results(scenario, self.library, self._cache, patience or self.patience)

    def moved_to(self, data: Data) -> "Results":
        """The same rules and settings on data derived from this one, such as its transform."""
        results = self.of(replace(self.scenario, probe=None))
        results.data = data
        return results

    @cached_property
    def doubt(self) -> str:
        """What the user must settle before the open files give data. Empty if nothing."""
        return source.doubt(self.scenario, self.library)

    @cached_property
    def data(self) -> Data:
        def make() -> Data:
            return replace(source.data(self.scenario, self.library), cache=self._cache)

        return self._cache(source.key(self.scenario), make, lambda data: data.size)

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """The scenario's rules, made from this data. Those that need what it lacks are left out."""
        data, entries = self.data, list[Entry]()
        for index, spec in enumerate(self.scenario.rules):
            if not (data.problem or (spec.kind.can_fit and data.names)):
                continue
            others = sum(each.name != BEST.name for each in self.scenario.rules[:index])
            style = palette.BAYES_STYLE if spec.name == BEST.name else palette.rule_line(others)
            title = title_of(spec, data)
            if any(entry.title == title for entry in entries):
                title += f" #{index + 1}"
            made = self.made(spec, self.scenario.reject_cost)
            entries.append(Entry(index, spec, title, style, made.latest, made.refusal))
        return tuple(entries)

    @cached_property
    def focus(self) -> Entry | None:
        """The rule whose regions are shaded and whose details are shown."""
        chosen = (entry for entry in self.entries if entry.index == self.scenario.focus)
        return next(chosen, self.entries[0] if self.entries else None)

    @cached_property
    def probe(self) -> Vector:
        """The point x whose classification is explained. Until it is moved, it is mid-way."""
        data, probe = self.data, self.scenario.probe
        if probe is not None and len(probe) == data.dimension:
            return np.array(probe)
        if data.problem:
            return np.array([float(f"{value:.12g}") for value in data.means.mean(axis=0)])
        middle = data.priors[data.priors > 0] @ data.means
        spans = np.ptp(data.training.X[:: len(data.training) // 200 + 1], axis=0)
        return np.array([rounded(x, s) if s else x for x, s in zip(middle, spans, strict=True)])

    def job(self, key: Hashable, steps: Callable[[], Iterator[T | Progress | None]]) -> Job[T]:
        """Work on this data that is begun once, and goes on across renders until it is done."""
        return self.data.memo(key, lambda: Job(steps()))

    def made(self, spec: RuleSpec, reject_cost: float | None = None) -> Job[Trained]:
        """The rule, or else the reason why there can be none."""
        data = self.data
        job = self.job((spec, reject_cost), lambda: reporting(training(spec, data, reject_cost)))
        return self.patience.awaited(job) if spec.kind.can_fit else job.begin()


def unframed(scenario: Scenario) -> Scenario:
    """The scenario with its window fitted to the data again."""
    return replace(scenario, settings=scenario.settings.without("window"))
