"""Refuse a job that would take too long, before it starts."""

from patrec.arrays import Matrix
from patrec.errors import PatrecError
from patrec.estimators.classifier import Classifier
from patrec.evaluation.splits import Split

MOST_WORK = 2e11
"""In arithmetic operations: a few minutes."""
_WORK_OF_A_FIT = 1e6  # however small the sample
_FEWER = "Use fewer rows or features, or a faster method such as LDA."


def check_work(work: float, what: str, remedy: str = _FEWER, most: float = MOST_WORK) -> None:
    """Refuse a job before it starts, rather than leave the user waiting."""
    if work > most:
        raise PatrecError(
            f"{what} is too large a job here: {work / most:,.1f} times the limit. {remedy}"
        )


def check_job(model: Classifier, X: Matrix, classes: int, split: Split, most: float) -> None:
    """Refuse a cross-validation that is too large, and name a smaller one that is not."""

    def work(train: int, test: int) -> float:
        return model.cost(train, X.shape[1], classes, test) + _WORK_OF_A_FIT + X.size

    rows, remedy = len(X), _FEWER
    if len(split) > 10 and 10 * work(rows - rows // 10, rows // 10) <= most:
        remedy = "Use 10 folds."
    elif len(split) > 1 and work(rows - rows // 10, rows // 10) <= most:
        remedy = "Use a hold-out of 10% instead of folds."
    train, test = split.rows(0)
    check_work(len(split) * work(len(train), len(test)), model.title, remedy, most)
