"""Steps that put the features on one footing."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from patrec.arrays import Matrix, Vector
from patrec.estimators.moments import estimate
from patrec.estimators.sample import Sample
from patrec.features.base import FeatureStep, at_most
from patrec.features.transforms import Affine, Transform, numbered
from patrec.work import Work


@dataclass(frozen=True, eq=False)
class Scaled(Transform):
    """z = (x - origin) / spread, feature by feature. A constant feature is only shifted."""

    names: Sequence[str]
    origin: Vector
    spread: Vector

    def __call__(self, X: Matrix) -> Matrix:
        return (X - self.origin) * self._factors

    @property
    def affine(self) -> Affine:
        return Affine(self.names, np.diag(self._factors), self.origin)

    @property
    def _factors(self) -> Vector:
        return 1 / np.where(self.spread > 0, self.spread, 1)


class Standardise(FeatureStep):
    """z = (x - mean) / standard deviation."""

    name = "standard"
    title = "Standard scaling"
    group = "Scaling"
    position = 1
    summary = "Gives every feature mean 0 and variance 1, so that its units no longer matter."

    def _fit(self, sample: Sample) -> Work[Transform]:
        moments = yield from estimate(sample, "variances")
        return Scaled(sample.task.inputs, moments.means[0], np.sqrt(moments.variances[0]))


class MinMax(FeatureStep):
    """z = (x - min) / (max - min). New rows may fall outside 0 to 1."""

    name = "min-max"
    title = "Min-max scaling"
    group = "Scaling"
    position = 2
    summary = "Stretches every feature to run from 0 to 1 on the training rows."

    def _fit(self, sample: Sample) -> Transform:
        return Scaled(sample.task.inputs, sample.X.min(axis=0), np.ptp(sample.X, axis=0))


class Whiten(FeatureStep):
    """z = L^-1 (x - mean), where L L' is the covariance of all the rows."""

    name = "whiten"
    title = "Whitening"
    group = "Scaling"
    position = 3
    summary = "Removes the correlations as well as the units: the covariance becomes the identity."

    def _fit(self, sample: Sample) -> Work[Transform]:
        moments = yield from estimate(sample)
        kept, W = moments.whitener(moments.pooled)
        at_most(1, len(kept), sample.task)
        return Affine(numbered("white", len(kept)), W, moments.centre)
