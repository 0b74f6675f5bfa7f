"""The lab: a Scenario goes in, and Scenes come out."""

from patrec.lab.document import dumps, loads, read, write
from patrec.lab.lab import Lab
from patrec.lab.scenes.scene import Quality, Scene
from patrec.lab.state.codec import Settings
from patrec.lab.state.examples import example
from patrec.lab.state.scenario import Scenario

__all__ = [
    "Lab",
    "Quality",
    "Scenario",
    "Scene",
    "Settings",
    "dumps",
    "example",
    "loads",
    "read",
    "write",
]
