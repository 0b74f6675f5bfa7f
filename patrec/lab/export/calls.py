"""The calls that make a scenario's methods."""

from collections.abc import Iterable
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


def _is_public(kind: type) -> bool:
    return getattr(patrec, kind.__name__, None) is kind


def name_of(kind: type) -> str:
    return f"pr.{kind.__name__}" if _is_public(kind) else kind.__name__


def imports(specs: Iterable[MethodSpec]) -> set[str]:
    """The lines that import those of these methods that have no public name."""
    kinds = (spec.kind for spec in specs if not _is_public(spec.kind))
    return {f"from {kind.__module__} import {kind.__name__}" for kind in kinds}


def made(spec: MethodSpec, **more: Any) -> Call:
    # An option that is None says "automatic", which need not be its default.
    options = {k: Code("None") if value is None else value for k, value in spec.options.items()}
    return Call(name_of(spec.kind), **options, **more)


def unfitted(scenario: Scenario, spec: MethodSpec) -> Call:
    """The method before it learns, with the loss if it takes one."""
    return made(spec, loss=loss(scenario) if hasattr(spec.kind, "loss") else None)


def model(results: Results, spec: RuleSpec) -> Call:
    """The classifier before it learns, behind any steps that it takes."""
    call = unfitted(results.scenario, spec)
    return Call("pr.Pipeline", Code("steps"), call) if takes_steps(spec, results.data) else call
