"""Where a rule works on its ROC curve, and how the loss moves it there.

A rule with posteriors raises the alarm where p(x | 2) / p(x | 1) exceeds P1 c1 / (P2 c2), with ci
the extra cost of a mistake on class i. The loss thus shifts its threshold and leaves its curve be.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from patrec.arrays import Labels, Vector
from patrec.errors import PatrecError
from patrec.estimators.rules import BayesRule
from patrec.evaluation.roc import Roc, empirical_roc, roc_steps
from patrec.lab.data.samples import Data, PointSet
from patrec.lab.jobs import NOTHING, Job
from patrec.lab.results import validation
from patrec.lab.results.results import Entry, Results
from patrec.lab.results.trained import Trained, from_truth
from patrec.lab.scenario.families import Numbers
from patrec.lab.scenario.methods import RuleSpec
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.sidebar.classifiers import set_option
from patrec.lab.sidebar.decisions import set_loss
from patrec.numerics.logs import log
from patrec.options import Option
from patrec.work import piecemeal

_DRAGGED = np.linspace(-20, 20, 4001)
"""The log ratios of the two costs that a drag can set."""
_CERTAIN = 745.0
"""Past these log odds, the lesser posterior is zero in floating point."""


@dataclass(frozen=True, eq=False)
class Curves:
    """One rule's curves under the 0-1 loss, and the threshold that the real loss gives it."""

    entry: Entry
    rule: Trained
    true: Job[Roc]
    counted: Job[Roc]
    threshold: float

    @property
    def best(self) -> Job[Roc]:
        """The true curve, where the truth is known."""
        return self.counted if self.true is NOTHING else self.true

    def moved(self, scenario: Scenario, point: Numbers) -> Scenario:
        """The scenario with the operating point near here: by the loss, or the rule's option."""
        if (roc := next(filter(None, self.best), None)) is None:
            return scenario
        shift, spec = threshold_near(roc, point), self.entry.spec
        if follows_loss(spec):
            log_odds = np.interp(shift, score_at(self.rule, _DRAGGED), _DRAGGED)
            return with_costs(scenario, float(f"{math.exp(log_odds):.4g}"))
        option = spec.kind.threshold_option  # It is a rate of false alarms, or a threshold on h.
        if option == "false_alarm":
            value = float(np.clip(roc.point(shift)[0], 0.001, 0.999))
        else:
            value = cast(float, spec.value(option)) + shift
        return set_option(self.entry.index, option, scenario, round(value, 3))


def follows_loss(spec: RuleSpec) -> bool:
    return hasattr(spec.kind, "loss") and spec.options.get(spec.kind.threshold_option) is None


def own_option(spec: RuleSpec) -> Option | None:
    """The option that sets the threshold of a ratio test which does not follow the loss."""
    own = (option for option in spec.kind.options if option.name == spec.kind.threshold_option)
    return None if follows_loss(spec) else next(own, None)


def held(results: Results) -> Entry | None:
    """The rule whose operating point is dragged: the one in focus, if it can be moved."""
    usable = (entry for entry in results.entries if not entry.refusal)
    movable = (entry for entry in usable if follows_loss(entry.spec) or own_option(entry.spec))
    return min(movable, key=lambda entry: entry is not results.focus, default=None)


def priors_of(spec: RuleSpec, data: Data) -> tuple[float, float]:
    """Those that the rule uses. A fitted rule takes them from its sample."""
    first, second = (data.priors if from_truth(spec, data) else data.training.shares(2)).tolist()
    return first, second


def ratio_threshold(entry: Entry, data: Data) -> float | None:
    """What p(x | 2) / p(x | 1) must exceed for this rule's alarm, if it compares that ratio."""
    if entry.rule and (log_ratio := getattr(entry.rule.last, "threshold_", None)) is not None:
        return math.exp(log_ratio) if log_ratio < 700 else math.inf
    if not follows_loss(entry.spec):
        return None
    (P1, P2), (c1, c2) = priors_of(entry.spec, data), costs(data)
    return ratio(P1 * c1, P2 * c2)


def score_at(rule: Trained, log_odds: Vector) -> Vector:
    """The rule's h(x) where ln[P(2 | x) / P(1 | x)] is this. For a vote, h is a share instead."""
    if not isinstance(made := rule.classifier.rule_, BayesRule) or len(rule.outcomes) < 2:
        return log_odds
    first, second = made.weigh(np.array([np.zeros_like(log_odds), log_odds]))
    score: Vector = second - first
    return score


def costs(data: Data) -> tuple[float, float]:
    """What a false alarm and a miss each cost beyond the right decision."""
    (right1, false_alarm), (miss, right2) = data.loss.tolist()
    if false_alarm < right1 or miss < right2:
        raise PatrecError(
            "Under this loss a mistake costs less than the right decision, so no threshold on an "
            "ROC curve describes the best rule. Make each diagonal entry the least in its row."
        )
    return false_alarm - right1, miss - right2


def ratio(above: float, below: float) -> float:
    return above / below if below > 0 else math.inf


def with_costs(scenario: Scenario, cost_ratio: float) -> Scenario:
    """The scenario in which a false alarm costs so many times as much as a miss."""
    return set_loss(scenario, ((0.0, float(f"{cost_ratio:.6g}")), (1.0, 0.0)))


def curves_of(results: Results) -> list[Curves]:
    """They belong to the data with the 0-1 loss, so a change of loss computes none again."""
    odds = ratio(*costs(results.data))
    log_odds = log(np.array([odds])).clip(-_CERTAIN, _CERTAIN)
    plain = results.of(replace(with_costs(results.scenario, 1), reject_cost=None))
    problem, test = plain.data.problem, plain.data.test

    def of(entry: Entry, rule: Trained) -> Curves:
        if problem and test:
            true = plain.job(("roc", rule), lambda: roc_steps(rule.classifier, problem))
            counted = plain.job(("roc", rule, test), lambda: _counted([(rule, test)]))
        else:
            true, key = NOTHING, ("roc", rule, plain.scenario.validation)
            counted = plain.job(key, lambda: _counted(validation.folds(plain, entry.spec)))
        moves = follows_loss(entry.spec) and len(rule.outcomes) == 2
        return Curves(
            entry, rule, true, counted, float(score_at(rule, log_odds)[0]) if moves else 0
        )

    return [of(entry, entry.rule) for entry in plain.entries if entry.rule]


def _counted(folds: Iterable[tuple[Trained, PointSet] | None]) -> Iterator[Roc | None]:
    """One curve of all the tested rows, each scored by a rule that has not seen it."""
    labels: list[Labels] = []
    scores = []
    for fold in folds:
        if fold is None or labels:
            yield None
        if fold is None:
            continue
        rule, sample = fold
        if len(rule.outcomes) == 2:
            h = yield from piecemeal(rule.classifier.decision_function, sample.X, rule.batch)
        else:  # It knows one class only, and chooses that at any threshold.
            h = np.full(len(sample), np.inf if rule.outcomes[0] else -np.inf)
        labels.append(sample.y)
        scores.append(h)
    yield empirical_roc(np.concatenate(labels), np.concatenate(scores))


def threshold_near(roc: Roc, point: Numbers) -> float:
    """The threshold at the point of the curve that is nearest to `point`."""
    corners = np.column_stack([roc.false_alarm, roc.detection])
    starts, steps = corners[:-1], np.diff(corners, axis=0)
    along = ((point - starts) * steps).sum(axis=1) / np.maximum((steps**2).sum(axis=1), 1e-300)
    along = along.clip(0.01, 0.99)
    k = int(((starts + along[:, None] * steps - point) ** 2).sum(axis=1).argmin())
    finite = roc.thresholds[np.abs(roc.thresholds) < 1e100]
    reach = (finite.min(initial=0) - 1, finite.max(initial=0) + 1)
    # A counted curve jumps from corner to corner, so the middle of a step may come nearer.
    places = np.array([k + along[k], k - 0.5, k + 0.5])
    thresholds = np.interp(places, np.arange(len(corners)), roc.thresholds.clip(*reach))
    thresholds = np.append(thresholds, reach[1])
    return float(thresholds[((roc.rates(thresholds).T - point) ** 2).sum(axis=1).argmin()])
