"""Long work, cut into pieces between which a caller can draw, or stop."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from patrec.arrays import Matrix
from patrec.estimators.classifier import Classifier

STEP_OPERATIONS = 3e7
"""About as much as fits between two frames."""

Step = TypeVar("Step")


def run_out(steps: Iterator[Step]) -> Step:
    """The last of the steps."""
    return deque(steps, maxlen=1)[0]


def query_cost(classifier: Classifier, rows: int, features: int, classes: int) -> float:
    """Roughly how many operations one more point takes to classify."""
    shape = rows, features, classes
    return (classifier.cost(*shape, 1000) - classifier.cost(*shape, 0)) / 1000


def piecemeal(
    function: Callable[[Matrix], NDArray[Any]], X: Matrix, cost: float
) -> Generator[None, None, NDArray[Any]]:
    """function(X), with a pause after each step's worth of rows. `cost` is that of one row."""
    rows = max(int(STEP_OPERATIONS / max(cost, 1)), 8)
    parts = [function(X[:rows])]
    for start in range(rows, len(X), rows):
        yield None
        parts.append(function(X[start : start + rows]))
    return np.concatenate(parts)
