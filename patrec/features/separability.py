"""How well features tell the classes apart: one at a time, and in sets."""

import numpy as np

from patrec.arrays import Array, Labels, Matrix, Vector
from patrec.estimators.moments import Moments, SampleMoments
from patrec.estimators.sample import Sample
from patrec.numerics.logs import softmax

# Added to each variance, as a share of the feature's total variance. A feature with no spread
# within the classes then scores very high, and a constant or a copy adds nothing, all finitely.
_FLOOR = 1e-9


class Separability:
    """The measures for one labelled sample. None depends on the features' units."""

    def __init__(self, sample: Sample, moments: Moments | None = None) -> None:
        self._sample, self._moments = sample, moments or SampleMoments(sample)
        self._pairs = np.triu_indices(len(sample.counts), 1)
        self._priors = self._moments.priors
        spokes = self._moments.means - self._moments.centre
        total = self._priors @ (self._moments.variances + spokes**2)
        self._scale = np.sqrt(np.where(total > 0, total, 1))
        self._means = spokes / self._scale

    def fisher_ratio(self) -> Vector:
        """(m1 - m2)^2 / (v1 + v2) for each feature, averaged over the pairs of classes."""
        gap, v1, v2 = self._pairwise()
        ratios: Vector = (gap**2 / (v1 + v2)).mean(axis=0)
        return ratios

    def bhattacharyya(self) -> Vector:
        """(m1 - m2)^2 / 4 (v1 + v2) + ln((v1 + v2) / 2 sqrt(v1 v2)) / 2, averaged likewise."""
        gap, v1, v2 = self._pairwise()
        distances = gap**2 / (4 * (v1 + v2)) + np.log((v1 + v2) / (2 * np.sqrt(v1 * v2))) / 2
        average: Vector = distances.mean(axis=0)
        return average

    def auc(self) -> Vector:
        """How often a feature orders two rows of different classes the usual way: 0.5 to 1."""
        y, counts = self._sample.y, self._sample.counts
        areas = []
        for values in self._sample.X.T:
            distinct, level = np.unique(values, return_inverse=True)
            below = np.empty((len(counts), len(counts)))
            for k in range(len(counts)):
                here = np.bincount(level[y == k], minlength=len(distinct))
                below[k] = np.bincount(y, (here.cumsum() - here / 2)[level])  # a tie counts half
            shares = (below / np.outer(counts, counts))[self._pairs]
            areas.append(np.maximum(shares, 1 - shares).mean())
        return np.array(areas)

    def scatter_of_sets(self, sets: Labels) -> Vector:
        """trace(Sw^-1 Sb) for each row of feature numbers."""
        means = self._means.T[sets]
        solved = np.linalg.solve(self._blocks(self._moments.pooled, sets), means)
        traces: Vector = np.einsum("sjk,sjk,k->s", means, solved, self._priors)
        return traces

    def bhattacharyya_of_sets(self, sets: Labels) -> Vector:
        """-ln of the Bhattacharyya bound on the error, the sum of sqrt(Pi Pj) exp(-Bij).

        Unlike a mean of distances, it is ruled by the classes that are still confused.
        """
        S = [self._blocks(covariance, sets) for covariance in self._moments.covariances]
        log_dets = [np.linalg.slogdet(own)[1] for own in S]
        terms = []
        for i, j in zip(*self._pairs, strict=True):
            gap, common = (self._means[i] - self._means[j])[sets], (S[i] + S[j]) / 2
            apart = (gap * np.linalg.solve(common, gap[..., None])[..., 0]).sum(axis=1)
            unlike = np.linalg.slogdet(common)[1] - (log_dets[i] + log_dets[j]) / 2
            terms.append(np.log(self._priors[i] * self._priors[j]) / 2 - apart / 8 - unlike / 2)
        return -softmax(np.array(terms))[1]

    def _pairwise(self) -> tuple[Matrix, Matrix, Matrix]:
        i, j = self._pairs
        variances = self._moments.variances / self._scale**2 + _FLOOR
        return self._means[i] - self._means[j], variances[i], variances[j]

    def _blocks(self, S: Matrix, sets: Labels) -> Array:
        """The covariance of each set of features."""
        scale = self._scale[sets]
        blocks: Array = S[sets[:, :, None], sets[:, None]] / (scale[:, :, None] * scale[:, None])
        return blocks + _FLOOR * np.eye(sets.shape[1])
