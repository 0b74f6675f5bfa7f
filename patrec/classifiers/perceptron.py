"""The perceptron: move the boundary towards the points that it gets wrong.

Each point is a row z = (x, 1) of Z, each class has a row of weights in W, and the largest entry of
W z wins. A run yields each W, with a point that it gets wrong, or None if there is none.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from patrec.arrays import Labels, Matrix
from patrec.estimators.classifier import Classifier
from patrec.estimators.rules import LinearRule, Rule
from patrec.estimators.sample import Sample
from patrec.estimators.steps import Step, Steps
from patrec.numerics.mistakes import Mistakes
from patrec.numerics.moments import standardised
from patrec.options import Option
from patrec.work import Work


def online(W: Matrix, Z: Matrix, y: Labels) -> Iterator[tuple[Matrix, int | None]]:
    """Go round the points, and correct each one that is wrong."""
    mistakes, i = Mistakes(Z, y), -1
    while mistake := mistakes.next(W, i + 1):
        i, winner = mistake
        yield W, i
        W, z = W.copy(), Z[i]
        W[y[i]] += z
        W[winner] -= z
    yield W, None


def batch(W: Matrix, Z: Matrix, y: Labels) -> Iterator[tuple[Matrix, int | None]]:
    """Make the corrections of all the wrong points at once."""
    mistakes, one_hot = Mistakes(Z, y), np.eye(len(W))
    wrong, winners = mistakes.all(W)
    while len(wrong):
        yield W, int(wrong[0])
        W = W + (one_hot[y[wrong]] - one_hot[winners]).T @ Z[wrong]
        wrong, winners = mistakes.all(W)
    yield W, None


class Perceptron(Classifier):
    """For a wrong point, add (x, 1) to its own class's weights and take it from the winner's.

    The features are standardised first, so that the number of steps does not depend on units.
    """

    name = "perceptron"
    title = "Perceptron"
    group = "Linear discriminants"
    position = 5
    summary = "Corrects a line on the points that it gets wrong, until there are none."
    step_name = "Update"
    about_steps = (
        "An update adds a wrong point to its own class's weights, and takes it from the "
        "weights of the class that won it. In batch mode all wrong points count at once."
    )
    options = (
        Option(
            "mode",
            "Mode",
            "choice",
            "Correct one point at a time, or all the wrong ones at once.",
            choices=("online", "batch"),
        ),
        Option("pocket", "Pocket", "switch", "Keep the best weights seen, not the last."),
        Option("updates", "Most updates", "integer", "When to give up.", 1, 10**6, span=(1, 1000)),
    )

    mode: str = "online"
    pocket: bool = True
    updates: int = 1000

    def _steps(self, sample: Sample) -> Steps[Rule]:
        Z, mean, spread = standardised(sample.X)
        K, mistakes, singly = len(sample.counts), Mistakes(Z, sample.y), self.mode == "online"

        def rule_of(W: Matrix) -> LinearRule:
            return LinearRule(W[:, :-1] / spread, W[:, -1], mean)

        run = (online if singly else batch)(np.zeros((K, Z.shape[1])), Z, sample.y)
        pocket: tuple[Update, ...] | None = () if self.pocket else None
        for t, (W, i) in enumerate(run):
            point = i if singly and t < self.updates else None
            yield (step := Update(t, self.updates, W, point, pocket, mistakes, rule_of))
            if i is None:
                return None
            if pocket is not None:
                pocket += (step,)
                # The pocket has no effect on the updates, so it can judge many of them at once.
                if len(pocket) > 256 // K + 1 or t == self.updates:
                    pocket = ((yield from _best(pocket)),)
            if t == self.updates:
                break
        sample.task.notes.append(
            f"Stopped after {self.updates:,} updates with points still wrong: the classes may "
            f"not be separable. The {'best' if self.pocket else 'last'} weights are kept."
        )
        return pocket[0].rule if pocket else None


@dataclass(eq=False, repr=False)
class Update(Step[Rule]):
    """The weights after `number` updates. All else is worked out only if it is asked for."""

    number: int
    most: int
    W: Matrix
    point: int | None
    """The row to be corrected next; None in batch mode, and at the end."""
    pocket: tuple["Update", ...] | None
    """Some earlier updates, among which is the best; None if there is no pocket."""
    mistakes: Mistakes
    rule_of: Callable[[Matrix], LinearRule]

    @cached_property
    def rule(self) -> LinearRule:
        """The rule so far."""
        return self.rule_of(self.W)

    @property
    def wrong(self) -> Labels:
        """The rows that the rule gets wrong."""
        return self.mistakes.all(self.W)[0]

    @cached_property
    def result(self) -> Rule:  # type: ignore[override]
        return self.rule

    @cached_property
    def measures(self) -> dict[str, float]:  # type: ignore[override]
        n = len(self.mistakes.y)
        best = {"best so far": self._fewest / n} if self.pocket is not None else {}
        return {"Training error": self._count / n} | best

    @property
    def rows(self) -> dict[str, Labels]:  # type: ignore[override]
        coming = {} if self.point is None else {"corrected next": np.array([self.point])}
        return {"wrong now": self.wrong} | coming

    @property
    def progress(self) -> float:  # type: ignore[override]
        return self.number / self.most

    @property
    def caption(self) -> str:  # type: ignore[override]
        n = len(self.mistakes.y)
        text = f"Update {self.number:,}: {self._count:,} of {n:,} points are wrong."
        if not self._count:
            return f"{text} The classes are separated, so the perceptron stops."
        if self.number == self.most:
            best = f"; its best had {self._fewest:,}" if self.pocket else ""
            return f"{text} The run ends here without separating the classes{best}."
        return text

    @cached_property
    def _count(self) -> int:
        return len(self.wrong)

    @property
    def _fewest(self) -> int:
        return min(step._count for step in (self, *(self.pocket or ())))


def _best(pocket: tuple[Update, ...]) -> Work[Update]:
    """The first update with the fewest mistakes."""
    counts = yield from pocket[0].mistakes.counts([step.W for step in pocket])
    return replace(pocket[counts.argmin()], pocket=())
