"""Two ways to find a short list of points that is sure to hold a query's k nearest.

A k-d tree skips most of the points, but only in few dimensions. A scan looks at them all.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patrec.arrays import Array, Labels, Matrix, Vector
from patrec.numerics.chunks import BLOCK, blocks
from patrec.numerics.products import matmul, squared_lengths

_STRIDE = 2048
"""How many points a scan takes at once."""


class Shortlist(NamedTuple):
    """Candidates for some of the queries: the first `counts[0]` are for `rows[0]`, and so on."""

    rows: Labels
    counts: Labels
    found: Labels
    squares: Vector
    """Each candidate's squared distance from its query."""


class KDTree:
    """The points halved again and again, each time across the feature in which they spread most.

    All the queries go down the tree together, as a list of (query, node) pairs.
    """

    def __init__(self, points: Matrix) -> None:
        n, d = points.shape
        depth = max(int(math.log2(n / 6)), 0)
        size = -(-n >> depth) << depth  # a few points are repeated, to make the halves equal
        order = np.arange(size)
        P = np.ascontiguousarray(points.T).take(order % n, axis=-1)
        self._cuts: list[tuple[Labels, Vector]] = []
        for level in range(depth):
            nodes, half = np.arange(1 << level), size >> (level + 1)
            parts = P.reshape(d, len(nodes), -1)
            widest = np.ptp(parts, axis=2).argmax(axis=0)
            moves = np.argpartition(parts[widest, nodes], half) + 2 * half * nodes[:, None]
            P, order = P.take(moves.ravel(), axis=-1), order.take(moves.ravel())
            self._cuts.append((widest, P[widest, (2 * nodes + 1) * half]))

        # The boxes around each node's four grandchildren, as (features, 4, nodes), from the root.
        leaves = P.reshape(d, 1 << depth, -1).transpose(0, 2, 1).copy()
        low: Array = leaves.min(axis=1)
        high: Array = leaves.max(axis=1)
        self._boxes: list[tuple[Array, Array]] = []
        while (count := low.shape[1]) > 1:
            low, high = (B.reshape(d, -1, min(count, 4)).swapaxes(1, 2).copy() for B in (low, high))
            self._boxes.insert(0, (low, high))
            low, high = low.min(axis=1), high.max(axis=1)
        leaves[:, n <= order.reshape(1 << depth, -1).T] = np.inf  # the repeats are near nothing
        self._leaves, self._order = leaves, order % n

    def shortlists(self, X: Matrix, k: int) -> Iterator[Shortlist]:
        """Any k points bound the k-th distance, and those of the query's own node bound it well."""
        (d, size, _), Q = self._leaves.shape, np.ascontiguousarray(X.T)
        above = min(max(math.ceil(math.log2(1.6**d * (k + 1) / size)), 0), len(self._cuts))
        home, each = np.zeros(len(X), dtype=np.intp), np.arange(len(X))
        for features, cuts in self._cuts[: len(self._cuts) - above]:
            home = 2 * home + (
                Q.ravel().take(features.take(home) * len(X) + each) >= cuts.take(home)
            )
        turns = np.argsort(home)  # queries that follow one another then read the same memory
        for part in blocks(len(X), d * size << above):
            rows = turns[part]
            leaves = (home.take(rows) << above) + np.arange(1 << above)[:, None]
            squares = _squares(self._leaves.take(leaves, axis=-1), Q.take(rows, axis=-1)[:, None])
            yield from self.within(Q, rows, kth_least(squares.reshape(-1, len(rows)), k))

    def within(self, Q: Matrix, rows: Labels, reach: Vector) -> Iterator[Shortlist]:
        """For these columns of Q, every point whose squared distance is at most their `reach`."""
        (d, size, _), own, limit = self._leaves.shape, Q.take(rows, axis=-1), reach * (1 + 1e-9)
        query, node = np.arange(len(rows)), np.zeros(len(rows), dtype=np.intp)
        for low, high in self._boxes:
            at = own.take(query, axis=-1)
            closest = np.minimum(
                np.maximum(low.take(node, axis=-1), at[:, None]), high.take(node, axis=-1)
            )
            pair, child = _hits(_squares(closest, at) <= limit.take(query))
            query, node = query.take(pair), node.take(pair) * low.shape[1] + child
            if len(query) * d * size > 8 * BLOCK and len(rows) > 1:  # keep the memory bounded
                for half in np.array_split(np.arange(len(rows)), 2):
                    yield from self.within(Q, rows[half], reach[half])
                return
        squares = _squares(self._leaves.take(node, axis=-1), own.take(query, axis=-1))
        pair, place = _hits(squares <= limit.take(query))
        found = self._order.take(node.take(pair) * size + place)
        counts = np.bincount(query.take(pair), minlength=len(rows))
        yield Shortlist(rows, counts, found, squares.ravel().take(place * len(query) + pair))


class Scan:
    """|p - q|^2 - |q|^2 = |p|^2 - 2 p'q for all pairs at once, as a matrix product.

    Single precision doubles the speed. It only shortlists, with room for all its rounding.
    """

    def __init__(self, points: Matrix) -> None:
        (n, d), self._points = points.shape, points
        few = np.sort(points[:: 1 + n // 15], axis=0)
        self._centre = few[len(few) // 2]  # a median, which no outlier drags away
        self._unit = max(points.max() - points.min(), 1e-50)
        self._rounding = 2e-7 * (d + 4)
        self._terms = np.zeros((n + -n % 32, d + 1), dtype=np.float32)
        self._terms[n:, -1] = 1e30  # rows that only fill the last group
        for rows in blocks(n, d):
            P = (points[rows] - self._centre) / self._unit
            self._terms[:n][rows, :-1] = P
            self._terms[:n][rows, -1] = squared_lengths(P.T) * (1 - self._rounding)

    def shortlists(self, X: Matrix, k: int) -> Iterator[Shortlist]:
        n, d = self._points.shape
        parts = list(blocks(len(X), max(min(n, _STRIDE) // 4, 2 * k, d)))
        while parts:
            start, stop, _ = parts.pop().indices(len(X))
            if (pairs := self._pairs(X[start:stop], k)) is None:
                parts += [slice(start, middle := (start + stop) // 2), slice(middle, stop)]
                continue
            query, found = pairs
            squares = np.empty(len(found))
            for some in blocks(len(found), d):
                gaps = self._points.take(found[some], 0) - X[start:stop].take(query[some], 0)
                squares[some] = squared_lengths(gaps.T)
            yield Shortlist(np.arange(start, stop), np.bincount(query), found, squares)

    def _pairs(self, X: Matrix, k: int) -> tuple[Labels, Labels] | None:
        """Queries in order, each with a candidate. None if they are too many to hold at once.

        The k-th least of the minima over groups of points bounds the k-th distance from above.
        """
        n, m = len(self._points), len(X)
        Q = np.ascontiguousarray((X - self._centre).T) / self._unit
        far = np.maximum(np.abs(Q).max(axis=0), 1)  # dividing by it keeps the product finite
        factors = (np.vstack([-2 * Q, np.ones(m)]) / far).astype(np.float32)
        lengths = squared_lengths(Q / far) * far
        group = 1 << min(max(n // (8 * k), 1).bit_length() - 1, 5)
        least, pairs, total = np.full((m, k), np.inf, dtype=np.float32), [], 0
        for first in range(0, n, _STRIDE):
            D = matmul(self._terms[first : first + _STRIDE], factors).reshape(group, -1, m)
            minima = D.min(axis=0)
            least = np.partition(np.hstack([least, minima.T]), k - 1)[:, :k]
            bound = least[:, -1] + 8 * self._rounding * (np.abs(least[:, -1]) + 2 * lengths) + 1e-30
            hopeful = np.flatnonzero(minima <= bound)
            values = D.reshape(group, -1).take(hopeful, 1)
            which, member = _hits(values <= bound.take(hopeful % m))
            places = first * m + member * minima.size + hopeful.take(which)
            pairs.append((places, values[member, which]))
            if (total := total + len(places)) > 16 * BLOCK and m > 1:
                return None
        found, query = np.divmod(np.concatenate([places for places, _ in pairs]), m)
        kept = (np.concatenate([values for _, values in pairs]) <= bound.take(query)) & (found < n)
        order = np.argsort(query[kept].astype(np.uint16), kind="stable")  # short keys sort fastest
        return query[kept][order], found[kept][order]


def kth_least(squares: Matrix, k: int) -> Vector:
    """The k-th least number in each column."""
    rows = squares.T.copy()
    rows.partition(k - 1)
    return rows[:, k - 1].copy()


def _squares(P: Array, Q: Array) -> Array:
    """|p - q|^2 for P as (features, candidates, queries). P is overwritten."""
    P -= Q[:, None]
    squares: Array = np.einsum("i...,i...->...", P, P)
    return squares


def _hits(mask: NDArray[np.bool]) -> tuple[Labels, Labels]:
    """The column and the row of each true entry, column by column."""
    places = np.flatnonzero(mask.T)
    columns = places // len(mask)
    return columns, places - columns * len(mask)
