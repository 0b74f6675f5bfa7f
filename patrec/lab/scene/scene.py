"""A scene: everything on screen, as plain data for a renderer that holds no statistics."""

from dataclasses import dataclass

from patrec.lab.scene.blocks import Block
from patrec.lab.scene.marks import Plot


@dataclass(frozen=True)
class Quality:
    """What the renderer tells the lab about its canvas."""

    aspect: float | None = None
    """Width over height of the area for plots. None: draw enough for any screen."""
    sketch: bool = False
    """Whether only the plots are wanted, as in most frames of a drag."""


@dataclass(frozen=True, eq=False)
class Picture:
    """What a view draws: plots, which share one legend, and the blocks that go under them."""

    plots: tuple[Plot, ...] = ()
    caption: tuple[Block, ...] = ()
    columns: int | None = None
    """Plots in a row. None: as many as suits the screen."""
    hint: str = ""
    """One line that says what to try."""
    progress: float | None = None
    """How much of a long job is done, from 0 to 1."""


@dataclass(frozen=True, eq=False)
class Scene:
    view: str
    picture: Picture
    menu: tuple[Block, ...]
    """Controls for the page's top bar."""
    setup: tuple[Block, ...]
    """The problem or table, and the classifiers."""
    views: tuple[Block, ...]
    toolbar: tuple[Block, ...]
    """The current view's own controls."""
    results: tuple[Block, ...]
    final: bool
    """Whether this is the last scene of its scenario: nothing is still being refined."""
