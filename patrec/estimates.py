"""Figures that are known only to within a tolerance, and are written with no digit beyond it."""

import math
from dataclasses import dataclass, replace
from typing import Self

from patrec.numerals import significant

_MOST_DOUBT = 3
"""A digit is written only if the tolerance is at most this many of its units."""


@dataclass(frozen=True)
class Estimate:
    """The exact figure is within `tolerance` of `value`.

    >>> [str(Estimate.share(0.100567, tolerance)) for tolerance in (1e-9, 9e-4, 2e-3, 8e-3)]
    ['10.06%', '10.1% ± 0.1%', '10.1% ± 0.2%', '10% ± 1%']
    >>> str(Estimate.share(2e-9, 1e-20)), str(Estimate.share(2e-9, 2e-5))
    ('2.0×10⁻⁷%', '< 0.003%')
    """

    value: float
    tolerance: float
    wanted: int
    """The power of ten of the last digit, if the tolerance allows."""
    unit: str = ""

    @classmethod
    def share(cls, value: float, tolerance: float = 0, decimals: int = 2) -> Self:
        """A percentage. A small one gets two significant digits, so as not to read as none."""
        return cls(value, tolerance, min(-2 - decimals, _power(value) - 1), "%")

    @classmethod
    def number(cls, value: float, tolerance: float = 0, digits: int = 3) -> Self:
        return cls(value, tolerance, _power(value) + 1 - digits)

    @property
    def is_rough(self) -> bool:
        """Whether the tolerance shows in the digits that are wanted."""
        return self.tolerance > 10.0**self.wanted

    @property
    def margin(self) -> int:
        """The tolerance, in units of the last digit that is written."""
        return math.ceil(self.tolerance / self._step)

    @property
    def text(self) -> str:
        return ("< " if self._is_bound else "") + self._written(self._highest)

    @property
    def detail(self) -> str:
        shows = self.is_rough and not self._is_bound
        return f"± {self._written(self.margin * self._step)}" if shows else ""

    def __str__(self) -> str:
        return f"{self.text} {self.detail}".strip()

    def rounded_down(self) -> Self:
        """For the best possible. If it is rough, rounding must not lift it above an exact figure.

        >>> str(Estimate.share(0.2267, 4e-4).rounded_down())
        '22.6% ± 0.2%'
        """
        if not self.is_rough or self._is_bound or _at_most(self._highest, self.value):
            return self
        return self._moved(self._highest - self._step).rounded_down()

    def at_least(self, best: Self) -> Self:
        """For a figure that cannot be below the best possible: if it is the less certain of the
        two, it is not written as less.

        >>> str(Estimate.share(0.0924, 9e-4).at_least(Estimate.share(0.0923)))
        '9.3% ± 0.1%'
        """
        settled = best._is_bound or self.tolerance < best.tolerance
        if settled or _at_most(best._highest, self._highest):
            return self
        raised = replace(self, value=best._highest, wanted=min(self.wanted, best.wanted))
        if raised._is_bound:
            return raised
        value = math.ceil(raised.value / raised._step - 1e-9) * raised._step
        # The exact figure is between the best possible and the old upper end.
        return replace(raised, value=value, tolerance=max(self.tolerance, value - best.value))

    def at_most(self, other: Self) -> Self:
        """For the best possible, beside a more certain figure: it is not written as more."""
        settled = self._is_bound or self.tolerance <= other.tolerance
        if settled or _at_most(self._highest, other._highest):
            return self
        value = math.floor(other._highest / self._step + 1e-9) * self._step
        return self._moved(value).rounded_down()

    @property
    def doubt(self) -> str:
        """The tolerance, rounded up to one digit. That of a rough figure includes its rounding.

        >>> Estimate.number(0.2266, 3.5e-4, 6).doubt
        '0.0008'
        """
        doubt = self.tolerance + (abs(self._highest - self.value) if self.is_rough else 0)
        unit = 10.0 ** _power(doubt)
        return significant(math.ceil(doubt / unit) * unit, 1)

    def _moved(self, value: float) -> Self:
        return replace(self, value=value, tolerance=self.tolerance + abs(self.value - value))

    @property
    def _place(self) -> int:
        supported = math.log10(self.tolerance / _MOST_DOUBT) if self.is_rough else self.wanted
        return max(self.wanted, math.ceil(supported))

    @property
    def _step(self) -> float:
        return 10.0**self._place

    @property
    def _is_bound(self) -> bool:
        """Whether the figure cannot be told from zero, so that only its upper bound is known."""
        return self.is_rough and 0 <= self.value < self.margin * self._step

    @property
    def _highest(self) -> float:
        """The number that is written."""
        if self._is_bound:
            return math.ceil((self.value + self.tolerance) / self._step) * self._step
        return round(self.value, -self._place)

    def _written(self, value: float) -> str:
        shift = 2 if self.unit == "%" else 0
        shown, place = value * 10**shift, self._place + shift
        if value:
            return significant(shown, max(_power(shown * (1 + 1e-12)) + 1 - place, 1)) + self.unit
        return f"{0:.{max(-place, 0)}f}{self.unit}"


def _power(value: float) -> int:
    """The power of ten of the leading digit."""
    return math.floor(math.log10(max(abs(value), 1e-300))) if value else 0


def _at_most(a: float, b: float) -> bool:
    """a ≤ b, but for rounding. Either may be below zero, as a risk is under a negative loss."""
    return a <= b + 1e-12 * abs(b)
