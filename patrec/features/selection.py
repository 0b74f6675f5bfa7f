"""Steps that keep some of the features as they are."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from patrec.arrays import Labels, Vector
from patrec.estimators.sample import Sample
from patrec.features.affine import Affine
from patrec.features.base import FeatureStep, at_most
from patrec.features.separability import Separability
from patrec.numerics.chunks import blocks
from patrec.options import Option

Criterion: TypeAlias = Callable[[Labels], Vector]

MEASURES = {
    "fisher": Separability.fisher_ratio,
    "auc": Separability.auc,
    "bhattacharyya": Separability.bhattacharyya,
}
COUNT = Option("count", "Features kept", "integer", "How many to keep.", low=1, span=(1, 10))
MEASURE = Option(
    "by",
    "Measure",
    "choice",
    "Fisher ratio compares means, AUC compares order, Bhattacharyya compares spreads too.",
    choices=tuple(MEASURES),
)
CRITERION = Option(
    "by",
    "Criterion",
    "choice",
    "Scatter suits classes with one covariance; Bhattacharyya lets each have its own.",
    choices=("scatter", "bhattacharyya"),
)


@dataclass(eq=False)
class Selection(FeatureStep):
    group = "Selection"
    supervised = True

    count: int = 2

    selected_: tuple[int, ...] = field(init=False, repr=False)
    """The kept features' places among the inputs."""

    @abstractmethod
    def _choose(self, measures: Separability, features: int, count: int) -> list[int]: ...

    def _fit(self, sample: Sample, names: Sequence[str]) -> tuple[Affine, Sequence[str]]:
        count = at_most(self.count, len(names), sample.task)
        chosen = self._choose(Separability(sample), len(names), count)
        self.selected_ = tuple(chosen)
        return Affine.picking(chosen, len(names)), [names[j] for j in chosen]


@dataclass(eq=False)
class Rank(Selection):
    """The features that score highest, each judged alone."""

    name = "rank"
    title = "Ranking"
    summary = "Keeps the features that are best alone, even if they all say the same thing."
    options = (COUNT, MEASURE)

    by: str = "fisher"

    scores_: Vector = field(init=False, repr=False)
    """The measure of every input feature."""

    def _choose(self, measures: Separability, features: int, count: int) -> list[int]:
        self.scores_ = MEASURES[self.by](measures)
        return [int(j) for j in np.argsort(-self.scores_, kind="stable")[:count]]


@dataclass(eq=False)
class Search(Selection):
    """Looks for the best set by adding or removing one feature at a time."""

    options = (COUNT, CRITERION)

    by: str = "scatter"

    @abstractmethod
    def _search(self, criterion: Criterion, features: int, count: int) -> list[int]: ...

    def _sizes(self, features: int) -> Sequence[int]:
        """The size of the sets tried in each round."""
        return range(1, min(self.count, features) + 1)

    def _choose(self, measures: Separability, features: int, count: int) -> list[int]:
        scatter = self.by == "scatter"
        criterion = measures.scatter_of_sets if scatter else measures.bhattacharyya_of_sets
        return self._search(criterion, features, count)


class Forward(Search):
    """From the empty set, add the feature that makes the criterion largest, until `count`."""

    name = "forward"
    title = "Forward selection"
    summary = "Starts with no feature, and each time adds the one that helps most."

    def _search(self, criterion: Criterion, features: int, count: int) -> list[int]:
        chosen: list[int] = []
        while len(chosen) < count:
            _, chosen = _add_one(criterion, chosen, features)
        return chosen


class Backward(Search):
    """From all the features, drop the one that leaves the criterion largest, until `count`."""

    name = "backward"
    title = "Backward selection"
    summary = "Starts with all the features, and each time drops the one that is missed least."

    def _sizes(self, features: int) -> Sequence[int]:
        return range(self.count, features)

    def _search(self, criterion: Criterion, features: int, count: int) -> list[int]:
        chosen = list(range(features))
        while len(chosen) > count:
            _, chosen = _drop_one(criterion, chosen)
        return chosen


class Floating(Search):
    """Pudil's sequential floating forward selection.

    It runs two features past the count, so that a set of the wanted size can still be revised.
    """

    name = "floating"
    title = "Floating selection"
    summary = "Adds like forward selection, but drops a feature again when that gives a better set."

    def _sizes(self, features: int) -> Sequence[int]:
        return 3 * [*range(1, min(self.count + 2, features) + 1)]

    def _search(self, criterion: Criterion, features: int, count: int) -> list[int]:
        best: dict[int, tuple[float, list[int]]] = {}

        def is_record(value: float, chosen: list[int]) -> bool:
            # Each record is a clear gain on the last of its size, so the search must end.
            old = best.get(len(chosen))
            if record := old is None or value > old[0] + 1e-9 * abs(old[0]):
                best[len(chosen)] = value, chosen
            return record

        chosen: list[int] = []
        while len(chosen) < min(count + 2, features):
            is_record(*(larger := _add_one(criterion, chosen, features)))
            chosen = best[len(larger[1])][1]
            while len(chosen) > 2 and is_record(*(smaller := _drop_one(criterion, chosen))):
                chosen = smaller[1]
        return best[count][1]


def _add_one(criterion: Criterion, chosen: list[int], features: int) -> tuple[float, list[int]]:
    return _best(criterion, [[*chosen, j] for j in range(features) if j not in chosen])


def _drop_one(criterion: Criterion, chosen: list[int]) -> tuple[float, list[int]]:
    return _best(criterion, [[j for j in chosen if j != dropped] for dropped in reversed(chosen)])


def _best(criterion: Criterion, sets: list[list[int]]) -> tuple[float, list[int]]:
    table = np.array(sets)
    parts = blocks(len(table), table.shape[1] ** 2)
    values = np.concatenate([criterion(table[part]) for part in parts])
    return float(values.max()), sets[int(values.argmax())]
