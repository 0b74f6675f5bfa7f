"""How many points are drawn, and with which seed."""

from dataclasses import replace

from patrec.lab.scenario import limits, painted
from patrec.lab.scenario.codec import Path, put
from patrec.lab.scenario.scenario import Scenario, Simulation
from patrec.lab.scene.blocks import Block, Control, Group, Note
from patrec.lab.scene.controls import button, option_control
from patrec.options import Option


def field_control(scenario: Scenario, option: Option, part: str = "") -> Control:
    """The control of a field of the scenario, or of one of its parts."""
    name = option.name
    place: Path = (part, name) if part else (name,)
    value = getattr(getattr(scenario, part) if part else scenario, name)
    return option_control(name, option, value, lambda s, v: put(s, place, v))


def section(scenario: Scenario, source: Simulation) -> Group:
    training: tuple[Block, ...] = (field_control(scenario, limits.TRAINING_SIZE, "source"),)
    if painting := source.painting:
        text = f"The training set is {len(painting.labels):,} points placed by hand."
        if count := painted.impossible(painting, source):
            text += f" The true classes could never give {count:,} of them."
        clear = button("painting.clear", painted.GIVE_UP, lambda s: s.with_source(painting=None))
        training = Note(text), clear
    redraw = button("seed.next", "New sample", lambda s: replace(s, seed=(s.seed + 1) % 2**31))
    seed = Group("seed", "row", (field_control(scenario, limits.SEED), redraw))
    blocks = (*training, field_control(scenario, limits.TEST_SIZE, "source"), seed)
    return Group("sample", "section", blocks, "Sample")
