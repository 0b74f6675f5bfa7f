"""A few steps of k-means, to give EM a start. Points are the columns of U."""

import numpy as np

from patrec.arrays import Matrix
from patrec.numerics.choosing import arg_max
from patrec.numerics.products import matmul, squared_lengths
from patrec.streams import Stream


def memberships(U: Matrix, centres: Matrix) -> Matrix:
    """1 where a centre (row) is the nearest to a point (column), else 0."""
    closeness = matmul(centres, U) - squared_lengths(centres.T)[:, None] / 2
    return np.equal(arg_max(closeness), np.arange(len(centres))[:, None]).astype(np.float64)


def k_means(U: Matrix, count: int, stream: Stream) -> Matrix:
    """Centres drawn far from one another (greedy k-means++), then moved to their points' means."""
    draws = stream.uniform(count, 4)
    chosen = [int(draws[0, 0] * U.shape[1])]
    squares = squared_lengths(U - U[:, chosen])
    while len(chosen) < count and squares.any():
        running = np.cumsum(squares)
        picks = np.searchsorted(running, draws[len(chosen)] * running[-1])
        trials = [np.minimum(squares, squared_lengths(U - U[:, [i]])) for i in picks]
        best = int(np.argmin([trial.sum() for trial in trials]))
        chosen, squares = [*chosen, picks[best]], trials[best]
    centres: Matrix = U[:, chosen].T
    for _ in range(3):
        members = memberships(U, centres)
        members = members[members.any(axis=1)]
        centres = matmul(members, U.T) / members.sum(axis=1)[:, None]
    return centres
