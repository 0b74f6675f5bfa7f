"""The values that quantities have, and how each is written in a sentence."""

import math
from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np

from patrec.errors import PatrecError, quoted
from patrec.estimates import Estimate
from patrec.numerals import percent, significant


class Figure(float):
    """A number, with the way to write it if it is known only to within a tolerance."""

    estimate: Estimate | None

    def __new__(cls, value: float, estimate: Estimate | None = None) -> Self:
        figure = super().__new__(cls, value)
        figure.estimate = estimate
        return figure


class Share(Figure):
    """A probability that is written as a percentage."""

    def changed(self, value: float, other: float) -> "Share":
        """The sum or difference of this share and another number, which has both tolerances."""
        if self.estimate is None:
            return Share(value)
        doubt = other.estimate.tolerance if isinstance(other, Figure) and other.estimate else 0
        return Share(value, Estimate.share(value, self.estimate.tolerance + doubt))


@dataclass(frozen=True)
class Pick:
    """One of a few named things. It equals its name, and its place among them from 1."""

    place: int
    among: tuple[str, ...]

    def place_of(self, value: object) -> int:
        for place, name in enumerate(self.among, start=1):
            if value in (place, name):
                return place
        raise PatrecError(f"{quoted(value)} is not one of {', '.join(self.among)}.")


Result: TypeAlias = bool | int | float | str | tuple[float, ...] | Pick


def equal(a: Result, b: Result) -> bool:
    """Numbers are equal but for rounding. Values that could never be equal are refused.

    >>> equal(0.1 + 0.2, 0.3), equal(Pick(2, ("green", "ripe")), "ripe"), equal((2.0,), 2)
    (True, True, True)
    """
    if isinstance(a, Pick):
        return a.place == (b.place if isinstance(b, Pick) else a.place_of(b))
    if isinstance(b, Pick):
        return equal(b, a)
    if isinstance(a, str) and isinstance(b, str):
        return a == b
    if isinstance(a, str) or isinstance(b, str) or np.size(a) != np.size(b):
        raise PatrecError(f"{quoted(written(a))} cannot be compared with {quoted(written(b))}.")
    return bool(np.allclose(a, b, rtol=1e-9, atol=1e-15))


def written(value: Result) -> str:
    """Round numbers in full, and others to three digits.

    >>> written((1.8, -2.0)), written(0.149139), written(Share(0.108)), written(1500)
    ('(1.8, −2)', '0.149', '10.8%', '1,500')
    """
    match value:
        case bool():
            return "yes" if value else "no"
        case str():
            return value
        case Pick():
            return value.among[value.place - 1]
        case tuple():
            return written(value[0]) if len(value) == 1 else f"({', '.join(map(written, value))})"
        case Figure(estimate=Estimate(is_rough=True) as estimate):
            return str(estimate) if estimate.margin > 1 else estimate.text
        case Share():
            whole = math.isclose(100 * value, round(100 * value), rel_tol=1e-12)
            text = value.estimate.text if value.estimate else percent(value)
            return (f"{round(100 * value)}%" if whole else text).replace("-", "−")
        case int():
            return f"{value:,}".replace("-", "−")
    short = f"{round(value, 12) + 0.0:.4g}"
    if "e" not in short and math.isclose(float(short), value, rel_tol=1e-12):
        return short.replace("-", "−")
    return significant(value)
