"""How good each rule is: counted on the training and test points, and worked out from the truth."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from patrec.arrays import Labels
from patrec.evaluation import truth
from patrec.lab.data.samples import PointSet
from patrec.lab.jobs import NOTHING, Job, Progress
from patrec.lab.results import validation
from patrec.lab.results.results import Results
from patrec.lab.results.trained import Trained
from patrec.lab.scenario.examples import BEST
from patrec.problem import is_zero_one
from patrec.theory.bounds import Bound, bhattacharyya, chernoff
from patrec.work import pieces

AT_ONCE = 0.07
"""Of a rule's batch. Counting more points than this waits until a drag pauses."""


@dataclass(frozen=True, eq=False)
class Tally:
    wrong: Labels
    """The rows that were given to another class. A rejected row is not among them."""
    confusion: Labels
    """Counts by true class and choice, with a last column for "rejected"."""

    @property
    def total(self) -> int:
        return int(self.confusion.sum())

    @property
    def error(self) -> float:
        return len(self.wrong) / self.total


def tally(rule: Trained, sample: PointSet, classes: int) -> Iterator[Tally | Progress]:
    chosen = np.empty_like(sample.y)
    for rows, part in pieces(rule.choose, sample.X, rule.batch):
        chosen[rows] = part
        if rows.stop < len(sample):
            yield Progress(rows.stop / len(sample))
    counts = np.bincount(sample.y * (classes + 1) + chosen, minlength=classes * (classes + 1))
    wrong = np.flatnonzero((chosen != sample.y) & (chosen < classes))
    yield Tally(wrong, counts.reshape(classes, classes + 1))


def weighs_losses(results: Results) -> bool:
    """Whether the least risk is anything other than the least error."""
    return results.scenario.reject_cost is not None or not is_zero_one(results.data.loss)


def samples_to_count(results: Results) -> tuple[PointSet, PointSet | None]:
    """The training and test samples. A table's test rows are counted by its validation instead."""
    return results.data.training, results.data.test if results.data.problem else None


def counted(results: Results, rule: Trained, sample: PointSet | None) -> Job[Tally]:
    """The rule's tally on a sample. A small one is counted at once."""
    if not sample:
        return NOTHING
    job = results.job((rule, sample), lambda: tally(rule, sample, len(results.data.names)))
    return job.begin() if len(sample) <= AT_ONCE * rule.batch else job


def true_error(results: Results, rule: Trained) -> Job[truth.TrueError]:
    """The rule's true error. A first estimate is made at once if the rule is a polynomial."""
    problem = results.data.problem
    if problem is None:
        return NOTHING
    if isinstance(rule.decider, BEST.kind):
        job = best_possible(results)[1]
    else:
        job = results.job((rule, problem), lambda: truth.error_steps(rule.decider, problem))
    return job.begin() if rule.is_polynomial else job


def best_possible(results: Results) -> tuple[Job[truth.TrueError], Job[truth.TrueError]]:
    """The Bayes error and the Bayes risk, both without rejection."""
    problem = results.data.problem
    if problem is None:
        return NOTHING, NOTHING
    risk = results.job("Bayes risk", lambda: truth.bayes_risk_steps(problem))
    if is_zero_one(problem.loss):
        return risk, risk
    return results.job("Bayes error", lambda: truth.bayes_error_steps(problem)), risk


def begin_best_possible(results: Results) -> None:
    """Make a first estimate of both at once, if that is cheap."""
    bayes = results.made(BEST).latest
    if bayes and true_error(results, bayes).latest:
        best_possible(results)[0].begin()


def bounds(results: Results) -> Job[dict[str, Bound]]:
    """Upper bounds on the Bayes error, for the problems that have them."""
    problem = results.data.problem
    if problem is None:
        return NOTHING

    def steps() -> Iterator[dict[str, Bound]]:
        yield {"Bhattacharyya": bhattacharyya(problem), "Chernoff": chernoff(problem)}

    return results.job("bounds", steps)


def unfinished(results: Results) -> list[Job[Any]]:
    """The jobs that the errors still wait for, the most wanted first."""
    if results.doubt:
        return []
    rules = [entry.rule for entry in results.entries if entry.rule]
    samples = samples_to_count(results)
    counts = [counted(results, rule, sample) for sample in samples for rule in rules]
    scores = [validation.validated(results, entry) for entry in results.entries]
    truths = [*best_possible(results), *(true_error(results, rule) for rule in rules)]
    jobs: list[Job[Any]] = [*counts, *truths, *scores, *results.pending]
    return [job for job in (*jobs, bounds(results), validation.repeats(results)) if not job.done]
