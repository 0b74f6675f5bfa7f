"""What a view is. A new file in this package, with a subclass that has a name, is a new tab."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar

from patrec.lab.scenes.blocks import Block
from patrec.lab.scenes.scene import Picture, Quality
from patrec.lab.scenes.settings import Setting
from patrec.lab.state.families import Numbers
from patrec.lab.state.scenario import Scenario
from patrec.lab.studies.study import Study


class View(ABC):
    name: ClassVar[str]
    """As scenarios store it."""
    title: ClassVar[str]
    position: ClassVar[int]
    """Its place among the tabs."""
    settings: ClassVar[tuple[Setting[Any], ...]] = ()

    def suits(self, study: Study) -> bool:
        """Whether the view has a tab for this kind of problem or data."""
        return True

    def toolbar(self, study: Study) -> tuple[Block, ...]:
        return ()

    def caption_controls(self, study: Study) -> tuple[Block, ...]:
        """The blocks under the plots that hold controls, so that using one need draw nothing."""
        return ()

    @abstractmethod
    def draw(self, study: Study, quality: Quality) -> Iterator[Picture]:
        """At least one picture: the first within a frame, each later one a short step further.

        Only a view that `suits` is asked. A PatrecError puts its message in the place of the plots.
        """

    def gesture(self, study: Study, id: str, numbers: Numbers) -> Scenario:
        """The scenario after a handle or the background is dragged.

        The study is of the scenario at the start of the drag, and the numbers say where it is now.
        """
        return study.scenario
