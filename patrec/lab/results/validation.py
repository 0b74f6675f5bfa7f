"""Where there is no truth, rules are tested on unseen rows, as `patrec evaluate` tests them."""

from collections.abc import Iterator

from patrec.errors import PatrecError
from patrec.evaluation import splits
from patrec.evaluation.repeats import repeats_note
from patrec.evaluation.scores import Score
from patrec.evaluation.validation import validating
from patrec.lab.data.samples import PointSet
from patrec.lab.jobs import NOTHING, Job, Progress
from patrec.lab.results.results import Entry, Results
from patrec.lab.results.trained import Trained, is_given, model_of, training
from patrec.lab.scenario.methods import RuleSpec
from patrec.work import pausing


def applies(results: Results) -> bool:
    return results.data.problem is None and len(results.data.names) > 1


def experiment(results: Results) -> tuple[PointSet, splits.Split]:
    """All the rows, and which of them are tested together."""
    training, test, plan = results.data.training, results.data.test, results.scenario.validation

    def make() -> tuple[PointSet, splits.Split]:
        if test:
            X, y, split = splits.stacked(training.X, training.y, test.X, test.y)
            return PointSet(X, y), split
        if plan.method == "hold-out":
            return training, splits.hold_out(training.y, plan.test_share, plan.seed)
        if plan.method == "leave-one-out":
            return training, splits.leave_one_out(training.y)
        return training, splits.k_fold(training.y, plan.folds, plan.seed)

    return results.data.memo(plan, make)


def check_unseen(results: Results, spec: RuleSpec) -> None:
    """Refuse to test a rule on rows that helped to make it, whatever the folds are."""
    if is_given(spec) and not results.data.test:
        raise PatrecError(
            "It was set with every row in view, so no row is left to test it. Open a test file."
        )


def validated(results: Results, entry: Entry) -> Job[Score]:
    """The rule's score on rows that it has not seen, or why it can have none."""
    try:
        if entry.rule and applies(results):
            check_unseen(results, entry.spec)
    except PatrecError as error:
        return Job.refused(str(error))
    return scored(results, entry)


def scored(results: Results, entry: Entry) -> Job[Score]:
    """The rule's score, with every step and the classifier fitted again for each fold.

    It comes only at the end: a sorted table's first folds are no fair estimate.
    """
    if entry.rule is None or not applies(results):
        return NOTHING
    data, scenario = results.data, results.scenario

    def steps() -> Iterator[Score | Progress]:
        rows, split = experiment(results)
        model = model_of(entry.spec, data)
        scores = validating(
            model,
            rows.X,
            rows.y,
            split,
            class_names=data.names,
            feature_names=data.features,
            loss=data.loss,
            reject_cost=scenario.reject_cost,
        )
        for score in scores:
            if not isinstance(score, Score):
                yield Progress(score)
            elif score.progress == 1:
                yield score

    return results.job((entry.spec, scenario.reject_cost, scenario.validation), steps)


def folds(results: Results, spec: RuleSpec) -> Iterator[tuple[Trained, PointSet] | None]:
    """For each fold, the rule that learnt from the other rows, and the rows that test it."""
    check_unseen(results, spec)
    data, (rows, split) = results.data, experiment(results)
    for fold in range(len(split)):
        learnt, tested = (PointSet(rows.X[part], rows.y[part]) for part in split.rows(fold))
        yield (yield from pausing(training(spec, data, sample=learnt), None)), tested


def repeats(results: Results) -> Job[str]:
    """The warning, if any, that tested rows also occur among those learnt from."""
    if not applies(results):
        return NOTHING

    def steps() -> Iterator[str]:
        rows, split = experiment(results)
        yield repeats_note(rows.X, split)

    return results.job(("repeats", results.scenario.validation), steps)
