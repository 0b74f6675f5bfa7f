"""Files become samples, or get as far as they can and say what is in the way."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from patrec.errors import PatrecError, UnsettledError, quoted
from patrec.lab.data.samples import Data, PointSet
from patrec.lab.scenario.families import Rows
from patrec.lab.scenario.methods import StepSpec
from patrec.lab.scenario.scenario import File, Tables
from patrec.problem import as_loss
from patrec.tables import Dataset, RawTable, builtin, match, to_dataset
from patrec.tables.limits import MOST_CLASSES


@dataclass(frozen=True, eq=False)
class Reading:
    tables: tuple[RawTable, ...] = ()
    training: Dataset | None = None
    test: Dataset | None = None
    doubt: str = ""
    """Why there is no data yet."""
    options: tuple[str, ...] = ()
    """The reader's options that might settle the doubt."""

    @property
    def classes(self) -> tuple[str, ...]:
        """A test file may add to those of the training data."""
        return dataset.classes if (dataset := self.test or self.training) else ()

    @property
    def hopeless(self) -> bool:
        """Whether the files are no table, or past a limit: no option can then settle the doubt."""
        if "label" in self.options:
            columns = self.tables[0].columns
            return not any(1 < len(column.levels[0]) <= MOST_CLASSES for column in columns)
        return bool(self.doubt) and not self.options

    def data(self, loss: Rows | None, steps: tuple[StepSpec, ...]) -> Data:
        if self.doubt or self.training is None:
            raise PatrecError(self.doubt)
        names, features = self.classes, self.training.feature_names
        samples = _sample(self.training), _sample(self.test) if self.test else None
        return Data(names, features, as_loss(loss, len(names) or 1), None, *samples, steps)


def read(source: Tables, table: Callable[[File], RawTable]) -> Reading:
    reading = Reading()
    try:
        tables = [builtin.CATALOGUE[source.builtin].table()] if source.builtin else []
        reading = Reading((*tables, *map(table, source.files)))
        label, labelled = source.label or None, source.label != ""
        training = to_dataset(reading.tables, label, source.ignore, source.keep, labelled)
        reading = replace(reading, training=training)
        if source.test:
            reading = replace(reading, test=_test_set(table(source.test), training))
    except UnsettledError as error:
        return replace(reading, doubt=str(error), options=error.options)
    except PatrecError as error:
        return replace(reading, doubt=str(error))
    return reading


def _test_set(table: RawTable, training: Dataset) -> Dataset:
    if training.y is None:
        raise UnsettledError(
            "Testing needs classes. Choose their column with the option “label”.", "label"
        )
    test = match(table, training)
    if test.y is None:
        raise PatrecError(
            f"{quoted(table.name)} holds no classes, so nothing can be tested on it. "
            "To have its rows classified, use “Classify a file”."
        )
    if np.array_equal(test.X, training.X):
        raise PatrecError(
            f"{quoted(table.name)} holds the training rows themselves, so it would flatter every "
            "rule. Without a test file, the rules are cross-validated."
        )
    return test


def _sample(dataset: Dataset) -> PointSet:
    return PointSet(
        dataset.X, np.zeros(len(dataset.X), np.intp) if dataset.y is None else dataset.y
    )
