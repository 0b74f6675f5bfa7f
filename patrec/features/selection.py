"""Steps that keep some of the features as they are."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from patrec.arrays import Matrix
from patrec.estimators.moments import Moments, estimate
from patrec.estimators.sample import Sample
from patrec.estimators.steps import Step, Steps
from patrec.features.base import FeatureStep, at_most
from patrec.features.separability import Separability
from patrec.features.transforms import Affine, Transform
from patrec.numerals import significant
from patrec.numerics.chunks import blocks
from patrec.options import Option
from patrec.work import Work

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


@dataclass(frozen=True, eq=False)
class Subset(Transform):
    """Some of the inputs, by their places among them."""

    inputs: Sequence[str]
    columns: list[int]

    def __call__(self, X: Matrix) -> Matrix:
        return X[:, self.columns]

    @property
    def names(self) -> Sequence[str]:  # type: ignore[override]
        return [self.inputs[j] for j in self.columns]

    @property
    def affine(self) -> Affine:
        d = len(self.inputs)
        return Affine(self.names, np.eye(d)[self.columns], np.zeros(d))


class Selection(FeatureStep):
    group = "Selection"
    supervised = True

    count: int = 2

    @property
    def selected_(self) -> tuple[int, ...]:
        """The kept features' places among the inputs."""
        assert isinstance(self.result_, Subset)
        return tuple(self.result_.columns)

    def _count(self, sample: Sample) -> int:
        return at_most(self.count, sample.task.dimension, sample.task)


class Rank(Selection):
    """The features that score highest, each judged alone. `scores_` has every feature's score."""

    name = "rank"
    title = "Ranking"
    position = 1
    summary = "Keeps the features that are best alone, even if they all say the same thing."
    options = (COUNT, MEASURE)

    by: str = "fisher"

    def _fit(self, sample: Sample) -> Work[Transform]:
        scores = []  # AUC sorts each feature, which is slow enough to need pauses
        for some in blocks(sample.task.dimension, len(sample.X) if self.by == "auc" else 1):
            scores.append(MEASURES[self.by](Separability(replace(sample, X=sample.X[:, some]))))
            yield None
        self.scores_ = np.concatenate(scores)
        best_first = np.argsort(-self.scores_, kind="stable")
        return Subset(sample.task.inputs, best_first[: self._count(sample)].tolist())


class Criterion:
    """J(set), which says how well a set of features separates the classes of one sample."""

    def __init__(self, sample: Sample, moments: Moments, by: str) -> None:
        measures, scatter = Separability(sample, moments), by == "scatter"
        self._of_sets = measures.scatter_of_sets if scatter else measures.bhattacharyya_of_sets
        self._matrices = 1 if scatter else len(sample.counts)
        self._title, self._inputs = f"{by.capitalize()} criterion", sample.task.inputs

    def best(self, sets: list[list[int]]) -> Work[tuple[float, list[int]]]:
        """The largest J among sets of one size, and the first set that has it."""
        J: list[float] = []
        for part in blocks(len(sets), self._matrices * len(sets[0]) ** 2):
            J += self._of_sets(np.array(sets[part])).tolist()
            yield None
        return max(J), sets[int(np.argmax(J))]

    def add_one(self, chosen: list[int]) -> Work[tuple[float, list[int]]]:
        return self.best([[*chosen, j] for j in range(len(self._inputs)) if j not in chosen])

    def drop_one(self, chosen: list[int]) -> Work[tuple[float, list[int]]]:
        return self.best([chosen[:i] + chosen[i + 1 :] for i in reversed(range(len(chosen)))])

    def step(self, J: float, chosen: list[int], verb: str = "Kept") -> Step[Transform]:
        subset = Subset(self._inputs, chosen)
        more = f" and {len(chosen) - 8} more" if len(chosen) > 8 else ""
        caption = (
            f"{verb}: {', '.join(subset.names[:8])}{more}. The criterion is {significant(J, 4)}."
        )
        return Step(subset, {self._title: J}, caption)


class Search(Selection):
    """Looks for the best set by adding or removing one feature at a time."""

    options = (COUNT, CRITERION)
    step_name = "Round"

    by: str = "scatter"

    def _criterion(self, sample: Sample) -> Work[Criterion]:
        return Criterion(sample, (yield from estimate(sample)), self.by)


class Forward(Search):
    """From the empty set, add the feature that makes the criterion largest, until `count`."""

    name = "forward"
    title = "Forward selection"
    position = 2
    summary = "Starts with no feature, and each time adds the one that helps most."
    about_steps = "A round tries each feature that is left, and adds the one that helps most."

    def _steps(self, sample: Sample) -> Steps[Transform]:
        criterion, chosen = (yield from self._criterion(sample)), list[int]()
        for _ in range(self._count(sample)):
            J, chosen = yield from criterion.add_one(chosen)
            yield criterion.step(J, chosen)
        return None


class Backward(Search):
    """From all the features, drop the one that leaves the criterion largest, until `count`."""

    name = "backward"
    title = "Backward selection"
    position = 3
    summary = "Starts with all the features, and each time drops the one that is missed least."
    about_steps = "A round tries the set without each feature, and drops the one missed least."

    def _steps(self, sample: Sample) -> Steps[Transform]:
        criterion, count = (yield from self._criterion(sample)), self._count(sample)
        J, chosen = yield from criterion.best([list(range(sample.task.dimension))])
        yield criterion.step(J, chosen)
        while len(chosen) > count:
            J, chosen = yield from criterion.drop_one(chosen)
            yield criterion.step(J, chosen)
        return None


class Floating(Search):
    """Pudil's sequential floating forward selection.

    It runs two features past the count, so that a set of the wanted size can still be revised.
    """

    name = "floating"
    title = "Floating selection"
    position = 4
    summary = "Adds like forward selection, but drops a feature again when that gives a better set."
    about_steps = (
        "A round adds the feature that helps most, or drops one if that gives the best set of its "
        "size so far. The search runs two features past the count, and then goes back."
    )

    def _steps(self, sample: Sample) -> Steps[Transform]:
        criterion, count = (yield from self._criterion(sample)), self._count(sample)
        best: dict[int, tuple[float, list[int]]] = {}  # for each size

        def is_record(J: float, chosen: list[int]) -> bool:
            # Each record is a clear gain on the last of its size, so the search must end.
            old = best.get(len(chosen))
            if record := old is None or old[0] + 1e-9 * abs(old[0]) < J:
                best[len(chosen)] = J, chosen
            return record

        chosen: list[int] = []
        while len(chosen) < min(count + 2, sample.task.dimension):
            is_record(*(yield from criterion.add_one(chosen)))
            J, chosen = best[len(chosen) + 1]
            yield criterion.step(J, chosen)
            while len(chosen) > 2 and is_record(*(yield from criterion.drop_one(chosen))):
                J, chosen = best[len(chosen) - 1]
                yield criterion.step(J, chosen)
        yield criterion.step(*best[count], f"The best set of {count}")
        return None
