"""Which of the features a view shows."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from patrec.lab.results.results import Results, unframed
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene.blocks import Control
from patrec.lab.scene.controls import typed
from patrec.lab.scene.settings import Setting
from patrec.options import Option


def feature_setting(name: str, label: str, default: int) -> Setting[int]:
    """A feature, counted from 1."""
    return Setting(Option(name, label, "integer", low=1, high=500), default)


def chosen_features(results: Results, settings: Sequence[Setting[int]]) -> tuple[int, ...]:
    """A feature for each setting, counted from 0. They differ, if there are enough."""
    count, chosen = results.data.dimension, list[int]()
    if count == len(settings):  # There is no menu then, so an earlier choice could not be undone.
        return tuple(range(count))
    for setting in settings:
        onwards = [(setting.of(results.scenario) - 1 + k) % count for k in range(len(settings))]
        chosen.append(next((j for j in onwards if j not in chosen), 0))
    return tuple(chosen)


def menus(results: Results, settings: Sequence[Setting[int]]) -> tuple[Control, ...]:
    """A menu for each setting, where there is a choice. Choosing a feature in use swaps the two."""
    if results.data.dimension <= len(settings):
        return ()
    names = dict(enumerate(results.data.features, start=1))
    shown = {s: j + 1 for s, j in zip(settings, chosen_features(results, settings), strict=True)}

    def choose(mine: Setting[int], scenario: Scenario, text: str) -> Scenario:
        wanted, scenario = mine.parse(text), unframed(scenario)
        for setting, feature in shown.items():
            scenario = setting.set(scenario, shown[mine] if feature == wanted else feature)
        return mine.set(scenario, wanted)

    return tuple(
        replace(
            setting.chooser(results.scenario, names, feature),
            effect=typed(partial(choose, setting)),
        )
        for setting, feature in shown.items()
    )
