"""The calls that make a scenario's classifiers and feature steps."""

from typing import Any

import patrec
from patrec.lab.export.source import Call, Code
from patrec.lab.results.results import Results
from patrec.lab.results.trained import takes_steps
from patrec.lab.scenario.methods import MethodSpec, RuleSpec
from patrec.lab.scenario.scenario import Scenario


def loss(scenario: Scenario) -> Code | None:
    """The program's variable for the loss matrix, if it has one."""
    return Code("loss") if scenario.source.loss else None


def made(spec: MethodSpec, **more: Any) -> Call:
    name = spec.kind.__name__
    # An option that is None says "automatic", which need not be its default.
    options = {k: Code("None") if value is None else value for k, value in spec.options.items()}
    return Call(f"pr.{name}" if hasattr(patrec, name) else name, **options, **more)


def model(results: Results, spec: RuleSpec) -> Call:
    """The classifier before it learns: with the loss, and behind any steps that it takes."""
    call = made(spec, loss=loss(results.scenario) if hasattr(spec.kind, "loss") else None)
    return Call("pr.Pipeline", Code("steps"), call) if takes_steps(spec, results.data) else call
