"""The iterations of the perceptron and of EM, recorded so that they can be played."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from patrec.classifiers.mixture_bayes import MixtureBayes
from patrec.classifiers.perceptron import Perceptron
from patrec.distributions import Mixture
from patrec.errors import PatrecError
from patrec.estimators.rules import Rule
from patrec.lab.data.samples import Data
from patrec.lab.jobs import Job
from patrec.lab.results.results import Results
from patrec.lab.results.trained import unfitted
from patrec.lab.scenario.methods import RuleSpec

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


def run(results: Results, spec: RuleSpec, data: Data) -> Job[list[Frame]]:
    """The frames so far. The first few are there at once."""
    return results.job(("run", spec, data), lambda: _recorded(spec, data)).begin()


def _recorded(spec: RuleSpec, data: Data) -> Iterator[list[Frame]]:
    classifier, (X, y) = unfitted(spec, data), (data.training.X, data.training.y)
    if not len(y):
        raise PatrecError("There are no training points to learn from.")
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
            for step in classifier.set_params(loss=data.loss[present][:, present]).steps(X, labels)
        )
        batch = 1
    found: list[Frame] = []
    limited = islice(frames, MOST_ITERATIONS + 1)
    while more := list(islice(limited, max(batch, 1))):
        yield (found := found + more)
