"""A linear rule that the user sets."""

import numpy as np
from numpy.typing import ArrayLike

from patrec.checks import as_vector
from patrec.errors import PatrecError
from patrec.estimators.moments import MomentClassifier, Moments
from patrec.estimators.rules import LinearRule, Rule
from patrec.options import Option


class Linear(MomentClassifier):
    """h(x) = V'x + v0, as given. By default V = m2 - m1, and v0 cuts halfway between the means."""

    name = "linear"
    title = "Your own line"
    group = "Linear discriminants"
    position = 7
    summary = "Any direction V and offset v0 that you choose."
    two_class = True
    needs = "means"
    options = (
        Option("V", "V", "vector", "A weight for each feature.", -1e100, 1e100, automatic=True),
        Option("v0", "v0", "number", "Added to V'x.", automatic=True, span=(-10, 10)),
    )

    V: ArrayLike | None = None
    v0: float | None = None

    def _rule(self, moments: Moments) -> Rule:
        V = moments.means[1] - moments.means[0] if self.V is None else as_vector(self.V, "V")
        if len(V) != (d := moments.task.dimension):
            raise PatrecError(f"V needs a number for each of the {d} features, not {len(V)}.")
        if self.v0 is None:
            return LinearRule.between(V, 0, moments.means.mean(axis=0))
        return LinearRule.between(V, float(self.v0), np.zeros(d))
