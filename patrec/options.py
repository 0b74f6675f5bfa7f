"""A setting, declared once: the page's control, the command line and validation all read it."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, ClassVar, Literal, Protocol, TypeAlias, TypeVar

from patrec import notation
from patrec.errors import PatrecError, quoted

Value: TypeAlias = bool | int | float | str | tuple[float, ...] | None

_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Option:
    """What one setting is called and which values it takes."""

    name: str
    label: str
    kind: Literal["integer", "number", "switch", "choice", "vector"]
    help: str = ""
    low: float = -math.inf
    high: float = math.inf
    choices: Sequence[str] = ()
    automatic: bool = False
    """Whether None, typed as "auto" or left empty, leaves the value to the method."""
    span: tuple[float, float] | None = None
    """The interesting part of the range: what a slider covers and a sweep runs through."""
    logarithmic: bool = False
    """Whether the span is covered in equal ratios, not equal steps."""

    def parse(self, text: str) -> Value:
        """The checked value of typed text."""
        word = text.strip().lower()
        if self.automatic and word in ("", "auto", "none"):
            return None
        match self.kind:
            case "integer":
                return self.check(notation.parse_integer(text))
            case "number":
                return self.check(notation.parse_number(text))
            case "vector":
                return self.check(notation.parse_vector(text))
            case "switch":
                return self.check(_SWITCH.get(word, text))
            case "choice":
                return self.check(next((c for c in self.choices if c.lower() == word), text))

    def check(self, value: Any) -> Value:
        """`value` as a plain Python value, or an error that says what is allowed."""
        if value is None and self.automatic:
            return None
        match self.kind:
            case "integer" if isinstance(value, Integral) and self._in_range(value):
                return int(value)
            case "number" if self._in_range(value):
                return float(value)
            case "vector" if _is_list(value) and all(map(self._in_range, value)):
                return tuple(map(float, value))
            case "switch" if not hasattr(value, "__len__") and value in (True, False):
                return bool(value)
            case "choice" if isinstance(value, str) and value in self.choices:
                return value
        raise PatrecError(f"{self.label} must be {self._allowed()}, not {quoted(value)}.")

    def write(self, value: Value) -> str:
        """The text that `parse` reads as `value`."""
        match value:
            case None:
                return "auto"
            case bool():
                return str(value).lower()
            case tuple():
                return notation.write_vector(value)
            case float():
                return notation.write_number(value)
        return str(value)

    def _in_range(self, value: Any) -> bool:
        number = isinstance(value, Real) and not isinstance(value, bool)
        return number and bool(abs(value) < 1e308 and self.low <= value <= self.high)

    def _allowed(self) -> str:
        what = {
            "integer": "a whole number",
            "number": "a number",
            "vector": "a list of numbers",
            "switch": "true or false",
            "choice": "one of " + ", ".join(self.choices),
        }[self.kind]
        if self.high < math.inf:
            return f"{what} from {self.low:,.10g} to {self.high:,.10g}"
        return f"{what} of at least {self.low:,.10g}" if self.low > -math.inf else what


def _is_list(value: Any) -> bool:
    return hasattr(value, "__len__") and getattr(value, "ndim", 1) == 1


class Declared(Protocol):
    """Something whose constructor takes the options that it declares."""

    title: ClassVar[str]
    options: ClassVar[tuple[Option, ...]]


Kind = TypeVar("Kind", bound=Declared)


def parse_named(text: str, kinds: Mapping[str, type[Kind]], what: str) -> Kind:
    """One of the `kinds`, from its name and settings, as in "lda:shrinkage=0.1:unbiased=yes"."""
    # A comma also parts settings, but only before "name=": a vector has commas of its own.
    name, *settings = re.split(r":|,(?=\s*[A-Za-z][\w-]*\s*=)", text)
    kind = kinds.get(name.strip().lower().replace("_", "-"))
    if kind is None:
        known = ", ".join(kinds)
        raise PatrecError(f"There is no {what} {quoted(name)}. Choose from: {known}.")
    options = {option.name.lower(): option for option in kind.options}
    values = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        option = options.get(key.strip().lower().replace("-", "_"))
        if option is None or not equals:
            known = ", ".join(f"{option.name}=…" for option in kind.options) or "no settings"
            raise PatrecError(f"{kind.title} takes {known}, not {quoted(setting)}.")
        if option.name in values:
            raise PatrecError(f"{kind.title} is given {option.name} twice. Keep one.")
        values[option.name] = option.parse(value)
    return kind(**values)
