"""The Gaussian classes that a rule assumes."""

from dataclasses import dataclass

import numpy as np

from patrec.arrays import Array, Matrix, Vector
from patrec.estimators.description import Fitted, per_class


@dataclass(frozen=True, eq=False)
class Gaussians:
    """Class k is N(m_k, S_k), with prior P_k. A covariance may be singular."""

    priors: Vector
    means: Matrix
    covariances: Array
    """(K, d, d); or (1, d, d) for a common one; or (K, d) for the variances of diagonal ones."""

    def covariance(self, k: int) -> Matrix:
        """S_k, as a matrix."""
        S: Array = self.covariances[k if len(self.covariances) > 1 else 0]
        return np.diag(S) if S.ndim == 1 else S

    def fitted(self) -> list[Fitted]:
        """The priors, means and covariances, with their symbols."""
        S = self.covariances
        if S.ndim == 2:
            spreads = per_class("s^2", S)
        else:
            spreads = per_class("S", S) if len(S) > 1 else [Fitted("S", S[0])]
        return [*per_class("P", self.priors), *per_class("m", self.means), *spreads]
