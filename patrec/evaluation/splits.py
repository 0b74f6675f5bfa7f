"""Ways to set rows aside for testing."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Labels, Matrix
from patrec.errors import PatrecError
from patrec.estimators.labels import as_labels, encode_labels
from patrec.options import Option
from patrec.streams import Stream

FOLDS = Option(
    "folds",
    "Folds",
    "integer",
    "Each fold is tested by a rule that learnt from the others.",
    low=2,
    span=(2, 20),
)
TEST_SHARE = Option(
    "test_share",
    "Share held out",
    "number",
    "The share of each class that is kept for testing.",
    low=0.01,
    high=0.99,
    span=(0.1, 0.5),
)


@dataclass(frozen=True, eq=False)
class Split:
    """Says which rows are tested together, by a rule that learns from all the other rows."""

    kind: Literal["k-fold", "leave-one-out", "hold-out", "test-file", "training"]
    title: str
    fold: Labels
    """For each row, the fold in which it is tested; -1 if it is only ever learnt from."""

    def __len__(self) -> int:
        return int(self.fold.max()) + 1

    @property
    def held_out(self) -> bool:
        """Whether the error is measured on unseen rows, and so says how good a rule is."""
        return self.kind != "training"

    def rows(self, fold: int) -> tuple[Labels, Labels]:
        """The training rows and the test rows of one fold."""
        test = np.flatnonzero(self.fold == fold)
        return np.flatnonzero(self.fold != fold) if self.held_out else test, test


def k_fold(y: ArrayLike, folds: int = 10, seed: int = 0) -> Split:
    """Stratified folds: each class is shuffled, and its rows are dealt out in turn."""
    FOLDS.check(folds)
    order = np.concatenate(_shuffled_classes(y, seed))
    if folds >= len(order):
        return leave_one_out(y)
    fold = np.empty(len(order), dtype=np.intp)
    fold[order] = np.arange(len(order)) % folds
    return Split("k-fold", f"stratified {folds}-fold cross-validation, seed {seed}", fold)


def leave_one_out(y: ArrayLike) -> Split:
    if np.size(y) < 2:
        raise PatrecError("Cross-validation needs at least two rows.")
    return Split("leave-one-out", "leave-one-out cross-validation", np.arange(np.size(y)))


def hold_out(y: ArrayLike, test_share: float = 0.3, seed: int = 0) -> Split:
    """One test set with this share of every class. Each class keeps a row to learn from."""
    TEST_SHARE.check(test_share)
    fold = np.full(np.size(y), -1, dtype=np.intp)
    for rows in _shuffled_classes(y, seed):
        fold[rows[: min(int(test_share * len(rows) + 0.5), len(rows) - 1)]] = 0
    if fold.max() < 0:
        raise PatrecError("That share leaves no row to test. Raise it, or use leave-one-out.")
    return Split("hold-out", f"stratified hold-out of {100 * test_share:.3g}%, seed {seed}", fold)


def given_test(training_rows: int, test_rows: int) -> Split:
    """For a table made of the training rows and then the rows of a test file."""
    return Split("test-file", "a separate test set", np.repeat([-1, 0], [training_rows, test_rows]))


def stacked(X: Matrix, y: Labels, X_test: Matrix, y_test: Labels) -> tuple[Matrix, Labels, Split]:
    """Training and test rows as one table, with the split that parts them again."""
    return np.vstack([X, X_test]), np.concatenate([y, y_test]), given_test(len(y), len(y_test))


def on_training(y: ArrayLike) -> Split:
    """Test on the very rows that were learnt. This flatters every rule, flexible ones most."""
    return Split("training", "the training rows themselves", np.zeros(np.size(y), dtype=np.intp))


def _shuffled_classes(y: ArrayLike, seed: int) -> list[Labels]:
    """Each class's rows in random order. The classes' names play no part."""
    if not np.size(y):
        raise PatrecError("There are no rows to split.")
    _, index = encode_labels(as_labels(y, np.size(y)))
    _, first = np.unique(index, return_index=True)
    order = Stream(seed, "split").permutation(len(index))
    return [order[index[order] == k] for k in np.argsort(first)]
