"""The views: each answers one question about a scenario with a picture."""

import pkgutil
from dataclasses import replace
from importlib import import_module

from patrec.errors import PatrecError, quoted
from patrec.lab.scenes.blocks import Block, Control
from patrec.lab.scenes.controls import typed
from patrec.lab.state.scenario import Scenario
from patrec.lab.studies.study import Study
from patrec.lab.views.base import View

_FOUND = {
    value
    for module in pkgutil.iter_modules(__path__)
    for value in vars(import_module(f"{__name__}.{module.name}")).values()
    if isinstance(value, type) and issubclass(value, View) and "name" in vars(value)
}
VIEWS: dict[str, View] = {kind.name: kind() for kind in sorted(_FOUND, key=lambda k: k.position)}


def current(study: Study) -> View:
    """The scenario's view or, while that does not suit the problem, the first plot that does."""
    if study.doubt:
        return VIEWS["table"]
    plots = (view for view in VIEWS.values() if view.name != "table")
    return next(view for view in (VIEWS[study.scenario.view], *plots) if view.suits(study))


def check_suits(study: Study) -> None:
    """Where there are no tabs to show it, another view would pass for the one asked for."""
    if study.doubt:
        raise PatrecError(study.doubt)
    if not VIEWS[asked := study.scenario.view].suits(study):
        others = ", ".join(view.name for view in VIEWS.values() if view.suits(study))
        raise PatrecError(
            f"The view {quoted(asked)} does not suit these classes and features. "
            f"Choose one of {others}."
        )


def tabs(study: Study) -> tuple[Block, ...]:
    shown = [current(study)] if study.doubt else (v for v in VIEWS.values() if v.suits(study))
    choices = tuple((view.name, view.title) for view in shown)
    return (Control("view", "tabs", "View", typed(show), current(study).name, "", choices=choices),)


def show(scenario: Scenario, name: str) -> Scenario:
    if name not in VIEWS:
        raise PatrecError(f"view must be one of {', '.join(VIEWS)}, not {quoted(name)}.")
    return replace(scenario, view=name)
