"""The iterations of the perceptron and of EM, recorded so that they can be played."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from patrec.classifiers.densities import MixtureBayes
from patrec.classifiers.perceptron import Perceptron
from patrec.classifiers.rules import Rule
from patrec.distributions import Mixture
from patrec.errors import PatrecError
from patrec.lab.jobs import Job
from patrec.lab.state.limits import MOST_OPERATIONS
from patrec.lab.state.scenario import RuleSpec
from patrec.lab.studies.study import Study
from patrec.lab.studies.trained import unfitted
from patrec.lab.worlds.world import World

MOST_ITERATIONS = 2000
_POINTS_PER_STEP = 15_000


@dataclass(frozen=True, eq=False)
class Frame:
    """One iteration. What grows with the sample is left out, and worked out when it is shown."""

    rule: Rule
    value: float
    """The perceptron's training error, or EM's mean of ln p(x | class)."""
    point: int | None = None
    mixtures: tuple[Mixture, ...] = ()
    notes: tuple[str, ...] = ()


def run(study: Study, spec: RuleSpec, world: World) -> Job[list[Frame]]:
    """The frames so far. The first few are there at once."""
    return study.job(("run", spec, world), lambda: _recorded(spec, world)).begin()


def _recorded(spec: RuleSpec, world: World) -> Iterator[list[Frame]]:
    classifier, (X, y) = unfitted(spec, world), (world.training.X, world.training.y)
    if not len(y):
        raise PatrecError("There are no training points to learn from.")
    if classifier.cost(len(y), world.dimension, len(world.names), 0) > MOST_OPERATIONS:
        raise PatrecError(f"{len(y):,} points are too many to play through. Use fewer.")
    # The rule learns among the classes that have points, so it needs only their part of the loss.
    present, labels = np.unique(y, return_inverse=True)
    if isinstance(classifier, Perceptron):
        frames = (Frame(s.rule, len(s.wrong) / len(y), s.point) for s in classifier.steps(X, y))
        batch = _POINTS_PER_STEP // max(len(y), 300)
    else:
        assert isinstance(classifier, MixtureBayes)
        frames = (
            Frame(
                step.rule,
                step.log_likelihood / len(y),
                mixtures=step.mixtures,
                notes=tuple(note for each in step.classes for note in each.notes),
            )
            for step in classifier.set_params(loss=world.loss[present][:, present]).steps(X, labels)
        )
        batch = 1
    found: list[Frame] = []
    limited = islice(frames, MOST_ITERATIONS + 1)
    while more := list(islice(limited, max(batch, 1))):
        yield (found := found + more)
