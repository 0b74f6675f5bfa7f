"""Numbers as they are shown in tables and notes."""

import math

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def significant(value: float, digits: int = 3) -> str:
    """`value` to so many significant digits.

    >>> significant(0.04196), significant(-1234.5), significant(2.5e-7)
    ('0.0420', '−1234', '2.50×10⁻⁷')
    """
    if value == 0 or math.isinf(value):
        return {0.0: "0", math.inf: "∞", -math.inf: "−∞"}[value]
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    power = int(exponent)
    if -4 <= power < 6:
        text = f"{value:.{max(digits - 1 - power, 0)}f}"
    else:
        text = f"{mantissa}×10{str(power).translate(_RAISED)}"
    return text.replace("-", "−")


def from_log(logarithm: float) -> str:
    """exp(logarithm), even where that is beyond a float, as a density far from its class is.

    >>> from_log(-1684.017551), from_log(-400 * math.log(10) - 1e-5)
    ('4.37×10⁻⁷³²', '1.00×10⁻⁴⁰⁰')
    """
    if abs(logarithm) < 700 or logarithm < -1e9:
        return significant(math.exp(logarithm))
    power, rest = divmod(logarithm / math.log(10), 1)
    mantissa, carry = f"{10**rest:.2e}".split("e")
    return f"{mantissa}×10{str(int(power) + int(carry)).translate(_RAISED)}"


def percent(fraction: float, decimals: int = 1) -> str:
    """A share, with more digits where a small one would otherwise read as none at all.

    >>> percent(0.108), percent(0.0786496, 2), percent(0.00004), percent(2e-9)
    ('10.8%', '7.86%', '0.0040%', '2.0×10⁻⁷%')
    """
    if 0 < 100 * fraction < 10.0 ** (1 - decimals):
        return significant(100 * fraction, 2) + "%"
    return f"{100 * fraction:.{decimals}f}%"


def subscript(number: int) -> str:
    return str(number).translate(_LOWERED)


def plural(count: int, noun: str, ending: str = "s") -> str:
    """A count and its noun.

    >>> plural(1, "row"), plural(1200, "class", "es")
    ('1 row', '1,200 classes')
    """
    return f"{count:,} {noun}{'' if count == 1 else ending}"


def rounded(value: float, scale: float) -> float:
    """`value` to a 500th of `scale` or finer: as fine as a hand can drag, and short to read."""
    return round(float(value), math.ceil(math.log10(500 / scale))) + 0.0


def round_ticks(low: float, high: float, count: float) -> tuple[tuple[float, str], ...]:
    """About `count` round numbers in a range, and their texts.

    >>> [text for _, text in round_ticks(-0.6, 1.2, 4)]
    ['−0.5', '0', '0.5', '1']
    """
    wanted = (high - low) / count
    power = 10.0 ** math.floor(math.log10(wanted))
    step = power * next(m for m in (1, 2, 5, 10) if m * power * 1.5 >= wanted)
    values = (k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1))
    return tuple((value, f"{value:.12g}".replace("-", "−")) for value in values)
