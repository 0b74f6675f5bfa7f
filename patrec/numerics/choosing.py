"""Choosing among a few scores, at many points."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from patrec.arrays import Array, Labels, Matrix, Vector

Item = TypeVar("Item", bound=np.generic)


def arg_max(scores: Array) -> Labels:
    """The first largest entry down the first axis; for a short axis, faster than NumPy's."""
    winner = np.zeros(scores.shape[1:], dtype=np.intp)
    best = scores[0]
    for k in range(1, len(scores)):
        np.maximum(winner, (scores[k] > best) * k, out=winner)
        best = np.maximum(best, scores[k])
    return winner


def pick(A: NDArray[Item], places: Labels) -> NDArray[Item]:
    """A[..., places], for places known to be in range. Unchecked, it is faster in a browser."""
    picked: NDArray[Item] = A.take(places, axis=-1, mode="clip")
    return picked


def grid_points(xs: Vector, ys: Vector) -> Matrix:
    """Every (x, y), with x running fastest."""
    points = np.empty((2, len(ys), len(xs)))
    points[0], points[1] = xs, ys[:, None]
    return points.reshape(2, -1).T
