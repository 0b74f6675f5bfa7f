"""The table: what was understood of the user's files."""

from collections.abc import Iterator

from patrec.lab.scenes.blocks import Block
from patrec.lab.scenes.scene import Picture, Quality
from patrec.lab.studies.study import Study
from patrec.lab.views.base import View


class TableView(View):
    name = "table"
    title = "Table"
    position = 5

    def suits(self, study: Study) -> bool:
        return study.scenario.data is not None

    def caption_controls(self, study: Study) -> tuple[Block, ...]:
        from patrec.lab.panels import preview

        assert study.scenario.data
        return preview.blocks(study, study.scenario.data)

    def draw(self, study: Study, quality: Quality) -> Iterator[Picture]:
        yield Picture(caption=self.caption_controls(study))
