"""Binary features: ask the rule about every pattern and add up the probabilities."""

from collections.abc import Iterator

import numpy as np

from patrec.arrays import Matrix
from patrec.distributions import Bernoulli
from patrec.evaluation.methods.task import MOST_STEPS, Choices, ErrorTask, Steps

MOST_FEATURES = 16
METHOD = "sum over every pattern"


def can_enumerate(task: ErrorTask) -> bool:
    """Whether the patterns are few, and the rule fast enough to be asked about them all."""
    features = task.parts[0].dimension
    affordable = 2**features <= 10 * MOST_STEPS * task.rule.batch
    return task.all_parts_are(Bernoulli) and features <= MOST_FEATURES and affordable


def patterns(task: ErrorTask) -> Iterator[tuple[Matrix, Matrix]]:
    """All patterns, a batch at a time, with their (parts, patterns) probabilities."""
    features = task.parts[0].dimension
    batch = min(task.rule.batch, 2**14 // len(task.parts) + 1)
    for first in range(0, 2**features, batch):
        numbers = np.arange(first, min(first + batch, 2**features))
        X = (numbers[:, None] >> np.arange(features) & 1).astype(float)
        yield X, np.array([part.pdf(X) for part in task.parts])


def enumeration(task: ErrorTask) -> Steps:
    table = np.zeros((len(task.parts), task.rule.choices))
    left = 2 ** task.parts[0].dimension
    for X, probabilities in patterns(task):
        table += probabilities @ np.eye(task.rule.choices)[task.rule.decide(X)]
        left -= len(X)
        yield None if left else Choices(METHOD, table, np.zeros(len(table)))
