"""Finding the mistakes of a linear rule, which chooses the first largest entry of W z."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from patrec.arrays import Labels, Matrix
from patrec.numerics.choosing import arg_max
from patrec.numerics.chunks import blocks
from patrec.numerics.products import matmul
from patrec.work import Work


class Mistakes:
    """On the rows z of Z, whose true classes are y."""

    def __init__(self, Z: Matrix, y: Labels) -> None:
        self.Z, self.y = Z, y

    def all(self, W: Matrix) -> tuple[Labels, Labels]:
        """The wrong rows, and the classes that win them."""
        chosen = arg_max(matmul(W, self.Z.T))
        wrong = np.flatnonzero(chosen != self.y)
        return wrong, chosen[wrong]

    def next(self, W: Matrix, first: int) -> tuple[int, int] | None:
        """The first wrong row from `first` on, going round, and the class that wins it."""
        n, seen = len(self.y), 0
        while seen < n:  # It is usually near, so look a little way ahead, and then ever farther.
            start = (first + seen) % n
            rows = slice(start, start + seen + 16)
            chosen = self.Z[rows].dot(W.T).argmax(1)
            if (j := (chosen != self.y[rows]).tobytes().find(1)) >= 0:
                return start + j, chosen.item(j)
            seen += len(chosen)
        return None

    def counts(self, candidates: Sequence[Matrix]) -> Work[Labels]:
        """How many rows each W gets wrong. Many at once are much faster than one by one."""
        W, counts = np.array(candidates).swapaxes(0, 1), np.full(len(candidates), len(self.y))
        for k, columns in enumerate(self._by_class):
            rivals = np.delete(np.arange(len(W)), k)
            gaps = (W[k] - W[rivals]).reshape(-1, len(columns))
            needed = np.where(rivals < k, math.ulp(0), 0)[:, None, None]  # The first wins a tie.
            for block in blocks(columns.shape[1], len(gaps)):
                leads = matmul(gaps, columns[:, block]).reshape(len(rivals), len(counts), -1)
                counts -= (leads >= needed).all(axis=0).sum(axis=1, dtype=np.int32)
                yield None
        return counts

    @cached_property
    def _by_class(self) -> list[Matrix]:
        return [self.Z.T.compress(self.y == k, axis=1) for k in range(self.y.max() + 1)]
