"""The closed vocabulary of lessons. Each figure comes from the same jobs as the page's own tables.

A parameter's name says what it takes: `k` and `other` a class, `i` and `j` a feature, `x` a point
(the probe if none is given), `rule` one of the scenario's classifiers, and `name` a word.
"""

import math
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from patrec.arrays import Labels, Vector
from patrec.distributions import Covariance
from patrec.errors import PatrecError, quoted
from patrec.estimates import Estimate
from patrec.evaluation.roc import true_roc
from patrec.evaluation.truth import TrueError
from patrec.lab.jobs import Job
from patrec.lab.quiz.values import Figure, Pick, Result, Share
from patrec.lab.results import assessment, validation
from patrec.lab.results.error_rates import true_figure
from patrec.lab.results.results import Entry, Results
from patrec.lab.results.trained import Trained
from patrec.lab.views import VIEWS, sums
from patrec.problem import Problem
from patrec.theory.linear import Criteria, criteria

F = TypeVar("F", bound=Callable[..., Result])

QUANTITIES: dict[str, Callable[..., Result]] = {}


def quantity(function: F) -> F:
    QUANTITIES[function.__name__] = function
    return function


@quantity
def probe(results: Results) -> tuple[float, ...]:
    return tuple(results.probe.tolist())


@quantity
def features(results: Results) -> int:
    return results.data.dimension


@quantity
def rows(results: Results, k: int | None = None) -> int:
    y = results.data.training.y
    return len(y) if k is None else int(np.sum(y == k))


@quantity
def test_rows(results: Results) -> int:
    if not validation.applies(results):
        return len(results.data.test or ())
    return int(np.count_nonzero(validation.experiment(results)[1].fold >= 0))


@quantity
def prior(results: Results, k: int) -> float:
    return float(_truth(results).priors[k])


@quantity
def loss(results: Results, k: int, other: int) -> float:
    return float(results.data.loss[k, other])


@quantity
def mean(results: Results, k: int, j: int | None = None) -> Result:
    return _part(_truth(results).distributions[k].mean, j)


@quantity
def covariance(results: Results, k: int, i: int, j: int) -> float:
    return float(_truth(results).distributions[k].cov[i, j])


@quantity
def correlation(results: Results, k: int, i: int, j: int) -> float:
    return covariance(results, k, i, j) / math.sqrt(
        covariance(results, k, i, i) * covariance(results, k, j, j)
    )


@quantity
def eigenvalue(results: Results, k: int, j: int) -> float:
    return float(np.linalg.eigvalsh(_truth(results).distributions[k].cov)[::-1][j])


@quantity
def deviation(results: Results, j: int) -> float:
    return float(results.data.training.X[:, j].std())


@quantity
def density(results: Results, k: int, x: Vector) -> float:
    return float(_truth(results).distributions[k].pdf(x[None])[0])


@quantity
def joint(results: Results, k: int, x: Vector) -> float:
    return float(_truth(results).joint(x[None])[0, k])


@quantity
def posterior(results: Results, k: int, x: Vector) -> float:
    return float(_truth(results).posterior(x[None])[0, k])


@quantity
def euclidean_distance(results: Results, k: int, x: Vector) -> float:
    return math.dist(x, _truth(results).distributions[k].mean)


@quantity
def mahalanobis_distance(results: Results, k: int, x: Vector) -> float:
    p = _truth(results).distributions[k]
    return math.hypot(*Covariance(p.cov).whitener @ (x - p.mean))


@quantity
def bayes_error(results: Results) -> Share:
    return _share(results, assessment.best_possible(results)[0])


@quantity
def bayes_risk(results: Results) -> float:
    return _risk(results, assessment.best_possible(results)[1])


@quantity
def choice(results: Results, rule: Entry, x: Vector) -> Pick:
    names = results.data.groups + ("it rejects",) * (results.scenario.reject_cost is not None)
    return Pick(int(_made(rule).choose(x[None])[0]) + 1, names)


@quantity
def belief(results: Results, rule: Entry, k: int, x: Vector) -> float:
    made = _made(rule)
    if not made.has_posteriors:
        raise PatrecError(f"{rule.title} has no posteriors.")
    beliefs = dict(zip(made.outcomes.tolist(), made.posterior(x[None])[0], strict=False))
    return float(beliefs.get(k, 0))  # The sample may have lacked the class.


@quantity
def true_error(results: Results, rule: Entry) -> Share:
    return _share(results, _true(results, rule))


@quantity
def risk(results: Results, rule: Entry) -> float:
    return _risk(results, _true(results, rule))


@quantity
def rate(results: Results, rule: Entry, k: int, other: int) -> Share:
    found = _true(results, rule).result()
    value, tolerance = float(found.confusion[k, other]), float(found.confusion_tolerance[k, other])
    return Share(value, Estimate.share(value, tolerance, 1))


@quantity
def auc(results: Results, rule: Entry) -> float:
    roc = true_roc(_made(rule).classifier, _truth(results))
    return Figure(roc.auc, Estimate.number(roc.auc, roc.auc_tolerance))


@quantity
def training_error(results: Results, rule: Entry) -> Share:
    return Share(assessment.counted(results, _made(rule), results.data.training).result().error)


@quantity
def test_error(results: Results, rule: Entry) -> Share:
    counts = _tested(results, rule)
    return Share(float(counts[:, :-1].sum() - np.trace(counts)) / int(counts.sum()))


@quantity
def confused(results: Results, rule: Entry, k: int, other: int) -> int:
    return int(_tested(results, rule)[k, other])


@quantity
def best(results: Results, *rule: Entry) -> Pick:
    errors = [(true_error if results.data.problem else test_error)(results, each) for each in rule]
    if sum(error < min(errors) + 1e-4 for error in errors) > 1:
        raise PatrecError("Two of these rules are equally good, so neither is the best.")
    return Pick(int(np.argmin(errors)) + 1, tuple(each.title for each in rule))


@quantity
def V(results: Results, rule: Entry, j: int | None = None) -> Result:
    return _part(_line(results, rule)[0], j)


@quantity
def v0(results: Results, rule: Entry) -> float:
    return _line(results, rule)[1]


@quantity
def fisher_criterion(results: Results, rule: Entry) -> float:
    return _criteria(results, rule).fisher


@quantity
def weighted_criterion(results: Results, rule: Entry) -> float:
    return _criteria(results, rule).prior_weighted


@quantity
def kept(results: Results) -> str:
    return ", ".join(results.data.transformed().features)


@quantity
def features_kept(results: Results) -> int:
    return results.data.transformed().dimension


@quantity
def option(results: Results, rule: Entry, name: str) -> Result:
    options = _made(rule).last.get_params()
    if name not in options:
        raise PatrecError(f"{rule.title} has no option {quoted(name)}.")
    if not isinstance(value := options[name], int | float | str | tuple):
        raise PatrecError(f"The {name} of {rule.title} has not been set.")
    return value


@quantity
def setting(results: Results, name: str) -> Result:
    known = {each.option.name: each for view in VIEWS.values() for each in view.settings}
    value: Result | None = known[name].of(results.scenario) if name in known else None
    if value is None:
        raise PatrecError(f"No view has a value for a setting {quoted(name)}.")
    return value


@quantity
def bell_gap(results: Results) -> Share:
    return Share(sums.gap(sums.standardised(results.scenario)))


def _truth(results: Results) -> Problem:
    if results.data.problem is None:
        raise PatrecError("This needs the true distributions, and a table has none.")
    return results.data.problem


def _made(rule: Entry) -> Trained:
    if rule.rule is None:
        raise PatrecError(rule.refusal)
    return rule.rule


def _true(results: Results, rule: Entry) -> Job[TrueError]:
    _truth(results)
    return assessment.true_error(results, _made(rule))


def _share(results: Results, job: Job[TrueError]) -> Share:
    return Share(job.result().error, _as_shown(results, job, risk=False))


def _risk(results: Results, job: Job[TrueError]) -> Figure:
    return Figure(job.result().risk, _as_shown(results, job, risk=True))


def _as_shown(results: Results, job: Job[TrueError], risk: bool) -> Estimate | None:
    if job.result().tolerance > 1e-6:  # Only then can the best possible change how it is written.
        assessment.best_possible(results)[risk].result()
    return true_figure(results, job, risk)


def _tested(results: Results, rule: Entry) -> Labels:
    made = _made(rule)
    if results.data.problem:
        return assessment.counted(results, made, results.data.test).result().confusion
    return validation.scored(results, rule).result().confusion


def _line(results: Results, rule: Entry) -> tuple[Vector, float]:
    classifier = _made(rule).classifier
    if len(results.data.names) != 2 or not hasattr(classifier, "coef_"):
        raise PatrecError(f"{rule.title} is not one line between two classes here.")
    return classifier.coef_[0], float(classifier.intercept_[0])


def _criteria(results: Results, rule: Entry) -> Criteria:
    return criteria(_line(results, rule)[0], _truth(results))


def _part(vector: Vector, j: int | None) -> Result:
    return tuple(vector.tolist()) if j is None else float(vector[j])
