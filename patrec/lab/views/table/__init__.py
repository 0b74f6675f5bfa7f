"""The table: what was understood of the user's files."""

from collections.abc import Iterator

from patrec.lab.results.results import Results
from patrec.lab.scenario.scenario import Tables
from patrec.lab.scene.blocks import Block
from patrec.lab.scene.scene import Picture, Quality
from patrec.lab.views.base import View


class TableView(View):
    name = "table"
    title = "Table"
    position = 5

    def suits(self, results: Results) -> bool:
        return isinstance(results.scenario.source, Tables)

    def caption_controls(self, results: Results) -> tuple[Block, ...]:
        from patrec.lab.views.table import preview

        return preview.blocks(results, results.scenario.tables)

    def draw(self, results: Results, quality: Quality) -> Iterator[Picture]:
        yield Picture(caption=self.caption_controls(results))
