"""How many points are drawn, and with which seed."""

from dataclasses import replace

from patrec.lab.scenes.blocks import Block, Control, Group, Note
from patrec.lab.scenes.controls import button, option_control
from patrec.lab.state import limits
from patrec.lab.state.codec import put
from patrec.lab.state.scenario import Scenario
from patrec.options import Option


def field_control(scenario: Scenario, option: Option) -> Control:
    """The control of one of the scenario's own fields."""
    name = option.name
    return option_control(name, option, getattr(scenario, name), lambda s, v: put(s, (name,), v))


def section(scenario: Scenario) -> Group:
    training: tuple[Block, ...] = (field_control(scenario, limits.TRAINING_SIZE),)
    if scenario.painting:
        training = (
            Note(f"The training set is {len(scenario.painting.labels):,} points placed by hand."),
            button(
                "painting.clear", "Draw it at random again", lambda s: replace(s, painting=None)
            ),
        )
    redraw = button("seed.next", "New sample", lambda s: replace(s, seed=(s.seed + 1) % 2**31))
    seed = Group("seed", "row", (field_control(scenario, limits.SEED), redraw))
    blocks = (*training, field_control(scenario, limits.TEST_SIZE), seed)
    return Group("sample", "section", blocks, "Sample")
