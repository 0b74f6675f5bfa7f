"""A goal is to be reached by the means that its question names, and by no other.

The question's own solution shows those means: whatever it leaves as the step began is a given.
The student may touch a given, so long as the goal still holds with every given put back.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any, TypeVar

from patrec.errors import PatrecError
from patrec.lab.quiz.expressions import Scope
from patrec.lab.results.results import Results
from patrec.lab.scenario.codec import Settings
from patrec.lab.scenario.examples import latest_simulation
from patrec.lab.scenario.families import DistributionSpec
from patrec.lab.scenario.methods import RuleSpec
from patrec.lab.scenario.scenario import ClassSpec, Scenario, Simulation
from patrec.options import Value

T = TypeVar("T")

_OF_A_SIMULATION = {
    "loss": "the losses",
    "training_size": "the number of training points",
    "test_size": "the number of test points",
    "painting": "the painted points",
}
_OF_A_SCENARIO = {
    "reject_cost": "the cost of rejecting",
    "seed": "the seed",
    "validation": "the validation",
    "steps": "the feature steps",
    "clustering": "the clustering methods",
    "probe": "the probe",
}


@dataclass(frozen=True)
class Goal:
    until: str
    """The comparison that must hold of the student's own scenario."""
    start: Scenario
    solved: Scenario

    def holds(self, results: Results) -> bool:
        return Scope(results).holds(self.until)

    def shortcuts(self, results: Results) -> list[str]:
        """The givens that the student has altered, unless the goal holds without that."""
        givens = _Givens(self.start, self.solved, results.scenario)
        try:
            fair = self.holds(results.of(givens.restored()))
        except PatrecError:  # What is left of the student's work does not fit the givens.
            fair = False
        return [] if fair else list(dict.fromkeys(givens.altered))


class _Givens:
    """Puts the givens back into the student's scenario, and notes those that were altered."""

    def __init__(self, start: Scenario, solved: Scenario, own: Scenario) -> None:
        self._start, self._solved, self._own = self._three = start, solved, own
        self._simulations = [*map(latest_simulation, self._three)]
        self.altered: list[str] = []

    def restored(self) -> Scenario:
        others = (None if isinstance(s.source, Simulation) else s.source for s in self._three)
        data = self._kept("the data", *others)
        simulated = self._fields(_OF_A_SIMULATION, self._simulations)
        fields = self._fields(_OF_A_SCENARIO, self._three)
        settings = self._settings(
            lambda _: "the view's settings", *(scenario.settings for scenario in self._three)
        )
        rules = tuple(self._rule(*each) for each in enumerate(self._own.rules))
        simulation = Simulation(tuple(self._classes()), **simulated)
        scenario = replace(self._own, **fields, settings=settings, rules=rules).using(simulation)
        return scenario.using(data or simulation)

    def _kept(self, what: str, start: T, solved: T, own: T) -> T:
        """The student's own value where the solution alters it too, and else the step's."""
        if start != solved:
            return own
        if own != start:
            self.altered.append(what)
        return start

    def _fields(self, words: dict[str, str], three: Sequence[object]) -> dict[str, Any]:
        return {name: self._kept(words[name], *map(attrgetter(name), three)) for name in words}

    def _part(self, what: str, part: Callable[[Simulation], T]) -> T:
        return self._kept(what, *map(part, self._simulations))

    def _settings(self, what: Callable[[str], str], *three: Settings) -> Settings:
        """Each option by itself. One that is absent has its default."""
        kept: dict[str, Value] = {}
        for name in sorted({name for settings in three for name in settings}):
            kept |= self._kept(what(name), *({name: s[name]} if name in s else {} for s in three))
        return Settings(kept)

    def _rule(self, place: int, own: RuleSpec) -> RuleSpec:
        three = _counterpart(own, place, self._start), _counterpart(own, place, self._solved), own
        title, labels = own.kind.title, {option.name: option.label for option in own.kind.options}
        source = self._kept(f"“Made from” of {title}", *(rule.source for rule in three))
        options = self._settings(
            lambda name: f"“{labels[name]}” of {title}", *(rule.options for rule in three)
        )
        return RuleSpec(own.name, source, options=options)

    def _classes(self) -> Iterator[ClassSpec]:
        size = self._part("the number of features", lambda s: s.problem.dimension)
        start, solved, own = ([each.distribution for each in s.classes] for s in self._simulations)
        only_resized = _resized(start, self._simulations[1].problem.dimension) == solved
        if only_resized:
            start = solved = _resized(start, size)
        distributions = self._kept("the class distributions", start, solved, own)
        priors = self._part("the priors", lambda s: [each.prior for each in s.classes])
        names = self._part("the classes", lambda s: s.problem.names)
        if not len(names) == len(priors) == len(distributions):
            raise PatrecError("The number of classes is a given.")
        return map(ClassSpec, names, priors, distributions)


def _resized(distributions: list[DistributionSpec], size: int) -> list[DistributionSpec]:
    return [each.resized(size) for each in distributions]


def _counterpart(own: RuleSpec, place: int, scenario: Scenario) -> RuleSpec:
    """The rule of this name in the same place, or else the last, or else one just ticked."""
    candidates = (*scenario.rules[place : place + 1], *reversed(scenario.rules))
    return next((rule for rule in candidates if rule.name == own.name), RuleSpec(own.name))
