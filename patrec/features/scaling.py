"""Steps that put the features on one footing."""

from collections.abc import Sequence

import numpy as np

from patrec.arrays import Vector
from patrec.estimators.moments import SampleMoments
from patrec.estimators.sample import Sample
from patrec.features.affine import Affine
from patrec.features.base import FeatureStep, at_most


class Scaling(FeatureStep):
    """Treats each feature by itself. A constant feature is only shifted."""

    group = "Scaling"

    @staticmethod
    def _dividing(origin: Vector, spread: Vector) -> Affine:
        return Affine.about(origin, np.diag(1 / np.where(spread > 0, spread, 1)))


class Standardise(Scaling):
    """z = (x - mean) / standard deviation."""

    name = "standard"
    title = "Standard scaling"
    summary = "Gives every feature mean 0 and variance 1, so that its units no longer matter."

    def _fit(self, sample: Sample, names: Sequence[str]) -> tuple[Affine, Sequence[str]]:
        moments = SampleMoments(sample)
        return self._dividing(moments.means[0], np.sqrt(moments.variances[0])), names


class MinMax(Scaling):
    """z = (x - min) / (max - min). New rows may fall outside 0 to 1."""

    name = "min-max"
    title = "Min-max scaling"
    summary = "Stretches every feature to run from 0 to 1 on the training rows."

    def _fit(self, sample: Sample, names: Sequence[str]) -> tuple[Affine, Sequence[str]]:
        return self._dividing(sample.X.min(axis=0), np.ptp(sample.X, axis=0)), names


class Whiten(FeatureStep):
    """z = L^-1 (x - mean), where L L' is the covariance of all the rows."""

    name = "whiten"
    title = "Whitening"
    group = "Scaling"
    summary = "Removes the correlations as well as the units: the covariance becomes the identity."

    def _fit(self, sample: Sample, names: Sequence[str]) -> tuple[Affine, Sequence[str]]:
        moments = SampleMoments(sample)
        kept, W = moments.whitener(moments.pooled)
        at_most(1, len(kept), sample.task)
        return Affine.about(moments.centre, W), [f"white {k + 1}" for k in range(len(kept))]
