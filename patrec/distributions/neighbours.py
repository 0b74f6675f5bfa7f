"""The density that the k nearest neighbours estimate."""

import math

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Matrix, Vector
from patrec.checks import as_sample, frozen
from patrec.distributions.base import Density
from patrec.errors import PatrecError
from patrec.numerics.logs import log
from patrec.numerics.nearest import Neighbours
from patrec.options import Option

NEIGHBOURS = Option("k", "k", "integer", "How many neighbours count.", 1, 10**6, span=(1, 51))


class KNNDensity(Density):
    """p(x) = k / (N V), where V is the volume of the smallest ball around x with k points.

    It does not integrate to one, and is infinite where k points coincide with x.
    """

    def __init__(self, X: ArrayLike, k: int = 5) -> None:
        NEIGHBOURS.check(k)
        self.points, self.k = frozen(as_sample(X)), int(k)
        n, self.dimension = self.points.shape
        self._neighbours = Neighbours(self.points, np.zeros(n, dtype=np.intp), k)
        if k > n:
            raise PatrecError(f"k is {k:,}, but there are only {n:,} points. Lower k.")

    def log_density(self, X: Matrix) -> Vector:
        squares, d = self._neighbours.reach(X), self.dimension
        log_volume: Vector = d / 2 * log(math.pi * squares) - math.lgamma(d / 2 + 1)
        return math.log(self.k / len(self.points)) - log_volume
