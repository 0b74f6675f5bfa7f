"""What a view is. A new file in this package, with a subclass that has a name, is a new tab."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar

from patrec.lab.results.results import Results
from patrec.lab.scenario.families import Numbers
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene.blocks import Block
from patrec.lab.scene.scene import Picture, Quality
from patrec.lab.scene.settings import Setting


class View(ABC):
    name: ClassVar[str]
    """As scenarios store it."""
    title: ClassVar[str]
    position: ClassVar[int]
    """Its place among the tabs."""
    settings: ClassVar[tuple[Setting[Any], ...]] = ()

    def suits(self, results: Results) -> bool:
        """Whether the view has a tab for this kind of problem or data."""
        return True

    def toolbar(self, results: Results) -> tuple[Block, ...]:
        return ()

    def caption_controls(self, results: Results) -> tuple[Block, ...]:
        """The blocks under the plots that hold controls, so that using one need draw nothing."""
        return ()

    @abstractmethod
    def draw(self, results: Results, quality: Quality) -> Iterator[Picture]:
        """At least one picture: the first within a frame, each later one a short step further.

        Only a view that `suits` is asked. A PatrecError puts its message in the place of the plots.
        """

    def gesture(self, results: Results, id: str, numbers: Numbers) -> Scenario:
        """The scenario after a handle or the background is dragged.

        The results are for the start of the drag, and the numbers say where it is now.
        """
        return results.scenario
