"""A view's setting: an option with a default, kept in the scenario under the option's name."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar, cast

from patrec.lab.scenario.codec import put
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene.blocks import Control, Kind
from patrec.lab.scene.controls import option_control
from patrec.options import Option, Value

V = TypeVar("V", bound=Value)


@dataclass(frozen=True)
class Setting(Generic[V]):
    """Views that list the same setting share its value."""

    option: Option
    default: V

    def of(self, scenario: Scenario) -> V:
        stored = scenario.settings.get(self.option.name, self.default)
        return cast(V, self.option.check(stored))

    def parse(self, text: str) -> V:
        return cast(V, self.option.parse(text))

    def set(self, scenario: Scenario, value: V) -> Scenario:
        if value == self.default:
            return replace(scenario, settings=scenario.settings.without(self.option.name))
        return put(scenario, ("settings", self.option.name), self.option.check(value))

    def chooser(
        self,
        scenario: Scenario,
        titles: Mapping[Any, str],
        shown: Value = None,
        kind: Kind = "menu",
        captioned: bool = True,
    ) -> Control:
        """A control that offers these values. `shown` is the one in use, if not the one stored."""
        control = self.control(scenario)
        return replace(
            control,
            kind=kind,
            text=control.text if shown is None else str(shown),
            caption=control.caption if captioned else "",
            choices=tuple((str(value), title) for value, title in titles.items()),
        )

    def control(self, scenario: Scenario) -> Control:
        return option_control(
            f"view.{self.option.name}",
            self.option,
            self.of(scenario),
            lambda scenario, value: self.set(scenario, cast(V, value)),
        )
