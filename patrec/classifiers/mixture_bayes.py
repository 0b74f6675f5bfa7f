"""The Bayes rule on Gaussian mixtures fitted by EM."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from patrec.arrays import Labels, Matrix
from patrec.distributions.expectation_maximisation import (
    COMPONENTS,
    COVARIANCE,
    Iteration,
    iterate,
    spreads,
)
from patrec.distributions.mixture import Mixture
from patrec.estimators.classifier import PosteriorClassifier
from patrec.estimators.description import Ellipse
from patrec.estimators.moments import estimate
from patrec.estimators.rules import BayesRule, DensityRule, Rule
from patrec.estimators.sample import Sample
from patrec.estimators.steps import Step, Steps
from patrec.numerals import significant
from patrec.options import Option


class MixtureBayes(PosteriorClassifier):
    """The largest P_k p(x | k), with a Gaussian mixture fitted to each class by EM."""

    name = "mixture-bayes"
    title = "Mixture Bayes"
    group = "Estimated densities"
    position = 3
    models_one_class = True
    summary = "Fits a mixture of Gaussians to each class by EM."
    about_steps = (
        "Each class has its own mixture. A point has the colour of the component that is "
        "responsible for it; the next iteration fits each component to its share of the points."
    )
    options = (
        COMPONENTS,
        COVARIANCE,
        Option("seed", "Seed", "integer", "Chooses EM's starting points.", 0, 2**32),
    )

    components: int = 2
    covariance: str = "full"
    seed: int = 0

    def _steps(self, sample: Sample) -> Steps[Rule]:
        """A class that has converged waits for the others."""
        # One scale for all the classes' floors, so that a constant feature favours none of them.
        scale = spreads((yield from estimate(sample, "variances")).target)
        runs = [
            iterate(sample.rows(k), self.components, self.covariance, None, self.seed, scale=scale)
            for k in range(len(sample.counts))
        ]
        latest: dict[int, Iteration] = {}
        for number in count():
            for k, run in enumerate(runs):
                latest[k] = next(run, None) or latest[k]
                yield None
            yield (step := MixtureStep(number, tuple(latest.values()), sample))
            if step.last:
                break
        sample.task.notes.extend(step.notes)
        return None


@dataclass(frozen=True, eq=False)
class MixtureRule(DensityRule):
    """Component j of class k is group k + j K, so that the first has the class's own colour."""

    densities: tuple[Mixture, ...]

    def marks(self) -> Sequence[Ellipse]:
        return [
            Ellipse(part.mean, part.cov, k + j * len(self.densities), float(mixture.weights[j]))
            for k, mixture in enumerate(self.densities)
            for j, part in enumerate(mixture.components)
        ]


class MixtureStep(Step[Rule]):
    """Each class's own step of EM, and the rule that they make."""

    def __init__(self, number: int, classes: tuple[Iteration, ...], sample: Sample) -> None:
        self._parts, self._sample = [(own.components, own.weights) for own in classes], sample
        self.log_likelihood = sum(own.log_likelihood for own in classes)
        self.last = all(own.last for own in classes)
        self.measures = {"Log likelihood per point": self.log_likelihood / len(sample.X)}
        name, self._number = sample.task.name, number
        self.notes = [
            f"In {name(k)}: {note}" for k, own in enumerate(classes) for note in own.notes
        ]

    @property
    def caption(self) -> str:  # type: ignore[override]
        mean = significant(self.log_likelihood / len(self._sample.X), 5)
        state = f"Iteration {self._number}: the log likelihood is {mean} per point."
        return " ".join([state, *["EM stops here."] * self.last, *self.notes])

    @cached_property
    def mixtures(self) -> tuple[Mixture, ...]:
        return tuple(Mixture(components(), weights) for components, weights in self._parts)

    @cached_property
    def result(self) -> Rule:  # type: ignore[override]
        task = self._sample.task
        return BayesRule(MixtureRule(self.mixtures, task.priors), task.loss)

    @property
    def groups(self) -> Sequence[str]:  # type: ignore[override]
        most, names = max(len(p.weights) for p in self.mixtures), self._sample.task.names
        return [f"{name}, component {j + 1}" for j in range(most) for name in names]

    def shares(self, rows: Labels) -> Matrix:
        X, y, K = self._sample.X[rows], self._sample.y[rows], len(self.mixtures)
        shares = np.zeros((len(y), len(self.groups)))
        for k, p in enumerate(self.mixtures):
            shares[y == k, k : K * len(p.weights) : K] = p.responsibilities(X[y == k])
        return shares
