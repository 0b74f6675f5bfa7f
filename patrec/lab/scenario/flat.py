"""The flat form of a scenario: format version 1, and the fields of lessons and of `plot.view`.

A simulation's fields stand among the scenario's own. If there is `data`, that is the source, and
the simulation is the one set aside.
"""

import json
from typing import Any

from patrec.errors import PatrecError
from patrec.lab.scenario import codec
from patrec.lab.scenario.examples import latest_simulation
from patrec.lab.scenario.scenario import Scenario, Simulation, Tables

_OF_A_SIMULATION = ("classes", "loss", "training_size", "test_size", "painting")
_ORDER = (
    *("classes", "loss", "reject_cost", "training_size", "test_size", "seed", "painting", "data"),
    *("validation", "steps", "rules", "focus", "probe", "view", "settings"),
)


def scenario_of(fields: dict[str, Any]) -> Scenario:
    """The migration from version 1. A fault is named by its place in the flat form."""
    for name in fields.keys() & {"source", "set_aside"}:
        raise PatrecError(f"“{name}” is not a known field.")
    rest = dict(fields)
    simulated = {name: rest.pop(name) for name in _OF_A_SIMULATION if name in rest}
    simulation, data = codec.decode(Simulation, simulated), rest.pop("data", None)
    scenario = codec.decode(Scenario, {"source": simulation, **rest})
    return scenario if data is None else scenario.using(codec.decode(Tables, data, "data"))


def fields_of(scenario: Scenario) -> dict[str, Any]:
    """As JSON values, exactly as version 1 wrote them: the ids of lessons' steps depend on that.

    Fields that version 1 did not have come last, and only if they hold something.
    """
    fields = _plain(scenario) | _plain(latest_simulation(scenario))
    if isinstance(scenario.source, Tables):
        fields["data"] = fields["source"]
        del fields["data"]["kind"]
    fields["rules"] = [dict.fromkeys(("name", "source")) | rule for rule in fields["rules"]]
    names = [*_ORDER, *(name for name, value in fields.items() if value)]
    names = [name for name in names if name not in ("source", "set_aside", "kind")]
    return {name: fields[name] for name in names if name in fields}


def _plain(part: object) -> dict[str, Any]:
    return dict(json.loads(json.dumps(part, default=codec.encode)))
