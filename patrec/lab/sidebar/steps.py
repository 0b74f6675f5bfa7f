"""The feature steps and their settings, from the steps' own declarations."""

from dataclasses import replace
from functools import partial

from patrec.estimators.registry import catalogue
from patrec.lab.scenario import limits
from patrec.lab.scenario.codec import put
from patrec.lab.scenario.examples import FIRST_STEP, NEXT_STEP
from patrec.lab.scenario.methods import StepSpec
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene.blocks import Block, Control, Group, Note
from patrec.lab.scene.controls import button, option_control, typed
from patrec.lab.sidebar.classifiers import set_option

_ABOUT = (
    "Scale, project or select the features first. The steps are fitted with every rule that is "
    "made from a sample, and only on the rows that it learns from."
)


def section(scenario: Scenario) -> Group:
    add = button("step.add", "Add a feature step", _add)
    add = replace(add, disabled=len(scenario.steps) == limits.MOST_STEPS, help=_ABOUT)
    cards = (_card(index, spec) for index, spec in enumerate(scenario.steps))
    blocks = (*cards, Group("step.buttons", "row", (add,)))
    return Group("steps", "section", blocks, "Feature steps")


def _add(scenario: Scenario) -> Scenario:
    return replace(scenario, steps=(*scenario.steps, NEXT_STEP if scenario.steps else FIRST_STEP))


def _remove(index: int, scenario: Scenario) -> Scenario:
    return replace(scenario, steps=scenario.steps[:index] + scenario.steps[index + 1 :])


def _card(index: int, spec: StepSpec) -> Group:
    id, owner, values = f"step.{index}", f"step {index + 1}", spec.unfitted().get_params()
    kind = Control(
        id,
        "menu",
        owner.capitalize(),
        typed(lambda scenario, name: put(scenario, ("steps", index), StepSpec(name))),
        spec.name,
        caption="",
        choices=tuple((name, kind.title) for name, kind in catalogue("features").items()),
    )
    remove = button(f"{id}.remove", f"Remove {owner}", partial(_remove, index), "×")
    blocks: list[Block] = [Group(id, "row", (kind, remove)), Note(spec.kind.summary, "quiet")]
    for option in spec.kind.options:
        change = partial(set_option, index, option.name, among="steps")
        blocks.append(
            option_control(f"{id}.{option.name}", option, values[option.name], change, owner)
        )
    return Group(id, "card", tuple(blocks))
