"""A scenario with all that follows from it, worked out when first asked for and then remembered."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from patrec.arrays import Vector
from patrec.lab.data import source
from patrec.lab.data.library import Library
from patrec.lab.data.samples import Data
from patrec.lab.jobs import Job, Memo
from patrec.lab.results.trained import Trained, attempt, title_of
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


class Results:
    def __init__(self, scenario: Scenario, library: Library, cache: Memo) -> None:
        self.scenario, self.library, self._cache = scenario, library, cache

    def of(self, scenario: Scenario) -> "Results":
        """The results of another scenario, which share the same cache."""
        return Results(scenario, self.library, self._cache)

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
        return self._cache(
            source.key(self.scenario), lambda: source.data(self.scenario, self.library)
        )

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """The scenario's rules, made from this data. Without a truth, Bayes is left out."""
        data, entries = self.data, list[Entry]()
        for index, spec in enumerate(self.scenario.rules):
            if not (spec.kind.can_fit or data.problem):
                continue
            others = sum(each.name != "bayes" for each in self.scenario.rules[:index])
            style = palette.BAYES_STYLE if spec.name == "bayes" else palette.rule_line(others)
            title = title_of(spec, data)
            if any(entry.title == title for entry in entries):
                title += f" #{index + 1}"
            made = attempt(spec, data, self.scenario.reject_cost)
            entries.append(Entry(index, spec, title, style, *made))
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

    def job(self, key: Hashable, steps: Callable[[], Iterator[T | None]]) -> Job[T]:
        """Work on this data that is begun once, and goes on across renders until it is done."""
        return self.data.memo(key, lambda: Job(steps()))


def unframed(scenario: Scenario) -> Scenario:
    """The scenario with its window fitted to the data again."""
    return replace(scenario, settings=scenario.settings.without("window"))
