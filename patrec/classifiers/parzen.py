"""The Bayes rule on Parzen estimates of the densities.

Put a Gaussian bump of width h on each point of a class. The mean of those bumps is p(x | k):

>>> points, x, h, d = np.array([[0, 0], [1, 2], [3, 1]]), np.array([1, 1]), 0.8, 2
>>> bumps = np.exp(-((x - points) ** 2).sum(axis=1) / (2 * h**2)) / (h * np.sqrt(2 * np.pi)) ** d
>>> print(f"{bumps.mean():.5f}")
0.05897

`ParzenDensity.log_density`, in distributions/parzen.py, is this same sum, done in logarithms:

>>> print(f"{np.exp(ParzenDensity(points, h).log_density(x[None]))[0]:.5f}")
0.05897
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from patrec.arrays import Array, Vector
from patrec.distributions.parzen import BANDWIDTH, ParzenDensity, scott_bandwidth
from patrec.estimators import tex
from patrec.estimators.classifier import PosteriorClassifier
from patrec.estimators.description import Equation, Fitted
from patrec.estimators.moments import SampleMoments
from patrec.estimators.rules import BayesRule, DensityRule, Rule
from patrec.estimators.sample import Sample


class Parzen(PosteriorClassifier):
    """The largest P_k p(x | k), with a Gaussian bump of one width on each training point."""

    name = "parzen"
    title = "Parzen"
    group = "Estimated densities"
    position = 2
    summary = "Estimates each density by putting a small bump on every training point."
    options = (BANDWIDTH,)

    bandwidth: float | None = None

    def _fit(self, sample: Sample) -> Rule:
        h = self.bandwidth
        if h is None:
            h = scott_bandwidth(SampleMoments(sample).target, float(sample.counts.mean()))
            sample.task.notes.append(f"The bandwidth is {h:.3g}, by Scott's rule.")
        # p(x | k) = the mean of N(x; x_n, h^2 I) over the points x_n of class k
        densities = tuple(ParzenDensity(sample.rows(k), h) for k in range(len(sample.counts)))
        return BayesRule(ParzenRule(densities, sample.task.priors), sample.task.loss)


@dataclass(frozen=True, eq=False)
class ParzenRule(DensityRule):
    """g_i = P_i p(x | i), where p(x | i) is the mean of the bumps on the points of class i."""

    densities: tuple[ParzenDensity, ...]

    @property
    def kept_rows(self) -> int:
        return sum(len(p.points) for p in self.densities)

    def formula(self, names: Sequence[str]) -> Sequence[Equation | str]:
        bump = rf"N(x;\, x_n,\, {{{tex.number(self.densities[0].bandwidth)}}}^2 I)"
        return [Equation(rf"\displaystyle g_i = \frac{{P_i}}{{N_i}} \sum_{{n \in i}} {bump}")]

    def fitted(self) -> Sequence[Fitted]:
        return [Fitted("h", self.densities[0].bandwidth), *super().fitted()]

    def grid_scores(self, xs: Vector, ys: Vector) -> Array:
        logs = np.array([p.log_grid(xs, ys).ravel() for p in self.densities])
        return self._joint(logs).reshape(-1, len(ys), len(xs))
