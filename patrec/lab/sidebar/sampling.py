"""How many points are drawn, and with which seed."""

from dataclasses import replace

from patrec.lab.scenario import limits, painted
from patrec.lab.scenario.codec import put
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene.blocks import Block, Control, Group, Note
from patrec.lab.scene.controls import button, option_control
from patrec.options import Option


def field_control(scenario: Scenario, option: Option) -> Control:
    """The control of one of the scenario's own fields."""
    name = option.name
    return option_control(name, option, getattr(scenario, name), lambda s, v: put(s, (name,), v))


def section(scenario: Scenario) -> Group:
    training: tuple[Block, ...] = (field_control(scenario, limits.TRAINING_SIZE),)
    if painting := scenario.painting:
        text = f"The training set is {len(painting.labels):,} points placed by hand."
        if count := painted.impossible(painting, scenario):
            text += f" The true classes could never give {count:,} of them."
        clear = button("painting.clear", painted.GIVE_UP, lambda s: replace(s, painting=None))
        training = Note(text), clear
    redraw = button("seed.next", "New sample", lambda s: replace(s, seed=(s.seed + 1) % 2**31))
    seed = Group("seed", "row", (field_control(scenario, limits.SEED), redraw))
    blocks = (*training, field_control(scenario, limits.TEST_SIZE), seed)
    return Group("sample", "section", blocks, "Sample")
