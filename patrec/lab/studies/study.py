"""A scenario with all that follows from it, worked out when first asked for and then remembered."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from patrec.arrays import Vector
from patrec.lab.jobs import Job, Memo
from patrec.lab.numerals import rounded
from patrec.lab.scenes import palette
from patrec.lab.state.scenario import RuleSpec, Scenario
from patrec.lab.studies.trained import Trained, attempt, title_of
from patrec.lab.worlds.library import Library
from patrec.lab.worlds.world import World, simulated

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


class Study:
    def __init__(self, scenario: Scenario, library: Library, worlds: Memo) -> None:
        self.scenario, self.library, self._worlds = scenario, library, worlds

    def of(self, scenario: Scenario) -> "Study":
        """The study of another scenario, which shares this one's memory."""
        return Study(scenario, self.library, self._worlds)

    def moved_to(self, world: World) -> "Study":
        """The same rules and settings in a world derived from this one, such as its transform."""
        study = self.of(replace(self.scenario, probe=None))
        study.world = world
        return study

    @cached_property
    def doubt(self) -> str:
        """What the user must settle before the open files give a world. Empty if nothing."""
        return self.library.reading(self.scenario.data).doubt if self.scenario.data else ""

    @cached_property
    def world(self) -> World:
        s = self.scenario
        if data := s.data:
            return self._worlds(
                (data, s.steps), lambda: self.library.reading(data).world(data.loss, s.steps)
            )
        key = s.classes, s.loss, s.training_size, s.test_size, s.seed, s.painting, s.steps
        return self._worlds(key, lambda: simulated(s))

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """The scenario's rules, made in this world. Without a truth, Bayes is left out."""
        world, entries = self.world, list[Entry]()
        for index, spec in enumerate(self.scenario.rules):
            if not (spec.kind.can_fit or world.problem):
                continue
            others = sum(each.name != "bayes" for each in self.scenario.rules[:index])
            style = palette.BAYES_STYLE if spec.name == "bayes" else palette.rule_line(others)
            title = title_of(spec, world)
            if any(entry.title == title for entry in entries):
                title += f" #{index + 1}"
            made = attempt(spec, world, self.scenario.reject_cost)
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
        world, probe = self.world, self.scenario.probe
        if probe is not None and len(probe) == world.dimension:
            return np.array(probe)
        if world.problem:
            return np.array([float(f"{value:.12g}") for value in world.means.mean(axis=0)])
        middle = world.priors[world.priors > 0] @ world.means
        spans = np.ptp(world.training.X[:: len(world.training) // 200 + 1], axis=0)
        return np.array([rounded(x, s) if s else x for x, s in zip(middle, spans, strict=True)])

    def job(self, key: Hashable, steps: Callable[[], Iterator[T | None]]) -> Job[T]:
        """Work on this world that is begun once, and goes on across renders until it is done."""
        return self.world.memo(key, lambda: Job(steps()))


def unframed(scenario: Scenario) -> Scenario:
    """The scenario with its window fitted to the data again."""
    return replace(scenario, settings=scenario.settings.without("window"))
