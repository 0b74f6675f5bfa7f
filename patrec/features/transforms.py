"""What a feature step learns: a map from the old features to the new ones."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from patrec.arrays import Matrix, Vector
from patrec.estimators.description import Described
from patrec.numerics.products import centred, inner_products


class Transform(Described, ABC):
    """Any function of a row. It treats each row by itself."""

    names: Sequence[str]
    """Of its outputs."""

    @abstractmethod
    def __call__(self, X: Matrix) -> Matrix:
        """The new features of each row."""

    @property
    def affine(self) -> "Affine | None":
        """The same map as a matrix, if it has one. With it, true errors stay exact."""
        return None


@dataclass(frozen=True, eq=False)
class Affine(Transform):
    """z = matrix (x - origin) + offset. The origin keeps a large offset in x out of the sums."""

    names: Sequence[str]
    matrix: Matrix
    """(outputs, inputs)"""
    origin: Vector
    offset: Vector | float = 0.0

    def __call__(self, X: Matrix) -> Matrix:
        return inner_products(centred(X, self.origin).T, self.matrix) + self.offset

    @property
    def affine(self) -> "Affine":
        return self


def numbered(word: str, count: int) -> list[str]:
    """Names for new features, such as PC 1 and PC 2."""
    return [f"{word} {j + 1}" for j in range(count)]
