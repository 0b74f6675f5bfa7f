"""The true error of any rule on a problem, and the least error and risk that any rule can have."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from numbers import Real
from weakref import WeakKeyDictionary

import numpy as np

from patrec.arrays import Matrix
from patrec.checks import frozen
from patrec.classifiers.bayes import Bayes
from patrec.distributions import Exponential, Gaussian
from patrec.errors import PatrecError, quoted
from patrec.estimates import Estimate
from patrec.evaluation.decider import Decider
from patrec.evaluation.methods.closed_form import closed_form
from patrec.evaluation.methods.enumeration import can_enumerate, enumeration
from patrec.evaluation.methods.fans import Fans
from patrec.evaluation.methods.roots import roots
from patrec.evaluation.methods.scan import scan
from patrec.evaluation.methods.simulation import Sampled, margin, simulation
from patrec.evaluation.methods.task import Choices, ErrorTask, Steps
from patrec.evaluation.naming import Naming, Predictor
from patrec.problem import Problem, as_loss, as_problem, is_zero_one
from patrec.work import run_out

_SIMULATED = 1e-3  # The default tolerance of a simulation.
_MOST_POLYNOMIALS = 14  # Exact boundaries cost the fourth power of this; beyond it, search wins.
_SCAN_BATCH = 5000  # A rule that decides fewer points than this in a step is too slow to search.


@dataclass(frozen=True, eq=False)
class TrueError:
    """What a rule does on the true distributions."""

    value: float
    """The figure that was asked for: the error or, from `bayes_risk`, the risk."""
    tolerance: float
    """The exact figure is within this of `value`."""
    method: str
    confusion: Matrix
    """P(chosen | true), a row for each true class; a last column holds any rejections."""
    error: float
    """The probability of a wrong decision. A rejection is not one."""
    rejected: float
    risk: float
    """The expected loss under the problem's loss matrix, with the cost of rejections."""
    risk_tolerance: float
    error_tolerance: float
    confusion_tolerance: Matrix

    def written(self, best: "TrueError | None" = None, risk: bool = False) -> Estimate:
        """The error or the risk, with no digit beyond its tolerance.

        Given the `best` possible, the rounding never puts a rule below that.
        """
        if risk:
            own = Estimate.number(self.risk, self.risk_tolerance)
        else:
            own = Estimate.share(self.error, self.error_tolerance)
        if best is self:
            return own.rounded_down()
        return own.at_least(best.written(best, risk)) if best and not self.rejected else own

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else str(self)


Least = Callable[[Problem, float | None], Iterator[TrueError]]

_FOUND = WeakKeyDictionary[Problem, dict[tuple[bool, float | None], TrueError]]()
"""Each problem's Bayes error and risk, which every simulated figure starts from."""


def true_error(rule: Predictor, problem: Problem, tolerance: float | None = None) -> TrueError:
    """The probability that the rule is wrong on a new point from the problem.

    `tolerance` is the accuracy to aim for; the result says what was reached, and how.

    >>> from patrec import LDA, Gaussian
    >>> problem = Problem([Gaussian([1, 1], np.eye(2)), Gaussian([3, 3], np.eye(2))])
    >>> result = true_error(LDA().design(problem), problem)
    >>> round(result.value, 7), result.method
    (0.0786496, 'closed form')
    """
    return run_out(error_steps(rule, problem, tolerance, Naming.on_problem(rule, problem)))


def bayes_error(problem: Problem, tolerance: float | None = None) -> TrueError:
    """The least error of any rule that never rejects: that of choosing the largest posterior."""
    return run_out(bayes_error_steps(problem, tolerance))


def bayes_risk(problem: Problem, tolerance: float | None = None) -> TrueError:
    """The least expected loss of any rule that never rejects, under the problem's loss."""
    return run_out(bayes_risk_steps(problem, tolerance))


def error_steps(
    rule: Predictor, problem: Problem, tolerance: float | None = None, naming: Naming | None = None
) -> Iterator[TrueError]:
    """`true_error` in steps of about 10 ms. Each yields the tightest result so far.

    Without a `naming`, a label that is a number is the number of a class, counted from 0.
    """
    measure = _Measure(Decider(rule, problem, naming), problem, _checked(tolerance), risk=False)
    return _tightening(measure.steps([bayes_error_steps, bayes_risk_steps]))


def bayes_error_steps(problem: Problem, tolerance: float | None = None) -> Iterator[TrueError]:
    """`bayes_error` in steps."""
    return _least(as_problem(problem, "The Bayes error"), _checked(tolerance), risk=False)


def bayes_risk_steps(problem: Problem, tolerance: float | None = None) -> Iterator[TrueError]:
    """`bayes_risk` in steps."""
    risk = not is_zero_one(as_problem(problem, "The Bayes risk").loss)
    return _least(problem, _checked(tolerance), risk)


def _checked(tolerance: float | None) -> float | None:
    if tolerance is not None and not (isinstance(tolerance, Real) and 0 < tolerance < np.inf):
        raise PatrecError(f"The tolerance must be a number above zero, not {quoted(tolerance)}.")
    return tolerance


def _least(problem: Problem, tolerance: float | None, risk: bool) -> Iterator[TrueError]:
    """The steps of the Bayes error or risk, until they end here or anywhere else."""
    found, key = _FOUND.setdefault(problem, {}), (risk, tolerance)
    if key not in found:
        rule = Bayes(loss=problem.loss if risk else as_loss(None, len(problem.priors)))
        # Half of the tolerance is left for the excess of any other rule.
        measure = _Measure(Decider(rule.design(problem), problem), problem, tolerance, risk, 0.5)
        for result in _tightening(measure.steps([bayes_error_steps] * risk)):
            yield result
            if key in found:
                break
        else:
            found[key] = result
            return
    yield found[key]


def _tightening(results: Iterator[TrueError | None]) -> Iterator[TrueError]:
    best = None
    for result in results:
        if result and (best is None or result.tolerance <= best.tolerance):
            best = result
        assert best is not None
        yield best


def _method(task: ErrorTask, tolerance: float | None) -> Steps | None:
    """The best method short of simulation, if there is one. Each has its own default tolerance."""
    rule, dimension = task.rule.polynomials, task.parts[0].dimension
    if rule is not None and (exact := closed_form(task, rule)) is not None:
        return iter([exact])
    if can_enumerate(task):
        return enumeration(task)
    if dimension <= 2 and task.all_parts_are(Gaussian, Exponential):
        if rule is not None and len(rule.b) <= _MOST_POLYNOMIALS:
            return roots(task, rule, Fans.of(task.parts), tolerance or 1e-6)
        # In the plane, a rule that keeps its sample has too ragged a boundary to follow.
        if task.rule.batch >= _SCAN_BATCH and (dimension == 1 or not task.rule.rows):
            return scan(task, Fans.of(task.parts), tolerance or 1e-4 / min(task.stake, 10))
    elif rule and rule.A is None and len(rule.b) == 3 and task.all_parts_are(Gaussian):
        # Three linear discriminants have two differences, so the rule sees only a plane.
        return roots(task, rule, Fans.of(task.parts, rule.b[1:] - rule.b[0]), tolerance or 1e-6)
    return None


class _Measure:
    """The work on one rule's error or, if `risk`, on its risk. It aims at a `share` of the
    tolerance."""

    def __init__(
        self, rule: Decider, problem: Problem, tolerance: float | None, risk: bool, share: float = 1
    ) -> None:
        self.problem, self.tolerance, self.risk, self.share = problem, tolerance, risk, share
        classes = len(problem.priors)
        mistakes = np.zeros((classes, rule.choices))
        losses = mistakes + (rule.reject_cost or 0)
        mistakes[:, :classes], losses[:, :classes] = 1 - np.eye(classes), problem.loss
        self.costs = mistakes, losses
        self.task = ErrorTask.of(rule, problem, self.costs[risk])

    def steps(self, floors: Sequence[Least]) -> Iterator[TrueError | None]:
        """By the best method, with simulation standing in wherever that does better.

        `floors` give the least error and then the least risk, to which simulation adds the excess.
        """
        task = self.task
        # Methods aim at probabilities, which the loss multiplies.
        aim = self.tolerance and self.share * self.tolerance / task.stake
        if (steps := _method(task, aim)) is not None:
            yield (latest := self._summary(next(steps) or next(simulation(task, (), share=0.1))))
            for choices in steps:
                yield None if choices is None else (latest := self._summary(choices))
            # A rule that is mostly noise, or hundreds of classes, can defeat the other methods.
            if latest.tolerance <= max(aim or 0, _SIMULATED) * task.stake:
                return
        yield from self._simulated(floors)

    def _simulated(self, floors: Sequence[Least]) -> Iterator[TrueError]:
        samples = simulation(self.task, self.costs[: len(floors)])
        first, least = next(samples), list[TrueError]()
        for place, floor in enumerate(floors):
            for result in floor(self.problem, self.tolerance):
                least[place:] = [result]
                yield self._summary(first, least)
        # Nothing is gained by making the excess much tighter than what it is added to.
        inherited = least[self.risk].tolerance if len(least) > self.risk else 0
        for sample in chain([first], samples):
            yield (result := self._summary(sample, least))
            # By default, a small figure is worked on until it has a leading digit.
            aim = self.tolerance or min(_SIMULATED * self.task.stake, abs(result.value) / 10)
            if result.tolerance <= max(self.share * aim, 2 * inherited):
                return

    def _summary(self, choices: Choices, least: Sequence[TrueError] = ()) -> TrueError:
        task, priors = self.task, self.problem.priors
        confusion = np.clip(task.weights @ choices.table, 0, 1)
        joint = priors[:, None] * confusion
        rejected = float(joint[:, len(priors) :].sum())
        figures = [(float((joint * c).sum()), choices.tolerance(task, c)) for c in self.costs]
        # A rule that rejects can do better than the best rule that never does.
        if isinstance(choices, Sampled) and not rejected:
            for place, (floor, excess) in enumerate(zip(least, choices.excesses, strict=False)):
                doubt = float(margin(excess)) + choices.unseen(task, self.costs[place])
                figures[place] = floor.value + float(excess.mean()), floor.tolerance + doubt
        (error, error_tolerance), (risk, risk_tolerance) = figures
        return TrueError(
            *figures[self.risk],
            method=choices.method,
            confusion=frozen(confusion),
            error=error,
            rejected=rejected,
            risk=risk,
            risk_tolerance=risk_tolerance,
            error_tolerance=error_tolerance,
            confusion_tolerance=choices.confusion_tolerance(task),
        )
