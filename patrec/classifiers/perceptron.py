"""The perceptron: move the boundary towards the points that it gets wrong.

Each point is a row z = (x, 1) of Z, with its true class in y. Each class has a row of weights in W,
and the largest entry of W z wins. So a point is wrong if argmax(W z) != y.

A run yields each W, with a point that it gets wrong, or None if there is none.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from patrec.arrays import Labels, Matrix
from patrec.estimators.classifier import Classifier
from patrec.estimators.rules import LinearRule, Rule
from patrec.estimators.sample import Sample
from patrec.estimators.steps import Step, Steps
from patrec.numerics.mistakes import Mistakes, Pocket, next_mistake, winners
from patrec.numerics.moments import standardised
from patrec.options import Option


def online(W: Matrix, Z: Matrix, y: Labels) -> Iterator[tuple[Matrix, int | None]]:
    """Go round the points, and correct each one that is wrong."""
    i = -1
    while mistake := next_mistake(W, Z, y, i + 1):  # the next i with argmax(W @ Z[i]) != y[i]
        i, winner = mistake
        yield W, i
        W, z = W.copy(), Z[i]
        W[y[i]] += z
        W[winner] -= z
    yield W, None


def batch(W: Matrix, Z: Matrix, y: Labels) -> Iterator[tuple[Matrix, int | None]]:
    """Make the corrections of all the wrong points at once."""
    one_hot = np.eye(len(W))
    while True:
        winner = winners(W, Z)  # argmax(W z) for each point
        wrong = np.flatnonzero(winner != y)
        if not len(wrong):
            break
        yield W, int(wrong[0])
        W = W + (one_hot[y[wrong]] - one_hot[winner[wrong]]).T @ Z[wrong]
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
        K, y, singly = len(sample.counts), sample.y, self.mode == "online"

        def rule_of(W: Matrix) -> LinearRule:
            return LinearRule(W[:, :-1] / spread, W[:, -1], mean)

        run = (online if singly else batch)(np.zeros((K, Z.shape[1])), Z, y)
        pocket = Pocket() if self.pocket else None  # It keeps the W with the fewest mistakes.
        for t, (W, i) in enumerate(islice(run, self.updates + 1)):
            mistakes, point = Mistakes(W, Z, y), i if singly and t < self.updates else None
            yield Update(t, mistakes, point, pocket, rule_of, t / self.updates)
            if i is None:
                return None
            if pocket:
                pocket = yield from pocket.offered(mistakes)
        sample.task.notes.append(
            f"Stopped after {self.updates:,} updates with points still wrong: the classes may "
            f"not be separable. The {'best' if self.pocket else 'last'} weights are kept."
        )
        return rule_of((yield from pocket.best())) if pocket else None


@dataclass(eq=False, repr=False)
class Update(Step[Rule]):
    """What the lab shows after `number` updates. It takes no part in the learning."""

    number: int
    mistakes: Mistakes
    point: int | None
    """The row to be corrected next; None in batch mode, and at the end."""
    pocket: Pocket | None
    rule_of: Callable[[Matrix], LinearRule]
    progress: float

    @cached_property
    def rule(self) -> LinearRule:
        """The rule so far."""
        return self.rule_of(self.mistakes.W)

    @property
    def wrong(self) -> Labels:
        """The rows that the rule gets wrong."""
        return self.mistakes.rows

    @property
    def result(self) -> Rule:  # type: ignore[override]
        return self.rule

    @cached_property
    def measures(self) -> dict[str, float]:  # type: ignore[override]
        n = len(self.mistakes.y)
        best = {"best so far": self.pocket.fewest(self.mistakes) / n} if self.pocket else {}
        return {"Training error": self.mistakes.count / n} | best

    @property
    def rows(self) -> dict[str, Labels]:  # type: ignore[override]
        coming = {} if self.point is None else {"corrected next": np.array([self.point])}
        return {"wrong now": self.wrong} | coming

    @property
    def caption(self) -> str:  # type: ignore[override]
        count, n = self.mistakes.count, len(self.mistakes.y)
        text = f"Update {self.number:,}: {count:,} of {n:,} points are wrong."
        if not count:
            return f"{text} The classes are separated, so the perceptron stops."
        if self.progress == 1:
            best = f"; its best had {self.pocket.fewest(self.mistakes):,}" if self.pocket else ""
            return f"{text} The run ends here without separating the classes{best}."
        return text
