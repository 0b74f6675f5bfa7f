"""An iterative method is a generator of steps. `fit` runs it out, and the lab plays it."""

from collections.abc import Generator, Mapping, Sequence
from types import MappingProxyType
from typing import Generic, TypeAlias, TypeVar

from patrec.arrays import Labels, Matrix
from patrec.estimators.description import Described

Result = TypeVar("Result", bound=Described)


class Step(Generic[Result]):
    """What a method has learnt so far, and what to show of it.

    The lab keeps every step of a run, and `fit` looks only at the last. So whatever is slow to work
    out, or grows with the sample, belongs in a property of a subclass.
    """

    result: Result
    """The rule, partition or transform so far."""
    measures: Mapping[str, float] = MappingProxyType({})
    """Plotted against the step on one axis, which the first names. An "error" is a share."""
    caption: str = ""
    rows: Mapping[str, Labels] = MappingProxyType({})
    """Training rows to point out, by what the legend calls them."""
    groups: Sequence[str] = ()
    """The names of the clusters or components that the rows are shared among, if there are any."""
    progress: float | None = None
    """The share of the allowed steps that have been taken."""

    def __init__(
        self,
        result: Result,
        measures: Mapping[str, float],
        caption: str = "",
        rows: Mapping[str, Labels] | None = None,
        progress: float | None = None,
    ) -> None:
        self.result, self.measures, self.caption = result, measures, caption
        self.rows, self.progress = rows or {}, progress

    def shares(self, rows: Labels) -> Matrix:
        """(rows, groups): how much each of these training rows belongs to each group."""
        raise NotImplementedError("A step that has groups says how the rows are shared.")


Steps: TypeAlias = Generator[Step[Result] | None, None, Result | None]
"""None is a pause within a step. A run ends with its last step's result, or returns another."""


def concluded(steps: Steps[Result]) -> Generator[Step[Result] | None, None, Result]:
    """The same steps, which return what the run ends with."""
    last = None
    try:
        while True:
            yield (step := next(steps))
            last = step or last
    except StopIteration as end:
        assert last is not None, "An iterative method yields at least one step."
        result: Result = end.value or last.result
        return result
