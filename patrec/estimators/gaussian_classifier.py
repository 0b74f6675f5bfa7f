"""What LDA, QDA and naive Bayes share."""

from abc import abstractmethod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from patrec.arrays import Matrix
from patrec.distributions.covariance import SingularError
from patrec.estimators.classifier import PosteriorClassifier
from patrec.estimators.moments import SHRINKAGE, UNBIASED, MomentClassifier, Moments, estimate
from patrec.estimators.rules import BayesRule, DensityRule
from patrec.estimators.sample import Sample
from patrec.numerics.logs import log
from patrec.work import Work, finish


class GaussianClassifier(PosteriorClassifier, MomentClassifier):
    """The settings that the three share."""

    group = "Bayes rules"
    options = (SHRINKAGE, UNBIASED)

    shrinkage: float = 0.0
    unbiased: bool = False


class FullCovarianceClassifier(GaussianClassifier):
    """LDA and QDA, whose leave-one-out predictions have a closed form."""

    @abstractmethod
    def _left_out(self, sample: Sample, moments: Moments) -> Work[Matrix]:
        """ln p(x | k) for each row, by the other rows' Gaussians. `moments` are not `unbiased`."""

    def leave_one_out(self, X: ArrayLike, y: ArrayLike) -> NDArray[Any] | None:
        """Each row's label by the rule fitted to the others; None if that takes refitting."""
        return finish(self.leaving_one_out(X, y))

    def leaving_one_out(self, X: ArrayLike, y: ArrayLike) -> Work[NDArray[Any] | None]:
        sample = self._sample(X, y)
        if self.shrinkage or sample.counts.min() < 3:
            return None
        try:
            joint = yield from self._left_out(sample, (yield from estimate(sample)))
        except SingularError:
            return None
        task, own = sample.task, sample.y[:, None] == np.arange(len(sample.counts))
        joint += log(sample.counts - own if self.priors is None else task.priors)
        scores = BayesRule(DensityRule((), task.priors), task.loss).weigh(joint.T).T
        # Rounding decides a tie, and refitting may round differently.
        tied = (np.diff(np.sort(scores)[:, -2:]) < 1e-9).any()
        return None if tied else task.classes[scores.argmax(axis=1)]
