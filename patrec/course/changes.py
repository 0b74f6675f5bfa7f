"""A step's `lab` block: TOML that says only what changes, turned into a whole scenario."""

import json
import re
import tomllib
from collections.abc import Callable
from typing import Any

from patrec.course.places import Passage
from patrec.errors import PatrecError, quoted
from patrec.lab import Scenario, document
from patrec.lab.scenario import codec, flat, limits
from patrec.lab.scenario.examples import BEST, OPENING
from patrec.lab.scenario.families import GaussianSpec, Numbers, identity
from patrec.lab.scenario.scenario import Simulation

Json = dict[str, Any]

_BEGINNINGS = ("start", "classes", "data")
_FAMILIES = {"components": "mixture", "p": "bernoulli", "scale": "exponential", "mean": "gaussian"}
_OPTIONAL = ("loss", "reject_cost", "painting", "probe")
_DEEP_KEY = re.compile(r"""(?:\.\s*(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')\s*){20}""")
"""The time that tomllib takes grows as the square of the number of parts in a dotted key."""


def changed(earlier: Scenario | None, block: Passage, start: Callable[[str], Scenario]) -> Scenario:
    """The scenario after the block. `start` finds an example or a saved scenario by its name."""
    changes = _read(block)
    if any(name in changes for name in _BEGINNINGS):
        earlier = Scenario(OPENING.source, rules=(BEST,))
    if earlier is None:
        raise block.error(f"The first step must give one of {', '.join(_BEGINNINGS)}.")
    scenario = flat.fields_of(earlier)
    # Each field is tried as it is set, to find the one at fault. A later one may put it right.
    fault: PatrecError | None = None
    for name in sorted(changes, key=lambda name: (name not in _BEGINNINGS, name == "focus")):
        place = _place(block, name)
        with place.blamed():
            _set(scenario, name, changes[name], start)
        try:
            earlier, fault = document.from_fields(scenario), None
        except PatrecError as error:
            again = fault and str(fault).endswith(str(error))
            fault = fault if again else place.error(str(error))
    if fault:
        raise fault
    if "probe" in changes and earlier.probe and isinstance(earlier.source, Simulation):
        size = earlier.source.problem.dimension
        if len(earlier.probe) != size:
            raise _place(block, "probe").error(f"The probe needs {size} numbers.")
    return earlier


def _read(block: Passage) -> Json:
    try:
        if _DEEP_KEY.search(block.text):
            raise RecursionError
        # Only what JSON can hold goes further: a date becomes text.
        return dict(json.loads(json.dumps(tomllib.loads(block.text), default=str)))
    except RecursionError:
        raise block.error("This is nested too deeply.") from None
    except ValueError as error:
        message, _, where = str(error).partition(" (at ")
        line = re.match(r"line (\d+)", where)
        place = block.part("", int(line[1]) - 1 if line else 0)
        raise place.error(f"This is not TOML: {message}.") from None


def _place(block: Passage, name: str) -> Passage:
    begins = re.compile(rf"[\s\[]*{re.escape(name)}\b")
    line = next((line for line in block.lines() if begins.match(line.text)), block)
    return line.part("", 0, name[:40])


def _set(scenario: Json, name: str, value: Any, start: Callable[[str], Scenario]) -> None:
    classes = scenario["classes"]
    match name:
        case "start":
            scenario.update(flat.fields_of(start(codec.decode(str, value, "It"))))
        case "classes":
            tables = _tables(value, limits.MOST_CLASSES, "classes")
            blanks = [
                {"name": f"class {k + 1}", "prior": 1 / len(value)} for k in range(len(value))
            ]
            scenario["classes"] = [*map(_class, blanks, tables)]
        case "class":
            for number, parts in _table(value).items():
                if number not in map(str, range(1, len(classes) + 1)):
                    raise PatrecError(f"There is no class {quoted(number)}: count from 1.")
                classes[int(number) - 1] = _class(classes[int(number) - 1], _table(parts))
        case "priors":
            weights = codec.decode(Numbers, value, "priors")
            if len(weights) != len(classes) or min(weights) < 0 or not sum(weights):
                raise PatrecError(f"Give {len(classes)} weights: none negative, and not all 0.")
            for each, weight in zip(classes, weights, strict=True):
                each["prior"] = weight / sum(weights)
        case "features":
            limits.DIMENSION.check(value)
            specs = codec.decode(Simulation, {"classes": classes}).classes
            for each, spec in zip(classes, specs, strict=True):
                resized = spec.distribution.resized(value)
                each["distribution"] = json.loads(json.dumps(resized, default=codec.encode))
        case "data":
            if isinstance(value, str) and "." in value:
                raise PatrecError(
                    f"Open {quoted(value)} in the page, use File > Save scenario, "
                    "and give the saved file as start."
                )
            scenario["data"] = {"builtin": value} if isinstance(value, str) else value
        case "rules":
            scenario["rules"] = rules = _named(value, limits.MOST_RULES, "source")
            others = (k for k, rule in enumerate(rules) if rule.get("name") != BEST.name)
            scenario["focus"] = next(others, 0)
        case "steps":
            scenario["steps"] = _named(value, limits.MOST_STEPS)
        case "clustering":
            scenario["clustering"] = _named(value, limits.MOST_RULES)
        case "focus":
            numbered = enumerate(scenario["rules"])
            places = [k for k, rule in numbered if value in (k + 1, rule.get("name"))]
            if not places:
                raise PatrecError(f"{quoted(value)} is not among the rules.")
            scenario["focus"] = places[0]
        case "settings" | "validation":
            scenario[name] = {**scenario[name], **_table(value)}
        case _:
            scenario[name] = None if name in _OPTIONAL and value is False else value


def _table(value: Any) -> Json:
    if not isinstance(value, dict):
        raise PatrecError(f"{quoted(value)} must be a table, like {{name = value}}.")
    return value


def _tables(value: Any, most: int, what: str) -> list[Json]:
    if not isinstance(value, list):
        raise PatrecError(f"The {what} must be a list, in square brackets.")
    limits.check_count(value, what, most, least=0)
    return [*map(_table, value)]


def _named(value: Any, most: int, *own: str) -> list[Json]:
    """Rules or feature steps: each a name, or a table of its name and options."""
    if isinstance(value, list):
        value = [{"name": each} if isinstance(each, str) else each for each in value]
    return [
        {key: table.pop(key) for key in ("name", *own) if key in table} | {"options": table}
        for table in _tables(value, most, "entries")
    ]


def _class(old: Json, parts: Json) -> Json:
    own: Json = {key: parts.pop(key) for key in ("name", "prior") if key in parts}
    return {**old, **own, "distribution": _distribution(old.get("distribution", {}), parts)}


def _distribution(old: Json, parts: Json) -> Json:
    """The family is told by its parameters. What is not given stays, or takes a default."""
    family = next((_FAMILIES[key] for key in _FAMILIES if key in parts), old.get("family"))
    new = {**(old if family == old.get("family") else {}), **parts, "family": family}
    if family is None:
        raise PatrecError(f"A class needs one of {', '.join(_FAMILIES)}.")
    if "components" in parts:
        tables = _tables(parts["components"], limits.MOST_COMPONENTS, "components")
        new["components"] = [_distribution({"family": "gaussian"}, each) for each in tables]
        new["weights"] = parts.get("weights", [1 / len(tables) for _ in tables])
    if family == GaussianSpec.family and isinstance(new.get("mean"), list):
        limits.DIMENSION.check(size := len(new["mean"]))
        if isinstance(cov := new.get("cov", 1), int | float):
            new["cov"] = [*map(list, identity(size, cov))]
    return new
