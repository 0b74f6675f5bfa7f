import pytest

from patrec.lab import Lab, Quality
from patrec.lab.jobs import Job
from patrec.lab.scenario.examples import example
from patrec.lab.scenario.scenario import File
from patrec.lab.scene.blocks import Action, Control, Formula, Note, Table, controls_in, flattened


class Driver:
    """Uses the lab as the page does: controls by their names, and results as text."""

    def __init__(self, scenario):
        self.lab, self.scenario = Lab(), scenario

    @property
    def scene(self):
        return self.lab.finished(self.scenario, Quality(1.3))

    @property
    def results(self):
        return self.lab.results(self.scenario)

    def blocks(self, kind):
        return [block for block in flattened(self._all(self.scene)) if isinstance(block, kind)]

    def control(self, name) -> Control:
        first = next(self.lab.render(self.scenario))
        (control,) = (c for c in controls_in(self._all(first)) if c.name == name)
        return control

    def use(self, name, text="", files=()):
        """Type into, choose from or press a control. Returns what it gives, if not a scenario."""
        stored = tuple(File(file, self.lab.library.add(data)) for file, data in files)
        result = self.lab.edit(self.scenario, Action(self.control(name).id, text, files=stored))
        if not isinstance(result, type(self.scenario)):
            return result.result() if isinstance(result, Job) else result
        self.lab.render(result)
        self.scenario = result
        return self

    def drag(self, id, *numbers):
        self.scenario = self.lab.edit(self.scenario, Action(id, numbers=numbers))
        return self

    def table(self, name):
        """{row heading: {column heading: cell}}"""
        (table,) = (table for table in self.blocks(Table) if table.name == name)
        return {
            row[0].text or row[0].control.name: dict(
                zip((cell.text for cell in table.header[1:]), row[1:], strict=True)
            )
            for row in (*table.rows, table.footer)
            if row
        }

    def notes(self):
        return " ".join(note.text for note in self.blocks(Note))

    def formulas(self):
        return " ".join(formula.tex for formula in self.blocks(Formula))

    def marks(self, kind, plot=0):
        return [mark for mark in self.scene.picture.plots[plot].marks if isinstance(mark, kind)]

    @staticmethod
    def _all(scene):
        panels = scene.menu, scene.setup, scene.views, scene.toolbar, scene.results
        return [block for panel in (*panels, scene.picture.caption) for block in panel]


@pytest.fixture
def drive():
    """drive("xor") or drive(scenario) starts the lab there."""
    return lambda start="opening": Driver(example(start) if isinstance(start, str) else start)
