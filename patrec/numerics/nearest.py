"""Exact nearest neighbours, by whichever search is fastest for the size of the table."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from patrec.arrays import Labels, Matrix, Vector
from patrec.numerics.choosing import grid_points
from patrec.numerics.chunks import BLOCK, blocks
from patrec.numerics.shortlists import KDTree, Scan, Shortlist, kth_least

_TILE = 4
"""So many nodes along each side of a grid share one search."""
_FEW_NODES = 1200
"""The nodes of so rough a grid are too far apart to gain by that."""


class Near(NamedTuple):
    """Some queries, a row each, with every point that is no farther than their k-th nearest."""

    rows: Labels
    """Which queries these are. If each stands for several, those run down its first axis."""
    labels: Labels
    """The labels of those points, among some that are farther."""
    squares: Matrix
    """Their squared distances: infinite where a row is only filled up."""
    reach: Vector
    """The k-th least of those."""

    @classmethod
    def of_columns(cls, rows: Labels, labels: Labels, squares: Matrix, k: int) -> "Near":
        """The searches keep a column for each query, which is the faster layout."""
        return cls(rows, labels.T, squares.T, kth_least(squares, k))


class Neighbours:
    """Finds the k nearest of some labelled points. An index is built once, on first use."""

    def __init__(self, points: Matrix, labels: Labels, k: int) -> None:
        self.points, self.labels, self.k = points, labels, int(k)

    def nearest(self, X: Matrix) -> Iterator[Near]:
        """The neighbours of X's rows, in batches and in no particular order."""
        n, d = self.points.shape
        if not len(X):
            return
        if n * d <= 20 * (self.k + 3):  # A shortlist would hardly be shorter than the whole.
            yield from self._among_all(X)
            return
        # As measured, each further feature triples the points that a tree needs to pay.
        prunes = n > 5 * (self.k + 5) * 3 ** min(d, 30) and n * len(X) > 2 * BLOCK
        for shortlist in (self._tree if prunes else self._scan).shortlists(X, self.k):
            for rows, index, squares in _tables(shortlist, 1):
                yield Near.of_columns(rows, self.labels.take(index), squares, self.k)

    def reach(self, X: Matrix) -> Vector:
        """The squared distance from each row to its k-th nearest point."""
        squares = np.empty(len(X))
        for near in self.nearest(X):
            squares[near.rows] = near.reach
        return squares

    def on_grid(self, xs: Vector, ys: Vector) -> Iterator[Near]:
        """`nearest` for the nodes of a grid, with one search for each tile of them.

        If k points lie within r of a tile's centre, and its nodes within s, then each node has k
        points within r + s. So no point matters that is farther than r + 2 s from the centre.
        Where all those have one label, the centre stands for the whole tile.
        """
        if len(xs) * len(ys) <= _FEW_NODES:
            yield from self.nearest(grid_points(xs, ys))
            return
        i, j = (np.minimum(_runs(len(axis)), len(axis) - 1) for axis in (xs, ys))
        i, j = np.tile(i, j.shape[1]), j.repeat(i.shape[1], axis=1)  # (_TILE, tiles)
        x, y, nodes = xs[i], ys[j], (j[:, None] * len(xs) + i).reshape(_TILE**2, -1)
        low, high = np.array([x.min(0), y.min(0)]), np.array([x.max(0), y.max(0)])
        centres = (low + high) / 2
        reach = self.reach(centres.T)
        r, s = np.sqrt(reach), np.hypot(*np.maximum(high - centres, centres - low))
        crowded = s > 2 * r  # there the nodes have few neighbours in common
        alone, tiles = nodes[:, crowded].ravel(), np.flatnonzero(~crowded)
        for near in self.nearest(grid_points(xs, ys)[alone]):
            yield near._replace(rows=alone[near.rows])
        for shortlist in self._tree.within(centres, tiles, (r + 2 * s)[tiles] ** 2):
            for some, index, squares in _tables(shortlist, _TILE**2):
                labels = self.labels.take(index)
                mixed = (labels != labels[0]).any(axis=0)
                if len(pure := some[~mixed]):
                    yield Near(nodes[:, pure], labels.T[~mixed], squares.T[~mixed], reach[pure])
                if len(some := some[mixed]):
                    at = self.points[index[:, mixed]]
                    at[squares[:, mixed] == np.inf] = np.inf
                    across, up = at[:, None, :, 0] - x[:, some], at[:, None, :, 1] - y[:, some]
                    squares = (up[:, :, None] ** 2 + across[:, None] ** 2).reshape(len(at), -1)
                    labels = np.tile(labels[:, mixed], _TILE**2)
                    yield Near.of_columns(nodes[:, some].ravel(), labels, squares, self.k)

    def _among_all(self, X: Matrix) -> Iterator[Near]:
        each = np.arange(len(X))
        for rows in blocks(len(X), self.points.size):
            gaps = np.subtract(self.points.T[:, :, None], X[rows].T[:, None], order="C")
            squares = np.einsum("ijk,ijk->jk", gaps, gaps)
            labels = np.broadcast_to(self.labels[:, None], squares.shape)
            yield Near.of_columns(each[rows], labels, squares, self.k)

    @cached_property
    def _tree(self) -> KDTree:
        return KDTree(self.points)

    @cached_property
    def _scan(self) -> Scan:
        return Scan(self.points)


def _runs(count: int) -> Labels:
    """0, 1, 2, ... in columns of _TILE, at least up to `count`."""
    return np.arange(0, count, _TILE) + np.arange(_TILE)[:, None]


def _tables(shortlist: Shortlist, uses: int) -> Iterator[tuple[Labels, Labels, Matrix]]:
    """Lists of like length side by side: their queries, points and squared distances.

    A table is small enough for the cache when each of its entries has so many `uses`.
    """
    rows, counts, found, squares = shortlist
    starts, order = np.cumsum(counts) - counts, np.argsort(counts)
    lengths, stop = counts[order], len(order)
    while stop:
        longest = int(lengths[stop - 1])
        alike = min(int(np.searchsorted(lengths, 0.6 * longest)), stop - 8192 // (longest * uses))
        start = max(alike, stop - max(BLOCK // (longest * uses), 1), 0)
        some, steps, stop = order[start:stop], np.arange(longest)[:, None], start
        places = starts[some] + np.minimum(steps, counts[some] - 1)
        table = np.where(steps < counts[some], squares.take(places), np.inf)
        yield rows[some], found.take(places), table
