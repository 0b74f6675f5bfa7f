"""Measure a classifier on rows that it has not seen.

A fresh copy of the model is fitted for every fold. So whatever it learns, a pipeline's scaling and
selection included, it learns without the rows on which it is then tested.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Labels, Matrix
from patrec.classifiers.reject import Reject
from patrec.errors import PatrecError
from patrec.estimators.classifier import Classifier
from patrec.estimators.labels import as_labels
from patrec.estimators.rules import BayesRule
from patrec.estimators.sample import Sample
from patrec.evaluation.foreign import Foreign
from patrec.evaluation.scores import REJECTED, UNTESTED, Score
from patrec.evaluation.splits import Split, k_fold
from patrec.numerics.choosing import arg_max
from patrec.problem import as_loss
from patrec.work import pausing, pieces, run_out


def cross_validate(
    model: object, X: ArrayLike, y: ArrayLike, split: Split | int = 10, **settings: Any
) -> Score:
    """The score over all folds, by default ten stratified ones. See `validating`.

    >>> from patrec import LDA
    >>> cross_validate(LDA(), [[0], [1], [2], [6], [7], [8]], list("aaabbb")).errors
    0
    """
    return run_out(validation_steps(model, X, y, split, **settings))


def validation_steps(
    model: object, X: ArrayLike, y: ArrayLike, split: Split | int = 10, **settings: Any
) -> Iterator[Score]:
    """The score so far, after each fold. `validating` explains the settings."""
    return (each for each in validating(model, X, y, split, **settings) if isinstance(each, Score))


def validating(
    model: object,
    X: ArrayLike,
    y: ArrayLike,
    split: Split | int = 10,
    *,
    class_names: Sequence[str] | None = None,
    feature_names: Sequence[str] | None = None,
    loss: ArrayLike | None = None,
    reject_cost: float | None = None,
) -> Iterator[Score | float]:
    """The score so far after each fold, and the share that is done at each pause within one.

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

    whole = reject_cost is None and len(sample.counts) == len(classes)
    if split.kind == "leave-one-out" and whole:
        # The fit to all rows gives the notes and refusals, which use the names.
        fitted = yield from pausing(copy(model).fitting(table, truth, **names), 0.0)
        decisions = yield from pausing(model.leaving_one_out(table, truth), 0.0)
        if decisions is not None:
            yield replace(score, decisions=decisions, notes=fitted.notes_)
            return

    for fold in range(count := len(split)):
        train, test = split.rows(fold)
        try:
            fitting = copy(model).fitting(table[train], truth[train], **names)
            fitted = yield from pausing(fitting, fold / count)
        except PatrecError as error:
            where = f"In fold {fold + 1} of {count}: " if fold else ""
            raise PatrecError(f"{where}{error}") from None
        notes = tuple(dict.fromkeys((*score.notes, *fitted.notes_)))[:5]
        deciding, decided = partial(decide, fitted, reject_cost=reject_cost), score.decisions.copy()
        for rows, chosen in pieces(deciding, table[test], fitted.batch):
            decided[test[rows]] = chosen
            yield (fold + rows.stop / len(test)) / count
        yield (score := replace(score, decisions=decided, progress=(fold + 1) / count, notes=notes))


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
        return np.asarray(np.append(fitted.classes_, REJECTED)[arg_max(scores.T)])
    return fitted.predict(X)
