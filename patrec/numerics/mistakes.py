"""Fast ways to find and count the rows z of Z where argmax(W z) != y. The first wins a tie."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from patrec.arrays import Labels, Matrix
from patrec.numerics.choosing import arg_max
from patrec.numerics.chunks import blocks
from patrec.numerics.products import matmul
from patrec.work import Work


def winners(W: Matrix, Z: Matrix) -> Labels:
    """argmax(W z) for each row z."""
    return arg_max(matmul(W, Z.T))


def next_mistake(W: Matrix, Z: Matrix, y: Labels, first: int) -> tuple[int, int] | None:
    """The first wrong row from `first` on, going round, and the class that wins it."""
    n, seen = len(y), 0
    while seen < n:  # It is usually near, so look a little way ahead, and then ever farther.
        start = (first + seen) % n
        rows = slice(start, start + seen + 16)
        chosen = Z[rows].dot(W.T).argmax(1)
        if (j := (chosen != y[rows]).tobytes().find(1)) >= 0:
            return start + j, chosen.item(j)
        seen += len(chosen)
    return None


@dataclass(eq=False)
class Mistakes:
    """Those of one W. They are found only if they are asked for."""

    W: Matrix
    Z: Matrix
    y: Labels

    @property
    def rows(self) -> Labels:
        """The wrong rows."""
        return np.flatnonzero(winners(self.W, self.Z) != self.y)

    @cached_property
    def count(self) -> int:
        """How many there are."""
        return len(self.rows)


@dataclass(eq=False, slots=True)
class Pocket:
    """Keeps the first W with the fewest mistakes, among those that it is offered.

    Judging many at once is much faster than one by one, so it lets them gather first.
    """

    _held: tuple[Mistakes, ...] = ()
    _by_class: Sequence[Matrix] = ()
    """The points of each class, as columns."""

    def offered(self, new: Mistakes) -> Work["Pocket"]:
        """The pocket after one more offer. This one does not change."""
        pocket = Pocket(self._held, self._by_class)
        pocket._held += (new,)
        return (yield from pocket._judged()) if len(self._held) > 256 // len(new.W) else pocket

    def best(self) -> Work[Matrix]:
        """The W that it keeps."""
        return (yield from self._judged())._held[0].W

    def fewest(self, new: Mistakes) -> int:
        """The fewest mistakes so far, if `new` is the next offer."""
        return min(each.count for each in (new, *self._held))

    def _judged(self) -> Work["Pocket"]:
        Z, y = self._held[0].Z, self._held[0].y
        by_class = self._by_class or [Z.T.compress(y == k, axis=1) for k in range(y.max() + 1)]
        W = np.array([each.W for each in self._held]).swapaxes(0, 1)
        right = np.zeros(len(self._held), dtype=int)
        for k, columns in enumerate(by_class):
            rivals = np.delete(np.arange(len(W)), k)
            gaps = (W[k] - W[rivals]).reshape(-1, len(columns))
            needed = np.where(rivals < k, math.ulp(0), 0)[:, None, None]  # The first wins a tie.
            for block in blocks(columns.shape[1], len(gaps)):
                leads = matmul(gaps, columns[:, block]).reshape(len(rivals), len(right), -1)
                right += (leads >= needed).all(axis=0).sum(axis=1, dtype=np.int32)
                yield None
        return Pocket((self._held[right.argmax()],), by_class)
