"""ROC curves for two classes. The second class is the alarm, raised where score > threshold."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Matrix, Vector
from patrec.classifiers.reject import Reject
from patrec.errors import PatrecError
from patrec.estimators.labels import as_labels, encode_labels
from patrec.evaluation.decider import Decider
from patrec.evaluation.methods import enumeration, simulation
from patrec.evaluation.methods.task import ErrorTask
from patrec.evaluation.naming import Naming, Predictor
from patrec.problem import Problem
from patrec.streams import Stream
from patrec.theory import normal
from patrec.theory.quadratic import QuadraticForm, tails
from patrec.work import run_out

_STEP_POINTS, _ALL_POINTS, _MOST_STEPS = 8_000, 64_000, 32
_DRAWN_POINTS = 256


@dataclass(frozen=True, eq=False)
class Roc:
    """The curve from (0, 0) to (1, 1), as the threshold falls."""

    false_alarm: Vector
    """P(alarm | class 1) at each threshold."""
    detection: Vector
    """P(alarm | class 2) at each threshold."""
    thresholds: Vector
    auc: float
    """The area under the curve: P(class 2 scores above class 1), with a tie counting half."""
    tolerance: float
    """For the area and for both rates."""
    method: str
    rates: Callable[[Vector], Matrix] = field(repr=False)
    """Any thresholds -> the false-alarm and detection rates, as two rows."""
    auc_tolerance: float
    """For the area alone, which simulation finds more closely."""

    def point(self, threshold: float = 0.0) -> tuple[float, float]:
        """The false-alarm and detection rates at a threshold; a rule's own is 0."""
        false_alarm, detection = self.rates(_as_scores([threshold], "The threshold"))[:, 0].tolist()
        return false_alarm, detection


def empirical_roc(y: ArrayLike, scores: ArrayLike) -> Roc:
    """The curve of a sample. The label that sorts last is the alarm.

    Give scores, not posteriors, which round to 1 and tie.

    >>> empirical_roc([0, 0, 1, 1], [1, 2, 2, 3]).auc
    0.875
    """
    values = _as_scores(scores, "The scores")
    classes, index = encode_labels(as_labels(y, len(values)))
    if len(classes) != 2:
        raise PatrecError(f"An ROC curve needs rows of exactly two classes, not {len(classes)}.")
    return _staircase(values, np.array([index == 0, index == 1], float), "counted on the sample")


def true_roc(rule: Predictor, problem: Problem) -> Roc:
    """The curve of the rule's decision function h(x) on the true distributions."""
    return run_out(roc_steps(rule, problem, Naming.on_problem(rule, problem)))


def roc_steps(rule: Predictor, problem: Problem, naming: Naming | None = None) -> Iterator[Roc]:
    """`true_roc` in steps. There are several only if it takes simulation."""
    decider = Decider(rule.classifier if isinstance(rule, Reject) else rule, problem, naming)
    if len(problem.priors) != 2:
        raise PatrecError(f"An ROC curve needs exactly two classes, not {len(problem.priors)}.")
    # Neither rate depends on the priors.
    task = replace(ErrorTask.of(decider, problem, np.zeros((2, 2))), priors=np.full(2, 0.5))
    if forms := _forms(task):
        return iter([_exact(forms, task.weights)])
    if enumeration.can_enumerate(task):
        found = [(decider.score(X), task.weights @ p) for X, p in enumeration.patterns(task)]
        scores, masses = (np.hstack(each) for each in zip(*found, strict=True))
        return iter([_staircase(scores, masses, enumeration.METHOD)])
    return _simulated(task)


def _forms(task: ErrorTask) -> list[QuadraticForm] | None:
    """The law of the score under each part, where it is a known polynomial."""
    rule = task.rule.polynomials
    if rule is None or (forms := rule.differences(task.parts)) is None:
        return None
    # The polynomials decide as the rule does, but under an odd loss its scores are other numbers.
    sign = 1 if rule.classes[1] else -1
    scores = sign * task.rule.score(np.array([part.mean for part in task.parts]))
    if rule.A is None:
        centres = np.array([form.mean for form in forms])
    else:
        centres = np.array([form.constant for form in forms])
    if not np.allclose(scores, centres, rtol=1e-6, atol=1e3 * max(f.rounding for f in forms)):
        return None
    return forms if sign > 0 else [form.negated() for form in forms]


def _exact_rates(forms: list[QuadraticForm], weights: Matrix, thresholds: Vector) -> Matrix:
    rates: Matrix = weights @ tails(forms, thresholds).above
    return rates


def _exact(forms: list[QuadraticForm], weights: Matrix) -> Roc:
    # A sample of each form only says where to put the thresholds, so that the curve looks smooth.
    places = [np.array([-np.inf, 0, np.inf])]
    ranks = (normal.cdf(np.linspace(-3, 3, 12 + 72 // len(forms))) * 512).astype(np.intp)
    z = Stream(0, "roc").normal(512, max(len(form.squares) for form in forms))
    for form in forms:
        own = z[:, : len(form.squares)]
        places.append(np.sort(own**2 @ form.squares + own @ form.slopes + form.constant)[ranks])
        places.append(form.mean + form.variance**0.5 * np.array([-6, -4, 4, 6]))
    thresholds = np.unique(np.concatenate(places))[::-1]
    curve = tails(forms, thresholds)
    false_alarm, detection = np.maximum.accumulate(weights @ curve.above, axis=1).clip(0, 1)

    pairs = list(product(*map(np.flatnonzero, weights)))
    gaps = [forms[j].minus(forms[i]) for i, j in pairs]
    shares = np.array([weights[0, i] * weights[1, j] for i, j in pairs])
    wins = tails(gaps)
    ties = np.array([gap.variance == 0 and gap.constant == 0 for gap in gaps])
    auc = float(shares @ (wins.above[:, 0] + ties / 2))
    tolerance = float(max(wins.tolerance.max(), curve.tolerance.max())) + 1e-15
    curved = any(form.squares.any() for form in forms)
    method = "distribution of a quadratic form" if curved else "closed form"
    rates = partial(_exact_rates, forms, weights)
    return Roc(false_alarm, detection, thresholds, auc, tolerance, method, rates, tolerance)


def _simulated(task: ErrorTask) -> Iterator[Roc]:
    sizes = simulation.batch_sizes(task, min(task.rule.batch, _STEP_POINTS))
    mass = np.repeat(task.weights / sizes, sizes, axis=1)
    scores = np.empty((simulation.REPLICATES, 0))
    for step in range(_MOST_STEPS):
        X = np.concatenate(simulation.draw(task, sizes, step), axis=1)
        scores = np.hstack([scores, task.rule.score(X.reshape(-1, X.shape[2])).reshape(len(X), -1)])
        masses = np.tile(mass, step + 1)
        method = f"simulation of {scores.size:,} points"
        whole = _staircase(scores.ravel(), np.tile(masses, len(scores)), method)
        travelled = whole.false_alarm + whole.detection
        marks = np.searchsorted(travelled, np.linspace(0, 2, _DRAWN_POINTS))
        last = len(travelled) - 1
        kept = np.unique(np.concatenate([marks - 1, marks, [last]]).clip(0, last))
        thresholds = whole.thresholds[kept]
        replicates = (_staircase(row, masses, method) for row in scores)
        figures = np.array([np.append(each.rates(thresholds), each.auc) for each in replicates])
        unseen = simulation.UNSEEN * float(mass.max()) / (len(scores) * (step + 1))
        margins = simulation.margin(figures) + unseen
        yield replace(
            whole,
            false_alarm=whole.false_alarm[kept],
            detection=whole.detection[kept],
            thresholds=thresholds,
            tolerance=float(margins.max()),
            auc_tolerance=float(margins[-1]),
        )
        if scores.size >= _ALL_POINTS:
            return


def _staircase(scores: Vector, masses: Matrix, method: str) -> Roc:
    """The curve of points with these scores and these (2, points) weights in the two classes."""
    order = np.argsort(scores)[::-1]
    ranked = scores[order]
    starts = np.flatnonzero(np.append(True, ranked[1:] != ranked[:-1]))
    passed = np.cumsum(np.add.reduceat(masses.take(order, axis=1), starts, axis=1), axis=1)
    curve = np.hstack([np.zeros((2, 1)), passed / passed[:, -1:]])
    levels = ranked[starts]
    rates = partial(_stair_rates, curve, levels)
    auc = float(np.trapezoid(curve[1], curve[0]))
    return Roc(curve[0], curve[1], np.append(levels, -np.inf), auc, 1e-12, method, rates, 1e-12)


def _stair_rates(curve: Matrix, levels: Vector, thresholds: Vector) -> Matrix:
    return curve[:, np.searchsorted(-levels, -thresholds)]


def _as_scores(values: ArrayLike, what: str) -> Vector:
    """One row of numbers. Infinities are allowed, because they rank like any other score."""
    try:
        scores = np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        raise PatrecError(f"{what} must be numeric.") from None
    if scores.ndim != 1 or np.isnan(scores).any():
        raise PatrecError(f"{what} must be one number for each row, with none missing (NaN).")
    return scores
