"""A class's distribution as a scenario stores it: the numbers that the user typed."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from patrec import distributions
from patrec.errors import PatrecError
from patrec.lab.scenario import limits

Numbers: TypeAlias = tuple[float, ...]
Rows: TypeAlias = tuple[Numbers, ...]


def identity(size: int, diagonal: float = 1.0, elsewhere: float = 0.0) -> Rows:
    return tuple(tuple(diagonal if i == j else elsewhere for j in range(size)) for i in range(size))


def padded(values: Numbers, size: int, filler: float) -> Numbers:
    return (*values, *[filler] * size)[:size]


def check_square(rows: Rows, size: int, what: str) -> None:
    if len(rows) != size or any(len(row) != size for row in rows):
        raise PatrecError(f"{what} must have {size} rows of {size} numbers.")
    limits.check_sizes(rows)


def _check_vector(values: Numbers) -> None:
    limits.DIMENSION.check(len(values))
    limits.check_sizes([values])


@dataclass(frozen=True)
class GaussianSpec:
    mean: Numbers
    cov: Rows
    turn: float | None = None
    """The angle at which the ellipse's first handle was left, so that it stays the first."""
    family: Literal["gaussian"] = "gaussian"

    def __post_init__(self) -> None:
        _check_vector(self.mean)
        check_square(self.cov, len(self.mean), "The covariance")
        if any(0 < row[k] < 1 / limits.LARGEST_NUMBER for k, row in enumerate(self.cov)):
            raise PatrecError("That variance is too small: the lab goes down to 1e-30.")
        _ = self.distribution

    @cached_property
    def distribution(self) -> distributions.Gaussian:
        return distributions.Gaussian(self.mean, self.cov)

    def resized(self, size: int) -> "GaussianSpec":
        """With features dropped from the end, or independent standard normal ones added."""
        kept = [padded(row, size, 0.0) for row in self.cov[:size]]
        return GaussianSpec(padded(self.mean, size, 0.0), (*kept, *identity(size)[len(kept) :]))


@dataclass(frozen=True)
class MixtureSpec:
    components: tuple[GaussianSpec, ...]
    weights: Numbers
    family: Literal["mixture"] = "mixture"

    def __post_init__(self) -> None:
        limits.check_count(self.components, "components", limits.MOST_COMPONENTS)
        limits.check_sizes([self.weights])
        _ = self.distribution

    @cached_property
    def distribution(self) -> distributions.Mixture:
        return distributions.Mixture([part.distribution for part in self.components], self.weights)

    def resized(self, size: int) -> "MixtureSpec":
        return MixtureSpec(tuple(part.resized(size) for part in self.components), self.weights)


@dataclass(frozen=True)
class BernoulliSpec:
    p: Numbers
    family: Literal["bernoulli"] = "bernoulli"

    def __post_init__(self) -> None:
        _check_vector(self.p)
        _ = self.distribution

    @cached_property
    def distribution(self) -> distributions.Bernoulli:
        return distributions.Bernoulli(self.p)

    def resized(self, size: int) -> "BernoulliSpec":
        return BernoulliSpec(padded(self.p, size, 0.5))


@dataclass(frozen=True)
class ExponentialSpec:
    scale: Numbers
    family: Literal["exponential"] = "exponential"

    def __post_init__(self) -> None:
        _check_vector(self.scale)
        if any(0 < value < 1 / limits.LARGEST_NUMBER for value in self.scale):
            raise PatrecError("That mean is too small: the lab goes down to 1e-30.")
        _ = self.distribution

    @cached_property
    def distribution(self) -> distributions.Exponential:
        return distributions.Exponential(self.scale)

    def resized(self, size: int) -> "ExponentialSpec":
        return ExponentialSpec(padded(self.scale, size, 1.0))


DistributionSpec: TypeAlias = GaussianSpec | MixtureSpec | BernoulliSpec | ExponentialSpec
