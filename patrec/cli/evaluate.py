"""Compare classifiers on a table of your own."""

import re
import sys
from argparse import Namespace
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import numpy as np

from patrec import features, notation, tables
from patrec.arrays import Labels, Matrix
from patrec.cli.evaluate_arguments import DEFAULT_CLASSIFIERS, add_arguments
from patrec.cli.evaluate_report import Outcome, Predictions, Report, Steps, as_json
from patrec.cli.evaluate_text import as_text
from patrec.errors import PatrecError, quoted
from patrec.estimators import registry
from patrec.estimators.classifier import Classifier, PosteriorClassifier
from patrec.evaluation import splits
from patrec.evaluation.repeats import repeats_note
from patrec.evaluation.validation import cross_validate, decide
from patrec.problem import as_loss
from patrec.tables import Dataset

__all__ = ["add_arguments", "run"]


def run(args: Namespace) -> int:
    if args.output and not args.predict:
        raise PatrecError("--output saves predictions, so it needs --predict FILE.")
    if args.output and args.output.exists():
        raise PatrecError(f"{quoted(args.output, 200)} exists already. Choose a new name.")
    report = _evaluate(args)
    if args.output and report.predictions:
        _save(report.predictions, args.output)
        saved = f"The predictions are in {quoted(args.output, 200)}."
        report = replace(report, predictions=None, notes=[*report.notes, saved])
    text = as_json(report) if args.json else as_text(report)
    encoding = sys.stdout.encoding or "utf-8"  # a terminal's may lack some letters of a name
    print(text.encode(encoding, "backslashreplace").decode(encoding))
    return 0


def _evaluate(args: Namespace) -> Report:
    names = _items(args.classifiers or DEFAULT_CLASSIFIERS)
    chosen = {name: registry.parse(name) for name in names}
    steps = [features.parse(text) for text in _items(args.steps or "")]
    reject_cost = None if args.reject is None else notation.parse_number(args.reject)
    data = _training_data(args)
    unseen = tables.match(_open(args.predict, args), data) if args.predict else None
    X, y, classes, split, notes = _experiment(data, args)
    loss = as_loss(notation.parse_matrix(args.loss), len(classes)) if args.loss else None
    known: dict[str, Any] = {"class_names": classes, "feature_names": data.feature_names}

    outcomes = []
    for name, classifier in chosen.items():
        remarks = _give_costs(classifier, loss, reject_cost)
        model: Classifier = features.Pipeline(steps, classifier) if steps else classifier
        try:
            score = cross_validate(model, X, y, split, loss=loss, reject_cost=reject_cost, **known)
            predictions = None
            if unseen and data.y is not None:
                predictions = decide(model.fit(data.X, data.y, **known), unseen.X, reject_cost)
            outcomes.append(Outcome(name, score, (*remarks, *score.notes), predictions))
        except PatrecError as error:
            outcomes.append(Outcome(name, refusal=str(error)))
    if not any(outcome.score for outcome in outcomes):
        raise PatrecError(" ".join(dict.fromkeys(outcome.refusal for outcome in outcomes)))

    if not split.held_out:
        notes.insert(0, "These are training errors. They do not say how a rule does on new data.")
    stepped = predicted = None
    if steps:
        chain = features.Chain.fit(steps, data.X, data.y, **known)
        stepped = Steps(_items(args.steps), chain.feature_names)
    if unseen:
        notes += _notes_on(unseen)
        predicted = _predictions(unseen, classes, outcomes)
    priced = bool(args.loss or args.reject)
    return Report(data, classes, split, outcomes, notes, priced, stepped, predicted)


def _give_costs(
    classifier: Classifier, loss: Matrix | None, reject_cost: float | None
) -> list[str]:
    """Hand the loss to a classifier that takes one. The result says what it cannot heed."""
    if takes_loss := "loss" in classifier.get_params():
        classifier.set_params(loss=loss)
    if isinstance(classifier, PosteriorClassifier) or (loss is None and reject_cost is None):
        return []
    if takes_loss:
        return [] if reject_cost is None else ["It has no posteriors, so it never rejects."]
    return ["It has no posteriors, so it decides without regard to the costs."]


def _items(text: str) -> list[str]:
    """Split "lda,knn:k=3" at the commas before a name, not at those inside a setting."""
    parts = re.split(r",(?=\s*(?:[A-Za-z][\w-]*\s*)?(?:[:,]|$))", text)
    return [part.strip() for part in parts if part.strip()] or [text] * bool(text)


def _open(file: str, args: Namespace) -> tables.RawTable:
    given = {field.name: getattr(args, field.name) for field in fields(tables.Layout)}
    given["header"] = None if args.header is None else args.header == "yes"
    return tables.open_table(file, tables.Layout(**given))


def _training_data(args: Namespace) -> Dataset:
    opened = [_open(file, args) for file in args.files]

    def columns(values: list[str]) -> list[str]:
        lists = ([value] if value in opened[0].names else value.split(",") for value in values)
        return [name for names in lists for name in names if name.strip()]

    return tables.to_dataset(opened, args.label, columns(args.ignore), columns(args.keep))


def _experiment(
    data: Dataset, args: Namespace
) -> tuple[Matrix, Labels, tuple[str, ...], splits.Split, list[str]]:
    """All the rows, their classes, which of them are tested, and what the reader should know."""
    X, y, classes, notes = data.X, _labels(data), data.classes, list(data.notes)
    if args.test:
        test = tables.match(_open(args.test, args), data)
        if np.array_equal(X, test.X):
            notes.append("The test file is the same table.")
            return X, y, classes, splits.on_training(y), notes
        if test.y is None:
            raise PatrecError(
                f"{quoted(test.source.name)} has no classes in a column {quoted(data.label_name)}, "
                "so no errors can be counted. Add them, or classify it with --predict."
            )
        X, y, split = splits.stacked(X, y, test.X, test.y)
        classes = test.classes
        notes += _notes_on(test)
    elif args.on_training:
        split = splits.on_training(y)
    elif args.hold_out:
        split = splits.hold_out(y, notation.parse_number(args.hold_out), args.seed)
    elif (args.cv or "").lower() == "loo":
        split = splits.leave_one_out(y)
    else:
        split = splits.k_fold(y, notation.parse_integer(args.cv or "10"), args.seed)
    if warning := repeats_note(X, split):
        notes.append(warning)
    return X, y, classes, split, notes


def _notes_on(other: Dataset) -> list[str]:
    return [f"{quoted(other.source.name)}: {note}" for note in other.notes]


def _labels(data: Dataset) -> Labels:
    if data.y is None:
        raise PatrecError(
            f"No column of classes was found in {quoted(data.source.name)}. Name it with --label, "
            "give one file for each class, or use --predict for a table that has none."
        )
    return data.y


def _predictions(unseen: Dataset, classes: tuple[str, ...], outcomes: list[Outcome]) -> Predictions:
    """A column for each classifier, with a cell for every row of the file, left out or not."""
    lines = unseen.source.lines.tolist()
    columns: Predictions = {"line": lines}
    for outcome in outcomes:
        if outcome.predictions is not None:
            words = np.array([*classes, "(rejected)"])[outcome.predictions].tolist()
            by_line = dict(zip(unseen.lines.tolist(), words, strict=True))
            columns[outcome.name] = [by_line.get(line) for line in lines]
    return columns


def _save(columns: Predictions, path: Path) -> None:
    try:
        with path.open("xb") as file:
            file.write(tables.write_csv(list(columns), zip(*columns.values(), strict=True)))
    except OSError as error:
        raise PatrecError(f"{quoted(path, 200)} cannot be written: {error.strerror}.") from None
