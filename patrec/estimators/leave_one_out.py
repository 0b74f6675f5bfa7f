"""Leave-one-out for LDA and QDA without refitting.

Removing row x from a class of n rows moves that class's mean away, so that x - m grows by
g = n / (n - 1), and takes g (x - m)(x - m)' from the scatter. The Sherman-Morrison formula then
gives each distance from the full sample's.
"""

import numpy as np

from patrec.arrays import Labels, Matrix, Vector
from patrec.distributions.covariance import Covariance, SingularError
from patrec.estimators.moments import SampleMoments
from patrec.estimators.rules import BayesRule, DensityRule
from patrec.estimators.sample import Sample
from patrec.numerics.choosing import arg_max
from patrec.numerics.logs import log
from patrec.numerics.products import centred, matmul, squared_lengths


def left_out(sample: Sample, common: bool, unbiased: bool, given_priors: bool) -> Labels | None:
    """Each row's class by the rule fitted to the others, or None if only refitting can tell."""
    if sample.counts.min() < 3:
        return None
    try:
        joint = (_common if common else _separate)(sample, SampleMoments(sample), int(unbiased))
    except SingularError:
        return None
    own = sample.y == np.arange(len(joint))[:, None]
    joint += log(sample.task.priors[:, None] if given_priors else sample.counts[:, None] - own)
    scores = BayesRule(DensityRule((), sample.task.priors), sample.task.loss).weigh(joint)
    runner_up = np.sort(scores, axis=0)[-2:]
    tied = len(scores) > 1 and (runner_up[1] - runner_up[0] < 1e-9).any()
    return None if tied else arg_max(scores)  # rounding decides a tie, and refitting rounds its way


def _remaining(share: Vector) -> Vector:
    """1 - share: the factor by which the scatter's determinant shrinks."""
    if share.max() > 1 - 1e-4:
        raise SingularError
    return 1 - share


def _common(sample: Sample, moments: SampleMoments, unbiased: int) -> Matrix:
    n, y = len(sample.y), sample.y
    W = Covariance(moments.pooled * n).whitener
    u, g = matmul(W, (sample.X - moments.means[y]).T), (sample.counts / (sample.counts - 1))[y]
    remaining = _remaining(g * squared_lengths(u))
    distances = []
    for k, mean in enumerate(moments.means):
        v = matmul(W, centred(sample.X, mean)) * np.where(y == k, g, 1)
        distances.append(squared_lengths(v) + g * (u * v).sum(axis=0) ** 2 / remaining)
    joint: Matrix = -0.5 * (n - 1 - unbiased * len(distances)) * np.array(distances)
    return joint


def _separate(sample: Sample, moments: SampleMoments, unbiased: int) -> Matrix:
    d, joint = sample.task.dimension, []
    for k, n in enumerate(sample.counts.tolist()):
        S, own, g = Covariance(moments.covariances[k] * n), sample.y == k, n / (n - 1)
        q = squared_lengths(matmul(S.whitener, centred(sample.X, moments.means[k])))
        remaining, divisor = _remaining(own * g * q), n - unbiased - own.astype(np.float64)
        distance = divisor * q * np.where(own, g**2, 1) / remaining
        joint.append(-0.5 * (distance + S.log_det + np.log(remaining) - d * np.log(divisor)))
    return np.array(joint)
