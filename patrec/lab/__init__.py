"""The lab: a Scenario goes in, and Scenes come out."""

from patrec.lab.document import dumps, loads, read, write
from patrec.lab.lab import Lab
from patrec.lab.scenario.codec import Settings
from patrec.lab.scenario.examples import example
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene.scene import Quality, Scene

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
