"""k-means. Its updates are in distributions/k_means.py, because EM starts from them too."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Labels, Matrix
from patrec.checks import as_sample, frozen
from patrec.distributions.k_means import lloyd, spread_out
from patrec.errors import PatrecError
from patrec.estimators.clusterer import Clusterer, Partition, PartitionStep
from patrec.estimators.description import Equation, Fitted, Markers
from patrec.estimators.sample import Sample
from patrec.estimators.steps import Steps
from patrec.numerals import significant
from patrec.numerics.distances import nearest_centre, squared_gaps
from patrec.options import Option
from patrec.streams import Stream
from patrec.work import Work

MOST_ITERATIONS = 300


@dataclass(frozen=True, eq=False)
class Centres(Partition):
    """Each point belongs to its nearest centre. The cost J sums their squared distances."""

    centres: Matrix
    X: Matrix

    def predict(self, X: Matrix) -> Labels:
        return nearest_centre(X, self.centres)

    def labels(self) -> Labels:
        return self.predict(self.X)

    @cached_property
    def cost(self) -> float:
        return float(squared_gaps(self.X, self.centres[self.labels()]).sum())

    def formula(self, names: Sequence[str]) -> Sequence[Equation | str]:
        cost = Equation(r"\displaystyle J = \sum_n \min_j \lVert x_n - m_j \rVert^2")
        return cost, "Each point belongs to its nearest centre."

    def fitted(self) -> Sequence[Fitted]:
        return [Fitted(f"m_{{{j + 1}}}", centre, j) for j, centre in enumerate(self.centres)]

    def marks(self) -> Sequence[Markers]:
        return [Markers(self.centres, "centres")]


class KMeans(Clusterer):
    """Gives each point to its nearest centre, moves each centre to its points' mean, and repeats.

    `start` has a row for each centre. Without it, k-means++ picks `restarts` starts, and the run
    that ends with the least cost is kept. After `fit`, see `labels_`, `centres_` and `cost_`.

    >>> KMeans(k=2, start=[[0], [1]]).fit([[0], [2], [10], [14]]).centres_.tolist()
    [[1.0], [12.0]]
    """

    name = "k-means"
    title = "k-means"
    group = "Centres"
    summary = "Moves k centres until each is the mean of the points that are nearest to it."
    about_steps = (
        "A point has the colour of its nearest centre. The next iteration moves each centre to the "
        "mean of its points. Of all the starts, this is the one that ends with the least cost."
    )
    options = (
        Option("k", "Clusters", "integer", "How many centres there are.", 1, 1000, span=(1, 10)),
        Option("restarts", "Starts", "integer", "How many runs to choose from.", 1, 1000),
        Option("seed", "Seed", "integer", "Chooses the starting centres.", 0, 2**32),
    )

    k: int = 3
    start: ArrayLike | None = None
    restarts: int = 10
    seed: int = 0

    def _steps(self, sample: Sample) -> Steps[Partition]:
        X, runs = np.asfortranarray(sample.X), []
        for number in range(self.restarts if self.start is None else 1):
            start = yield from self._start(X, Stream(self.seed, f"k-means {number}"))
            runs.append((yield from _run(X, start)))
        self.cost_, best = min(runs, key=lambda run: run[0])
        for number, partition in enumerate(best):
            yield Move(partition, number, last=partition is best[-1])
        if len(best) > MOST_ITERATIONS:
            sample.task.notes.append(f"k-means was stopped after {MOST_ITERATIONS} iterations.")
        if (found := np.count_nonzero(np.bincount(partition.labels()))) < self.k:
            sample.task.notes.append(f"Only {found} of the {self.k} clusters have points.")
        self.centres_ = partition.centres
        return None

    def _start(self, X: Matrix, stream: Stream) -> Work[Matrix]:
        if self.k > len(X):
            raise PatrecError(
                f"k is {self.k:,}, but there are too few rows (n_samples = {len(X):,}). Lower k."
            )
        if self.start is None:
            return (yield from spread_out(X, self.k, stream))
        if (start := frozen(as_sample(self.start))).shape != (self.k, X.shape[1]):
            raise PatrecError(
                f"The start must have k = {self.k} rows of {X.shape[1]} features, but its shape is "
                f"{start.shape}."
            )
        return start


class Move(PartitionStep):
    """The centres after some moves. Their cost is worked out only if it is shown."""

    result: Centres

    def __init__(self, result: Centres, number: int, last: bool) -> None:
        self.result, self.number, self.last = result, number, last

    @property
    def measures(self) -> Mapping[str, float]:  # type: ignore[override]
        return {"Cost": self.result.cost}

    @property
    def caption(self) -> str:  # type: ignore[override]
        state = f"Iteration {self.number}: the cost is {significant(self.result.cost, 5)}."
        return state + " The run ends here." * self.last


def _run(X: Matrix, start: Matrix) -> Work[tuple[float, list[Centres]]]:
    """The cost at the end, and the partition at each iteration."""
    history = []
    for centres in islice(lloyd(X, start), MOST_ITERATIONS + 1):
        history.append(Centres(centres, X))
        yield None
    return history[-1].cost, history
