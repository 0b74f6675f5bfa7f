"""The threshold on a likelihood ratio that gives a chosen rate of false alarms."""

import math

import numpy as np

from patrec.arrays import Matrix, Vector
from patrec.distributions import Bernoulli, Distribution
from patrec.estimators.rules import Rule
from patrec.streams import Stream
from patrec.theory.quadratic import QuadraticForm

DRAWS = 200_000


def alarm_threshold(ratio: Rule, first: Distribution, rate: float, notes: list[str]) -> float:
    """The lowest t with P(h > t) <= rate, where h = g_2 - g_1 and x is drawn from `first`."""
    if (g := ratio.quadratic()) is not None:
        A = None if g.A is None else g.A[1] - g.A[0]
        form = QuadraticForm.of(A, g.b[1] - g.b[0], g.c[1] - g.c[0], g.origin, first)
        if form is not None:
            return _upper_quantile(form, rate)
    if isinstance(first, Bernoulli) and (d := first.dimension) <= 16:
        X = (np.arange(2**d)[:, None] >> np.arange(d) & 1).astype(np.float64)
        notes.append("Binary features allow only some false-alarm rates: this is the next below.")
        return _cut(ratio, X, first.pdf(X), rate)
    X = first.sample(min(DRAWS, 10 * DRAWS // first.dimension), Stream(0, "false alarm"))
    margin = 4 * math.sqrt(rate * (1 - rate) / len(X))
    if rate < 2 * margin:
        notes.append("So low a false-alarm rate cannot be checked here, so no alarm is raised.")
        return math.inf
    notes.append(f"The threshold is simulated, and aims at {rate - margin:.3g} to stay in bounds.")
    return _cut(ratio, X, np.full(len(X), 1 / len(X)), rate - margin)


def _upper_quantile(form: QuadraticForm, rate: float) -> float:
    if form.variance == 0:  # the classes are the same
        return form.mean + 1e-9
    low, high = form.mean + math.sqrt(form.variance) * np.array([-60.0, 60.0])
    for _ in range(13):
        ts = np.linspace(low, high, 9)
        above = int((form.sf(ts[1:-1]) > rate).sum())
        low, high = ts[above], ts[above + 1]
    return float(high)


def _cut(ratio: Rule, X: Matrix, weights: Vector, rate: float) -> float:
    """Just above the largest h whose points would take the alarms past the rate."""
    h = np.diff(ratio.scores(X))[:, 0]
    order = np.argsort(-h)
    allowed = int((np.cumsum(weights[order]) <= rate * (1 + 1e-12)).sum())
    last = max(float(h[order[min(allowed, len(h) - 1)]]), -1e200)
    return last + 1e-9 * (1 + abs(last))
