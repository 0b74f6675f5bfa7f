"""The table: what was understood of the user's files."""

from collections.abc import Iterator

from patrec.lab.results.results import Results
from patrec.lab.scene.blocks import Block
from patrec.lab.scene.scene import Picture, Quality
from patrec.lab.views.base import View


class TableView(View):
    name = "table"
    title = "Table"
    position = 5

    def suits(self, results: Results) -> bool:
        return results.scenario.data is not None

    def caption_controls(self, results: Results) -> tuple[Block, ...]:
        from patrec.lab.views.table import preview

        assert results.scenario.data
        return preview.blocks(results, results.scenario.data)

    def draw(self, results: Results, quality: Quality) -> Iterator[Picture]:
        yield Picture(caption=self.caption_controls(results))
