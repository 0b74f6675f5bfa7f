"""Users' labels, checked and numbered."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from patrec.arrays import Labels
from patrec.errors import PatrecError, quoted

MOST_CLASSES = 1000


class DataConversionWarning(UserWarning):
    """Input was usable, but not in the shape asked for."""


def as_labels(y: ArrayLike | None, rows: int) -> NDArray[Any]:
    """One label for each row."""
    if y is None:
        raise PatrecError("A classifier requires y to be passed, but the target y is None.")
    try:
        labels = np.asarray(y)
    except ValueError:
        raise PatrecError("y must be one label for each row, not lists of them.") from None
    if labels.dtype.kind == "U" and isinstance(y, list | tuple):
        given = np.asarray(y, dtype=object)  # NumPy would turn a missing label into the class "nan"
        labels = labels if all(isinstance(label, str) for label in given.flat) else given
    if labels.ndim == 2 and labels.shape[1] == 1:
        message = "A column-vector y was passed when a 1d array was expected."
        warnings.warn(message, DataConversionWarning, stacklevel=2)
        labels = labels[:, 0]
    if labels.shape != (rows,):
        raise PatrecError(f"X has {rows} rows, so y needs {rows} labels, not shape {labels.shape}.")
    if not rows:
        raise PatrecError("X has no rows. At least one row of each class is needed.")
    return labels


def encode_labels(labels: NDArray[Any]) -> tuple[NDArray[Any], Labels]:
    """The distinct labels in order, and each row's place among them."""
    if labels.dtype.kind in "iu" and labels.min() >= 0 and labels.max() < MOST_CLASSES:
        small = labels.astype(np.intp, copy=False)  # counting is much faster than sorting
        present = np.bincount(small) > 0
        places = np.cumsum(present, dtype=np.intp) - 1
        return np.flatnonzero(present).astype(labels.dtype), places[small]
    try:
        classes, index = np.unique(labels, return_inverse=True)
    except TypeError:
        raise PatrecError(
            "Unknown label type: y mixes text, numbers or missing values. Use one kind of label."
        ) from None
    for label in classes.tolist():
        if label is None or (isinstance(label, float | complex) and not _is_whole(label)):
            raise PatrecError(
                f"Unknown label type: {quoted(label)} is continuous or missing. "
                "Labels must be whole numbers or text."
            )
    if len(classes) > MOST_CLASSES:
        raise PatrecError(
            f"y has {len(classes):,} different labels, and at most {MOST_CLASSES:,} classes are "
            "allowed. Check that it is the column of classes."
        )
    return classes, index


def _is_whole(number: float | complex) -> bool:
    return isinstance(number, float) and number.is_integer()
