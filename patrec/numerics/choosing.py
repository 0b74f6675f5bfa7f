"""Choosing among a few scores, at many points."""

import numpy as np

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
    m = len(values)
    cells = labels.T * m + np.arange(m)
    return np.bincount(cells.ravel(), values.T.ravel(), count * m).reshape(count, m).T


def least_by_label(values: Matrix, labels: Labels, count: int, most: Vector) -> Matrix:
    """where(labels == j, values, inf).min(axis=1), or `most` if less, in a column for each j."""
    m, least = len(values), np.tile(most, count)
    places = np.flatnonzero(most > values.T)
    cells = labels.T.ravel().take(places) * m + places - places // m * m
    np.minimum.at(least, cells, values.T.ravel().take(places))
    return least.reshape(count, m).T


def grid_points(xs: Vector, ys: Vector) -> Matrix:
    """Every (x, y), with x running fastest."""
    points = np.empty((2, len(ys), len(xs)))
    points[0], points[1] = xs, ys[:, None]
    return points.reshape(2, -1).T
