"""Frozen dataclasses to plain JSON values and back, naming the field that is wrong.

The type annotations are the schema. A dataclass checks its own values in `__post_init__`, so an
edit in the page and a file from a stranger pass through the same checks.
"""

import dataclasses
import functools
import math
import types
import typing
from collections.abc import Iterator, Mapping
from typing import Any, Literal, TypeVar, cast

from patrec.errors import PatrecError, quoted
from patrec.lab.scenario import limits
from patrec.options import Value

T = TypeVar("T")
Path = tuple[str | int, ...]

_LONGEST_LIST = 20 * limits.MOST_POINTS
_SCALARS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
_NAMES: dict[type, str] = {**_SCALARS, list: "a list", dict: "an object"}


class Settings(Mapping[str, Value]):
    """Named option values: a JSON object that is immutable, and so can key a cache."""

    def __init__(self, values: Mapping[str, Value] | None = None) -> None:
        self._values = dict(values or {})

    def __getitem__(self, name: str) -> Value:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(frozenset(self._values.items()))

    def __repr__(self) -> str:
        return f"Settings({self._values})"

    def without(self, *names: str) -> "Settings":
        return Settings({name: value for name, value in self.items() if name not in names})


def put(document: T, path: Path, value: object) -> T:
    """A copy of `document` with `value` at `path`; everything off the path is shared."""
    if not path:
        return cast(T, value)
    step, rest = path[0], path[1:]
    node: Any = document
    if isinstance(step, int):
        return cast(T, (*node[:step], put(node[step], rest, value), *node[step + 1 :]))
    if isinstance(node, Settings):
        return cast(T, Settings({**node, step: cast(Value, value)}))
    return cast(T, dataclasses.replace(node, **{step: put(getattr(node, step), rest, value)}))


def encode(value: Any) -> Any:
    """The `default` hook of `json.dumps`. Optional fields that are None are left out."""
    if isinstance(value, Settings):
        return dict(value)
    return {
        field.name: getattr(value, field.name)
        for field in dataclasses.fields(value)
        if getattr(value, field.name) is not None or field.default is not None
    }


def decode(kind: type[T], value: object, where: str = "") -> T:
    """`value`, as `json.loads` gave it, as a `kind`. Parts of it may be decoded already."""
    return cast(T, _decode(kind, value, where))


def _decode(kind: Any, value: Any, where: str) -> Any:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if kind in _SCALARS:
        return _scalar(kind, value, where)
    if origin is tuple:
        _expect(isinstance(value, list), "a list", value, where)
        limits.check_count(value, f"items in {where}", _LONGEST_LIST, least=0)
        return tuple(_decode(arguments[0], item, f"{where}[{i}]") for i, item in enumerate(value))
    if origin is Literal:
        _expect(value in arguments, "one of " + ", ".join(map(str, arguments)), value, where)
        return value
    if dataclasses.is_dataclass(value):
        return value
    if origin in (types.UnionType, typing.Union):
        return _alternative(arguments, value, where)
    _expect(isinstance(value, dict), "an object", value, where)
    if kind is Settings:
        return Settings(
            {key: _decode(Value, item, f"{where}.{key}") for key, item in value.items()}
        )
    return _record(kind, value, where)


def _scalar(kind: type, value: Any, where: str) -> Any:
    if kind is float and type(value) is int and abs(value) < 1e308:
        return float(value)
    fits = type(value) is kind and not (isinstance(value, float) and not math.isfinite(value))
    _expect(fits, _NAMES[kind], value, where)
    if kind is str:  # JSON can spell half a surrogate pair, which no file or font can hold.
        return value.encode(errors="replace").decode()
    return value


def _alternative(kinds: tuple[Any, ...], value: Any, where: str) -> Any:
    """One of several types. Records are told apart by their last field, such as `family`."""
    if value is None and types.NoneType in kinds:
        return None
    kinds = tuple(kind for kind in kinds if kind is not types.NoneType)
    if len(kinds) > 1 and dataclasses.is_dataclass(kinds[0]):
        _expect(isinstance(value, dict), "an object", value, where)
        tag = dataclasses.fields(kinds[0])[-1].name
        names = [getattr(kind, tag) for kind in kinds]
        name = value.get(tag, names[0])
        _expect(name in names, "one of " + ", ".join(names), name, f"{where}.{tag}")
        return _record(kinds[names.index(name)], value, where)
    return _decode(type(value) if type(value) in kinds else kinds[-1], value, where)


def _record(kind: Any, value: dict[str, Any], where: str) -> Any:
    prefix = f"{where}." if where else ""
    hints, required = _schema(kind)
    for name in value.keys() - hints.keys():
        raise PatrecError(f"{quoted(prefix + name, 80)} is not a known field.")
    for name in required:
        if name not in value:
            raise PatrecError(f"{prefix}{name} is missing.")
    fields = {name: _decode(hints[name], item, prefix + name) for name, item in value.items()}
    try:
        return kind(**fields)
    except PatrecError as error:
        raise PatrecError(f"{where}: {error}" if where else str(error)) from None


@functools.cache
def _schema(kind: Any) -> tuple[dict[str, Any], list[str]]:
    hints, fields = typing.get_type_hints(kind), dataclasses.fields(kind)
    required = [f.name for f in fields if f.default is f.default_factory is dataclasses.MISSING]
    return {field.name: hints[field.name] for field in fields}, required


def _expect(holds: bool, wanted: str, value: object, where: str) -> None:
    if not holds:
        found = _NAMES[type(value)] if isinstance(value, list | dict) else quoted(value)
        raise PatrecError(f"{where or 'The document'} must be {wanted}, not {found}.")
