"""How a method describes what it has learnt. The lab shows this, and asks nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from patrec.arrays import Array, Matrix, Vector


@dataclass(frozen=True)
class Equation:
    """TeX. Classes are numbered in it, because users' names must stay plain text."""

    tex: str


@dataclass(frozen=True, eq=False)
class Fitted:
    """A number, a vector or a matrix, with its symbol in TeX."""

    symbol: str
    value: Array | float
    owner: int | None = None
    """The class or cluster that it belongs to, counted from 0."""


def per_class(letter: str, values: Array) -> list[Fitted]:
    """Each class's entry of `values`, with the class's number as a subscript of the letter."""
    return [Fitted(f"{letter}_{{{k + 1}}}", value, k) for k, value in enumerate(values)]


@dataclass(frozen=True, eq=False)
class Ellipse:
    """A Gaussian of this weight, in the colour of one class, cluster or component."""

    mean: Vector
    cov: Matrix
    group: int
    weight: float = 1.0


@dataclass(frozen=True, eq=False)
class Markers:
    """Points to pick out, such as centres or support vectors, as (count, features)."""

    points: Matrix
    label: str


@dataclass(frozen=True, eq=False)
class Segments:
    """Straight lines, such as margins or splits, as (count, 2 ends, features)."""

    ends: Array
    label: str


OwnMark: TypeAlias = Ellipse | Markers | Segments


class Described:
    """A rule, a partition or a transform. By default it has nothing to say."""

    def formula(self, names: Sequence[str]) -> Sequence[Equation | str]:
        """Equations with the current numbers, and sentences. `names` are those of the classes."""
        return ()

    def fitted(self) -> Sequence[Fitted]:
        """The values that were estimated."""
        return ()

    def marks(self) -> Sequence[OwnMark]:
        """What to draw among the points, in the space of the features."""
        return ()
