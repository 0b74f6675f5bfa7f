"""The closed vocabulary of lessons. Each figure comes from the same jobs as the page's own tables.

A parameter's name says what it takes: `k` and `other` a class, `i` and `j` a feature, `x` a point
(the probe if none is given), `rule` one of the scenario's classifiers, and `name` a word.
"""

import math
from collections import deque
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from patrec.arrays import Labels, Vector
from patrec.distributions import Covariance
from patrec.errors import PatrecError, quoted
from patrec.evaluation.roc import true_roc
from patrec.evaluation.truth import TrueError
from patrec.lab.estimates import Estimate
from patrec.lab.jobs import Job
from patrec.lab.quiz.values import Figure, Pick, Result, Share
from patrec.lab.studies import assessment, validation
from patrec.lab.studies.error_rates import true_figure
from patrec.lab.studies.study import Entry, Study
from patrec.lab.studies.trained import Trained
from patrec.lab.views import VIEWS, sums
from patrec.problem import Problem
from patrec.theory.linear import Criteria, criteria

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Result])

QUANTITIES: dict[str, Callable[..., Result]] = {}


def quantity(function: F) -> F:
    QUANTITIES[function.__name__] = function
    return function


@quantity
def probe(study: Study) -> tuple[float, ...]:
    return tuple(study.probe.tolist())


@quantity
def features(study: Study) -> int:
    return study.world.dimension


@quantity
def rows(study: Study, k: int | None = None) -> int:
    y = study.world.training.y
    return len(y) if k is None else int(np.sum(y == k))


@quantity
def test_rows(study: Study) -> int:
    if not validation.applies(study):
        return len(study.world.test or ())
    return int(np.count_nonzero(validation.experiment(study)[1].fold >= 0))


@quantity
def prior(study: Study, k: int) -> float:
    return float(_truth(study).priors[k])


@quantity
def loss(study: Study, k: int, other: int) -> float:
    return float(study.world.loss[k, other])


@quantity
def mean(study: Study, k: int, j: int | None = None) -> Result:
    return _part(_truth(study).distributions[k].mean, j)


@quantity
def covariance(study: Study, k: int, i: int, j: int) -> float:
    return float(_truth(study).distributions[k].cov[i, j])


@quantity
def correlation(study: Study, k: int, i: int, j: int) -> float:
    return covariance(study, k, i, j) / math.sqrt(
        covariance(study, k, i, i) * covariance(study, k, j, j)
    )


@quantity
def eigenvalue(study: Study, k: int, j: int) -> float:
    return float(np.linalg.eigvalsh(_truth(study).distributions[k].cov)[::-1][j])


@quantity
def deviation(study: Study, j: int) -> float:
    return float(study.world.training.X[:, j].std())


@quantity
def density(study: Study, k: int, x: Vector) -> float:
    return float(_truth(study).distributions[k].pdf(x[None])[0])


@quantity
def joint(study: Study, k: int, x: Vector) -> float:
    return float(_truth(study).joint(x[None])[0, k])


@quantity
def posterior(study: Study, k: int, x: Vector) -> float:
    return float(_truth(study).posterior(x[None])[0, k])


@quantity
def euclidean_distance(study: Study, k: int, x: Vector) -> float:
    return math.dist(x, _truth(study).distributions[k].mean)


@quantity
def mahalanobis_distance(study: Study, k: int, x: Vector) -> float:
    p = _truth(study).distributions[k]
    return math.hypot(*Covariance(p.cov).whitener @ (x - p.mean))


@quantity
def bayes_error(study: Study) -> Share:
    return _share(study, assessment.best_possible(study)[0])


@quantity
def bayes_risk(study: Study) -> float:
    return _risk(study, assessment.best_possible(study)[1])


@quantity
def choice(study: Study, rule: Entry, x: Vector) -> Pick:
    names = study.world.names + ("it rejects",) * (study.scenario.reject_cost is not None)
    return Pick(int(_made(rule).choose(x[None])[0]) + 1, names)


@quantity
def belief(study: Study, rule: Entry, k: int, x: Vector) -> float:
    made = _made(rule)
    if not made.has_posteriors:
        raise PatrecError(f"{rule.title} has no posteriors.")
    beliefs = dict(zip(made.outcomes.tolist(), made.posterior(x[None])[0], strict=False))
    return float(beliefs.get(k, 0))  # The sample may have lacked the class.


@quantity
def true_error(study: Study, rule: Entry) -> Share:
    return _share(study, _true(study, rule))


@quantity
def risk(study: Study, rule: Entry) -> float:
    return _risk(study, _true(study, rule))


@quantity
def rate(study: Study, rule: Entry, k: int, other: int) -> Share:
    found = _finished(_true(study, rule))
    value, tolerance = float(found.confusion[k, other]), float(found.confusion_tolerance[k, other])
    return Share(value, Estimate.share(value, tolerance, 1))


@quantity
def auc(study: Study, rule: Entry) -> float:
    roc = true_roc(_made(rule).classifier, _truth(study))
    return Figure(roc.auc, Estimate.number(roc.auc, roc.auc_tolerance))


@quantity
def training_error(study: Study, rule: Entry) -> Share:
    return Share(_finished(assessment.counted(study, _made(rule), study.world.training)).error)


@quantity
def test_error(study: Study, rule: Entry) -> Share:
    counts = _tested(study, rule)
    return Share(float(counts[:, :-1].sum() - np.trace(counts)) / int(counts.sum()))


@quantity
def confused(study: Study, rule: Entry, k: int, other: int) -> int:
    return int(_tested(study, rule)[k, other])


@quantity
def best(study: Study, *rule: Entry) -> Pick:
    errors = [(true_error if study.world.problem else test_error)(study, each) for each in rule]
    if sum(error < min(errors) + 1e-4 for error in errors) > 1:
        raise PatrecError("Two of these rules are equally good, so neither is the best.")
    return Pick(int(np.argmin(errors)) + 1, tuple(each.title for each in rule))


@quantity
def V(study: Study, rule: Entry, j: int | None = None) -> Result:
    return _part(_line(study, rule)[0], j)


@quantity
def v0(study: Study, rule: Entry) -> float:
    return _line(study, rule)[1]


@quantity
def fisher_criterion(study: Study, rule: Entry) -> float:
    return _criteria(study, rule).fisher


@quantity
def weighted_criterion(study: Study, rule: Entry) -> float:
    return _criteria(study, rule).prior_weighted


@quantity
def kept(study: Study) -> str:
    return ", ".join(study.world.transformed().features)


@quantity
def features_kept(study: Study) -> int:
    return study.world.transformed().dimension


@quantity
def option(study: Study, rule: Entry, name: str) -> Result:
    options = _made(rule).last.get_params()
    if name not in options:
        raise PatrecError(f"{rule.title} has no option {quoted(name)}.")
    if not isinstance(value := options[name], int | float | str | tuple):
        raise PatrecError(f"The {name} of {rule.title} has not been set.")
    return value


@quantity
def setting(study: Study, name: str) -> Result:
    known = {each.option.name: each for view in VIEWS.values() for each in view.settings}
    value: Result | None = known[name].of(study.scenario) if name in known else None
    if value is None:
        raise PatrecError(f"No view has a value for a setting {quoted(name)}.")
    return value


@quantity
def bell_gap(study: Study) -> Share:
    return Share(sums.gap(sums.standardised(study.scenario)))


def _truth(study: Study) -> Problem:
    if study.world.problem is None:
        raise PatrecError("This needs the true distributions, and a table has none.")
    return study.world.problem


def _made(rule: Entry) -> Trained:
    if rule.rule is None:
        raise PatrecError(rule.refusal)
    return rule.rule


def _finished(job: Job[T]) -> T:
    deque(job, maxlen=0)
    if job.latest is None:
        raise PatrecError("The lab has no such figure for this scenario.")
    return job.latest


def _true(study: Study, rule: Entry) -> Job[TrueError]:
    _truth(study)
    return assessment.true_error(study, _made(rule))


def _share(study: Study, job: Job[TrueError]) -> Share:
    return Share(_finished(job).error, _as_shown(study, job, risk=False))


def _risk(study: Study, job: Job[TrueError]) -> Figure:
    return Figure(_finished(job).risk, _as_shown(study, job, risk=True))


def _as_shown(study: Study, job: Job[TrueError], risk: bool) -> Estimate | None:
    if _finished(job).tolerance > 1e-6:  # Only then can the best possible change how it is written.
        _finished(assessment.best_possible(study)[risk])
    return true_figure(study, job, risk)


def _tested(study: Study, rule: Entry) -> Labels:
    made = _made(rule)
    if study.world.problem:
        return _finished(assessment.counted(study, made, study.world.test)).confusion
    return _finished(validation.scored(study, rule)).confusion


def _line(study: Study, rule: Entry) -> tuple[Vector, float]:
    classifier = _made(rule).classifier
    if len(study.world.names) != 2 or not hasattr(classifier, "coef_"):
        raise PatrecError(f"{rule.title} is not one line between two classes here.")
    return classifier.coef_[0], float(classifier.intercept_[0])


def _criteria(study: Study, rule: Entry) -> Criteria:
    return criteria(_line(study, rule)[0], _truth(study))


def _part(vector: Vector, j: int | None) -> Result:
    return tuple(vector.tolist()) if j is None else float(vector[j])
