"""The updates of k-means, which both KMeans and the start of EM use."""

from collections.abc import Iterator

import numpy as np

from patrec.arrays import Matrix
from patrec.numerics.distances import cluster_sums, nearest_centre, squared_gaps
from patrec.streams import Stream
from patrec.work import Work


def lloyd(X: Matrix, centres: Matrix) -> Iterator[Matrix]:
    """The centres at the start and after each move, until no point changes its cluster."""
    before = None
    while True:
        yield centres
        labels = nearest_centre(X, centres)
        if before is not None and (labels == before).all():
            return
        N = np.bincount(labels, minlength=len(centres))[:, None]
        means = cluster_sums(X, labels, len(centres)) / np.maximum(N, 1)
        centres, before = np.where(N > 0, means, centres), labels  # a centre with no points stays


def spread_out(X: Matrix, k: int, stream: Stream) -> Work[Matrix]:
    """k rows that lie far apart (greedy k-means++), or fewer if there are not k different ones.

    D is each row's squared distance to the nearest centre so far. Four rows are drawn with chances
    in proportion to D, and the one that leaves the least sum of D is the next centre.
    """
    draws = stream.uniform(k, 4)
    chosen = [int(draws[0, 0] * len(X))]
    D = squared_gaps(X, X[chosen[0]])
    while len(chosen) < k and D.any():
        yield None
        running = np.cumsum(D)
        drawn = np.searchsorted(running, draws[len(chosen)] * running[-1])
        trials = [np.minimum(D, squared_gaps(X, X[i])) for i in drawn]
        best = int(np.argmin([trial.sum() for trial in trials]))
        chosen, D = [*chosen, drawn[best]], trials[best]
    return X[chosen]
