"""The Bayes rule on densities estimated from each class: Parzen windows and Gaussian mixtures."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Array, Matrix, Vector
from patrec.distributions import Mixture
from patrec.distributions.em import COMPONENTS, COVARIANCE, EMStep, em_steps, spreads
from patrec.distributions.parzen import BANDWIDTH, ParzenDensity, scott_bandwidth
from patrec.estimators.classifier import PosteriorClassifier
from patrec.estimators.moments import SampleMoments
from patrec.estimators.rules import BayesRule, DensityRule, Rule
from patrec.estimators.sample import Sample, Task
from patrec.options import Option


@dataclass(frozen=True, eq=False)
class ParzenRule(DensityRule):
    """A DensityRule with a faster map of the plane."""

    densities: tuple[ParzenDensity, ...]

    @property
    def kept_rows(self) -> int:
        return sum(len(p.points) for p in self.densities)

    def grid_scores(self, xs: Vector, ys: Vector) -> Array:
        logs = np.array([p.log_grid(xs, ys).ravel() for p in self.densities])
        return self._joint(logs).reshape(-1, len(ys), len(xs))


class Parzen(PosteriorClassifier):
    """The largest P_k p(x | k), with a Gaussian bump of one width on each training point."""

    name = "parzen"
    title = "Parzen"
    group = "Estimated densities"
    position = 2
    summary = "Estimates each density by putting a small bump on every training point."
    options = (BANDWIDTH,)

    bandwidth: float | None = None

    def _fit(self, sample: Sample) -> Rule:
        h = self.bandwidth
        if h is None:
            h = scott_bandwidth(SampleMoments(sample).target, float(sample.counts.mean()))
            sample.task.notes.append(f"The bandwidth is {h:.3g}, by Scott's rule.")
        densities = tuple(ParzenDensity(sample.rows(k), h) for k in range(len(sample.counts)))
        return BayesRule(ParzenRule(densities, sample.task.priors), sample.task.loss)


@dataclass(frozen=True, eq=False)
class MixtureStep:
    """The rule so far, and each class's own step of EM."""

    classes: tuple[EMStep, ...]
    task: Task

    @property
    def rule(self) -> BayesRule:
        return BayesRule(DensityRule(self.mixtures, self.task.priors), self.task.loss)

    @property
    def mixtures(self) -> tuple[Mixture, ...]:
        return tuple(step.mixture for step in self.classes)

    @property
    def responsibilities(self) -> tuple[Matrix, ...]:
        """For each class, (its rows, its components)."""
        return tuple(step.responsibilities for step in self.classes)

    @property
    def log_likelihood(self) -> float:
        return sum(step.log_likelihood for step in self.classes)


class MixtureBayes(PosteriorClassifier):
    """The largest P_k p(x | k), with a Gaussian mixture fitted to each class by EM."""

    name = "mixture-bayes"
    title = "Mixture Bayes"
    group = "Estimated densities"
    position = 3
    summary = "Fits a mixture of Gaussians to each class by EM."
    options = (
        COMPONENTS,
        COVARIANCE,
        Option("seed", "Seed", "integer", "Chooses EM's starting points.", 0, 2**32),
    )

    components: int = 2
    covariance: str = "full"
    seed: int = 0

    def steps(self, X: ArrayLike, y: ArrayLike) -> Iterator[MixtureStep]:
        """The start, then each iteration. A class that has converged waits for the others."""
        return self._em(self._sample(X, y))

    def _fit(self, sample: Sample) -> Rule:
        for step in self._em(sample):
            last = step
        for k, own in enumerate(last.classes):
            sample.task.notes.extend(f"In {sample.task.name(k)}: {note}" for note in own.notes)
        return last.rule

    def _em(self, sample: Sample) -> Iterator[MixtureStep]:
        # One scale for all the classes' floors, so that a constant feature favours none of them.
        scale = spreads(SampleMoments(sample).target)
        runs = [
            em_steps(sample.rows(k), self.components, self.covariance, None, self.seed, scale=scale)
            for k in range(len(sample.counts))
        ]
        latest: dict[int, EMStep] = {}
        for steps in zip_longest(*runs):
            latest |= {k: step for k, step in enumerate(steps) if step}
            yield MixtureStep(tuple(latest.values()), sample.task)
