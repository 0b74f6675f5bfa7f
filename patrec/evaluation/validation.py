"""Measure a classifier on rows that it has not seen.

A fresh copy of the model is fitted for every fold. So whatever it learns, a pipeline's scaling and
selection included, it learns without the rows on which it is then tested.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Labels, Matrix, arg_max, pick
from patrec.classifiers.reject import Reject
from patrec.errors import PatrecError
from patrec.estimators.classifier import Classifier
from patrec.estimators.labels import as_labels
from patrec.estimators.rules import BayesRule
from patrec.estimators.sample import Sample
from patrec.evaluation.foreign import Foreign
from patrec.evaluation.pieces import query_cost, run_out
from patrec.evaluation.scores import REJECTED, UNTESTED, Score
from patrec.evaluation.splits import Split, k_fold
from patrec.evaluation.work import MOST_WORK, check_job, check_work
from patrec.problem import as_loss


def cross_validate(
    model: object, X: ArrayLike, y: ArrayLike, split: Split | int = 10, **settings: Any
) -> Score:
    """The score over all folds, by default ten stratified ones. See `validation_steps`.

    >>> from patrec import LDA
    >>> cross_validate(LDA(), [[0], [1], [2], [6], [7], [8]], list("aaabbb")).errors
    0
    """
    return run_out(validation_steps(model, X, y, split, **settings))


def validation_steps(
    model: object,
    X: ArrayLike,
    y: ArrayLike,
    split: Split | int = 10,
    *,
    class_names: Sequence[str] | None = None,
    feature_names: Sequence[str] | None = None,
    loss: ArrayLike | None = None,
    reject_cost: float | None = None,
    most_work: float = MOST_WORK,
    step_work: float = MOST_WORK,
) -> Iterator[Score]:
    """The score so far, after each fold, and within one whenever `step_work` has gone on testing.

    `model` is any object with `fit` and `predict`, and `split` may be a number of folds.
    `loss` prices the decisions; it defaults to the model's own. With `reject_cost`, a rule that has
    posteriors declines wherever that is cheaper. `class_names[k]` names the label k.
    """
    sample = Sample.of(X, y, None, None, class_names, feature_names)
    table = sample.X
    classes = tuple(sample.task.names if class_names is None else class_names)
    truth = sample.y if class_names is None else as_labels(y, len(table)).astype(np.intp)
    split = split if isinstance(split, Split) else k_fold(truth, split)
    if not isinstance(model, Classifier):
        labels = sample.task.classes if class_names is None else np.arange(len(classes))
        model = Foreign(model, labels)
    if len(split.fold) != len(table):
        raise PatrecError(f"The split is for {len(split.fold)} rows, but X has {len(table)}.")
    if not len(split):
        raise PatrecError("The split has no rows to test.")
    if len(sample.counts) < 2:
        raise PatrecError(
            f"Every row is of {sample.task.name(0)}. At least two classes are needed."
        )
    prices = _prices(model, loss, reject_cost, len(classes))
    score = Score(classes, truth, np.full(len(table), UNTESTED), prices, split.held_out)
    names = {"class_names": classes, "feature_names": sample.task.feature_names}

    shortcut = getattr(model, "leave_one_out", None) if reject_cost is None else None
    if split.kind == "leave-one-out" and shortcut and len(sample.counts) == len(classes):
        work = 3 * model.cost(len(table), table.shape[1], len(classes), len(table))
        check_work(work, model.title, most=most_work)
        whole = copy(model).fit(table, truth, **names)  # for notes and refusals that use the names
        if (decisions := shortcut(table, truth)) is not None:
            yield replace(score, decisions=decisions, notes=whole.notes_)
            return

    check_job(model, table, len(classes), split, most_work)
    for fold in range(count := len(split)):
        train, test = split.rows(fold)
        try:
            fitted = copy(model).fit(table[train], truth[train], **names)
        except PatrecError as error:
            where = f"In fold {fold + 1} of {count}: " if fold else ""
            raise PatrecError(f"{where}{error}") from None
        notes = tuple(dict.fromkeys((*score.notes, *fitted.notes_)))[:5]
        work = len(test) * query_cost(model, len(train), table.shape[1], len(classes))
        parts = np.array_split(test, max(min(int(work / step_work), len(test) // 16), 1))
        for done, rows in enumerate(parts, start=1):
            decisions = score.decisions.copy()
            decisions[rows] = decide(fitted, table[rows], reject_cost)
            progress = (fold + done / len(parts)) / count
            yield (score := replace(score, decisions=decisions, progress=progress, notes=notes))


def _prices(
    model: Classifier, loss: ArrayLike | None, reject_cost: float | None, classes: int
) -> Matrix:
    """loss[true][chosen], with a last column for rejecting."""
    if reject_cost is not None and not (
        isinstance(reject_cost, Real) and 0 <= reject_cost < np.inf
    ):
        raise PatrecError("The cost of rejecting must be a number, and cannot be negative.")
    if loss is None:
        loss = getattr(getattr(model, "classifier", model), "loss", None)
    return np.column_stack([as_loss(loss, classes), np.full(classes, reject_cost or 0.0)])


def decide(fitted: Classifier, X: Matrix, reject_cost: float | None = None) -> Labels:
    """The labels that a fitted model chooses, with REJECTED where it can and should decline."""
    if reject_cost is not None and isinstance(fitted.rule_, BayesRule):
        scores = Reject(fitted, reject_cost).scores(X)
        return pick(np.append(fitted.classes_, REJECTED), arg_max(scores.T))
    return fitted.predict(X)
