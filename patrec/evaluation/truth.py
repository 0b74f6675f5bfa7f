"""The true error of any rule on a problem, and the least error and risk that any rule can have."""

from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Real

import numpy as np

from patrec.arrays import Matrix, frozen
from patrec.classifiers.bayes import Bayes
from patrec.distributions import Exponential, Gaussian
from patrec.errors import PatrecError, quoted
from patrec.evaluation.decider import Decider, Predictor
from patrec.evaluation.methods.closed_form import closed_form
from patrec.evaluation.methods.enumeration import can_enumerate, enumeration
from patrec.evaluation.methods.fans import Fans
from patrec.evaluation.methods.roots import roots
from patrec.evaluation.methods.scan import scan
from patrec.evaluation.methods.simulation import simulation
from patrec.evaluation.methods.task import Choices, Steps, Task
from patrec.evaluation.pieces import run_out
from patrec.problem import Problem, as_problem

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

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else str(self)


def true_error(rule: Predictor, problem: Problem, tolerance: float | None = None) -> TrueError:
    """The probability that the rule is wrong on a new point from the problem.

    `tolerance` is the accuracy to aim for; the result says what was reached, and how.

    >>> from patrec import LDA, Gaussian
    >>> problem = Problem([Gaussian([1, 1], np.eye(2)), Gaussian([3, 3], np.eye(2))])
    >>> result = true_error(LDA().design(problem), problem)
    >>> round(result.value, 7), result.method
    (0.0786496, 'closed form')
    """
    return run_out(error_steps(rule, problem, tolerance))


def bayes_error(problem: Problem, tolerance: float | None = None) -> TrueError:
    """The least error of any rule that never rejects: that of choosing the largest posterior."""
    return run_out(bayes_error_steps(problem, tolerance))


def bayes_risk(problem: Problem, tolerance: float | None = None) -> TrueError:
    """The least expected loss of any rule that never rejects, under the problem's loss."""
    return run_out(bayes_risk_steps(problem, tolerance))


def error_steps(
    rule: Predictor, problem: Problem, tolerance: float | None = None
) -> Iterator[TrueError]:
    """`true_error` in steps of about 10 ms. Each yields the tightest result so far."""
    return _steps(Decider(rule, problem), problem, tolerance, risk=False)


def bayes_error_steps(problem: Problem, tolerance: float | None = None) -> Iterator[TrueError]:
    """`bayes_error` in steps."""
    mistakes = 1 - np.eye(len(as_problem(problem, "The Bayes error").priors))
    return error_steps(Bayes(loss=mistakes).design(problem), problem, tolerance)


def bayes_risk_steps(problem: Problem, tolerance: float | None = None) -> Iterator[TrueError]:
    """`bayes_risk` in steps."""
    rule = Bayes().design(as_problem(problem, "The Bayes risk"))
    return _steps(Decider(rule, problem), problem, tolerance, risk=True)


def _method(task: Task, tolerance: float | None) -> Steps | None:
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


def _choices(task: Task, tolerance: float | None) -> Steps:
    """The best method's steps, with simulation standing in wherever that does better."""
    rough = tolerance or _SIMULATED
    if (steps := _method(task, tolerance)) is not None:
        latest = next(steps) or next(simulation(task, rough, share=0.1))
        assert latest is not None
        yield latest
        for choices in steps:
            latest = choices or latest
            yield choices
        # A rule that is mostly noise, or hundreds of classes, can defeat the other methods.
        if latest.tolerance(task, task.costs) <= max(rough, _SIMULATED) * task.stake:
            return
    yield from simulation(task, rough)


def _steps(
    rule: Decider, problem: Problem, tolerance: float | None, *, risk: bool
) -> Iterator[TrueError]:
    if tolerance is not None and not (isinstance(tolerance, Real) and 0 < tolerance < np.inf):
        raise PatrecError(f"The tolerance must be a number above zero, not {quoted(tolerance)}.")
    classes = len(problem.priors)
    mistakes = np.zeros((classes, rule.choices))
    losses = mistakes + (rule.reject_cost or 0)
    mistakes[:, :classes], losses[:, :classes] = 1 - np.eye(classes), problem.loss
    task = Task.of(rule, problem, losses if risk else mistakes)

    def summary(choices: Choices) -> TrueError:
        confusion = np.clip(task.weights @ choices.table, 0, 1)
        joint = problem.priors[:, None] * confusion
        error, expected = float((joint * mistakes).sum()), float((joint * losses).sum())
        return TrueError(
            value=expected if risk else error,
            tolerance=choices.tolerance(task, task.costs),
            method=choices.method,
            confusion=frozen(confusion),
            error=error,
            rejected=float(joint[:, classes:].sum()),
            risk=expected,
            risk_tolerance=choices.tolerance(task, losses),
        )

    def tightening() -> Iterator[TrueError]:
        # Methods aim at probabilities, which the loss multiplies.
        aim = tolerance and tolerance / task.stake
        best = None
        for choices in _choices(task, aim):
            if choices is not None:
                result = summary(choices)
                best = result if best is None or result.tolerance <= best.tolerance else best
            assert best is not None
            yield best

    return tightening()
