"""Leave-one-out for LDA and QDA without refitting: each row's ln p(x | k), by the other rows.

Removing row x from a class of n rows moves that class's mean away, so that x - m grows by
g = n / (n - 1), and takes g (x - m)(x - m)' from the scatter. The Sherman-Morrison formula then
gives each distance from that of the full sample. Terms that all classes share are left out.
"""

import numpy as np

from patrec.arrays import Matrix, Vector
from patrec.distributions.covariance import Covariance, SingularError
from patrec.estimators.moments import Moments
from patrec.estimators.sample import Sample
from patrec.numerics.chunks import blocks
from patrec.numerics.products import inner_products
from patrec.work import Work


def common_covariance(sample: Sample, moments: Moments, unbiased: bool) -> Work[Matrix]:
    """(samples, classes), with one covariance for all the classes."""
    (n, d), K = sample.X.shape, len(sample.counts)
    W = Covariance(moments.pooled * n).whitener
    means, distances = (moments.means - moments.means[0]) @ W.T, np.empty((n, K), order="F")
    for rows in blocks(n, d):
        y = sample.y[rows]
        U = inner_products(sample.X[rows] - moments.means[y], W)
        g = (sample.counts / (sample.counts - 1))[y]
        remaining = _remaining(g * np.vecdot(U, U))
        for k in range(K):
            V = U + (means - means[k])[y]
            distance = np.vecdot(V, V) + g * np.vecdot(U, V) ** 2 / remaining
            distances[rows, k] = distance * np.where(y == k, g**2, 1)
        yield None
    logs: Matrix = -0.5 * (n - 1 - unbiased * K) * distances
    return logs


def own_covariances(sample: Sample, moments: Moments, unbiased: bool) -> Work[Matrix]:
    """(samples, classes), with a covariance for each class."""
    (N, d), logs = sample.X.shape, []
    for k, n in enumerate(sample.counts.tolist()):
        S_inv, q = Covariance(moments.covariances[k] * n).inverse, np.empty(N)
        for rows in blocks(N, d):
            q[rows] = S_inv.squared_distances(sample.X[rows], moments.means[k])
            yield None
        own, g = sample.y == k, n / (n - 1)
        remaining, divisor = _remaining(own * g * q), n - unbiased - own.astype(np.float64)
        distance = divisor * q * np.where(own, g**2, 1) / remaining
        logs.append(-0.5 * (distance + S_inv.log_det + np.log(remaining) - d * np.log(divisor)))
    return np.array(logs).T


def _remaining(share: Vector) -> Vector:
    """1 - share: the factor by which the scatter's determinant shrinks."""
    if share.max() > 1 - 1e-4:
        raise SingularError
    return 1 - share
