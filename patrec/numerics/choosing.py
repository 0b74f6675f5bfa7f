"""Choosing among a few scores, at many points."""

import numpy as np
from numpy.typing import NDArray

from patrec.arrays import Array, Labels, Matrix, Vector


def arg_max(scores: Array) -> Labels:
    """The first largest entry down the first axis; for a short axis, faster than NumPy's."""
    winner = np.zeros(scores.shape[1:], dtype=np.intp)
    best = scores[0]
    for k in range(1, len(scores)):
        np.maximum(winner, (scores[k] > best) * k, out=winner)
        best = np.maximum(best, scores[k])
    return winner


def sum_by_label(values: Matrix, labels: Labels, count: int) -> Matrix:
    """(values * (labels == j)).sum(axis=1), in a column for each j below `count`."""
    cells, found = _cells(values, labels, values.T != 0)
    return np.bincount(cells, found, count * len(values)).reshape(count, -1).T


def least_by_label(values: Matrix, labels: Labels, count: int, most: Vector) -> Matrix:
    """where(labels == j, values, inf).min(axis=1), or `most` if less, in a column for each j."""
    least = np.tile(most, count)
    np.minimum.at(least, *_cells(values, labels, most > values.T))
    return least.reshape(count, -1).T


def _cells(values: Matrix, labels: Labels, wanted: NDArray[np.bool]) -> tuple[Labels, Vector]:
    """The wanted entries of values.T, each with its place in a flat table of (label, row)."""
    m, places = len(values), np.flatnonzero(wanted)
    rows = places - places // m * m  # faster than %
    return labels.T.ravel().take(places) * m + rows, values.T.ravel().take(places)


def grid_points(xs: Vector, ys: Vector) -> Matrix:
    """Every (x, y), with x running fastest."""
    points = np.empty((2, len(ys), len(xs)))
    points[0], points[1] = xs, ys[:, None]
    return points.reshape(2, -1).T
