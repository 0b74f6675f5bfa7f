"""The public data files, which lie beside the checkout and not in it."""

from pathlib import Path
from typing import NamedTuple

import pytest

FOLDER = Path(__file__).parents[2] / "shared" / "data"


def shared_data(name=""):
    """The path of one file, or of their folder. A test that asks for an absent one is skipped."""
    if not (FOLDER / name).exists():
        pytest.skip(f"../shared/data/{name} is absent")
    return FOLDER / name


class Known(NamedTuple):
    """Error counts with maximum-likelihood covariances, empirical priors and no penalty."""

    training: str
    test: str | None
    """None where the errors are counted on the training rows."""
    tested: int
    errors: dict[str, int]


def _counts(lda, qda, naive, others):
    return {"lda": lda, "qda": qda, "naive-bayes": naive, **others}


_SYNTH = {"logistic": 114, "knn:k=1": 150, "knn:k=3": 134, "knn:k=5": 130, "euclidean": 287}
_VOWEL = {"least-squares": 308, "logistic": 237, "knn:k=1": 202}
_KNOWN = [
    Known("synth.tr", "synth.te", 1000, _counts(108, 102, 101, _SYNTH)),
    Known("vowel.train", "vowel.test", 462, _counts(257, 244, 249, _VOWEL)),
    Known("iris.data", None, 150, _counts(3, 3, 6, {"euclidean": 11})),
    Known("iris.arff", None, 150, _counts(3, 3, 6, {"euclidean": 11})),
    Known("seeds_dataset.txt", None, 210, _counts(7, 9, 19, {"euclidean": 20})),
    Known("breast-cancer-wisconsin.data", None, 683, _counts(27, 28, 25, {"logistic": 21})),
]
each_known = pytest.mark.parametrize("known", _KNOWN, ids=lambda known: known.training)
