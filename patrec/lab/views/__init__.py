"""The views: each answers one question about a scenario with a picture."""

import pkgutil
from dataclasses import replace
from importlib import import_module

from patrec.errors import PatrecError, quoted
from patrec.lab.results.results import Results
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene.blocks import Block, Control
from patrec.lab.scene.controls import typed
from patrec.lab.views.base import View

_FOUND = {
    value
    for module in pkgutil.iter_modules(__path__)
    for value in vars(import_module(f"{__name__}.{module.name}")).values()
    if isinstance(value, type) and issubclass(value, View) and "name" in vars(value)
}
VIEWS: dict[str, View] = {kind.name: kind() for kind in sorted(_FOUND, key=lambda k: k.position)}


def current(results: Results) -> View:
    """The scenario's view or, while that does not suit the problem, the first plot that does."""
    if results.doubt:
        return VIEWS["table"]
    plots = (view for view in VIEWS.values() if view.name != "table")
    return next(view for view in (VIEWS[results.scenario.view], *plots) if view.suits(results))


def check_suits(results: Results) -> None:
    """Where there are no tabs to show it, another view would pass for the one asked for."""
    if results.doubt:
        raise PatrecError(results.doubt)
    if not VIEWS[asked := results.scenario.view].suits(results):
        others = ", ".join(view.name for view in VIEWS.values() if view.suits(results))
        raise PatrecError(
            f"The view {quoted(asked)} does not suit these classes and features. "
            f"Choose one of {others}."
        )


def tabs(results: Results) -> tuple[Block, ...]:
    shown = [current(results)] if results.doubt else (v for v in VIEWS.values() if v.suits(results))
    choices = tuple((view.name, view.title) for view in shown)
    return (
        Control("view", "tabs", "View", typed(show), current(results).name, "", choices=choices),
    )


def show(scenario: Scenario, name: str) -> Scenario:
    if name not in VIEWS:
        raise PatrecError(f"view must be one of {', '.join(VIEWS)}, not {quoted(name)}.")
    return replace(scenario, view=name)
