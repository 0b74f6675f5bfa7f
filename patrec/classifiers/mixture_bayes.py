"""The Bayes rule on Gaussian mixtures fitted by EM."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from numpy.typing import ArrayLike

from patrec.arrays import Matrix
from patrec.distributions import Mixture
from patrec.distributions.em import COMPONENTS, COVARIANCE, EMStep, em_steps, spreads
from patrec.estimators.classifier import PosteriorClassifier
from patrec.estimators.moments import SampleMoments
from patrec.estimators.rules import BayesRule, DensityRule, Rule
from patrec.estimators.sample import Sample, Task
from patrec.options import Option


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

    def steps(self, X: ArrayLike, y: ArrayLike) -> Iterator[MixtureStep]:  # type: ignore[override]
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
