"""The lab's two verbs: edit a scenario, and render it."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from patrec.errors import PatrecError
from patrec.lab import views
from patrec.lab.jobs import Memo, neediest, now
from patrec.lab.panels import menu, results, setup
from patrec.lab.scenes.blocks import Action, Block, Control, Download, Note, controls_in
from patrec.lab.scenes.marks import Plot
from patrec.lab.scenes.scene import Picture, Quality, Scene
from patrec.lab.state.scenario import Scenario
from patrec.lab.studies import assessment
from patrec.lab.studies.study import Study
from patrec.lab.worlds.library import Library

ANY_SCREEN = Quality()


class Lab:
    """Holds the user's files, and the work done for the last few scenarios."""

    def __init__(self) -> None:
        self.library = Library()
        self._worlds = Memo(3)
        self._choices = deque[tuple[object, int]]()
        """The last few choices of rules, each with the time when it was made."""

    def study(self, scenario: Scenario) -> Study:
        return Study(scenario, self.library, self._worlds)

    def edit(self, scenario: Scenario, action: Action) -> Scenario | Download:
        """What a gesture on the plot, or the use of a control, makes of the scenario."""
        study = self.study(scenario)
        if action.numbers is None:
            return _control(study, action.id).effect(study, action)
        view = views.current(study)
        seen = views.VIEWS.get(action.view, view)
        usable = seen is view or seen.suits(study)
        return seen.gesture(study, action.id, action.numbers) if usable else scenario

    def is_slider(self, scenario: Scenario, id: str) -> bool:
        """Whether a control is dragged, like a handle. A player is not: it waits for its text."""
        control = _control(self.study(scenario), id)
        return control.slider is not None and control.kind != "player"

    def render(self, scenario: Scenario, quality: Quality = ANY_SCREEN) -> Iterator[Scene]:
        """Scenes from rough to final, a short step of work apart. Stop asking to cancel.

        A scenario that cannot be shown at all is refused here and now, not at the first step.
        """
        self._forget_old_rules(scenario)
        study = self.study(scenario)
        view = views.current(study)
        fixed = menu.blocks(study), setup.blocks(study), views.tabs(study), view.toolbar(study)
        return _scenes(study, _pictures(view.draw(study, quality)), *fixed)

    def sketch(self, scenario: Scenario, quality: Quality) -> tuple[Plot, ...]:
        """The first scene's plots alone. A drag needs them far more often than the text."""
        study = self.study(scenario)
        pictures = views.current(study).draw(study, replace(quality, sketch=True))
        return next(_pictures(pictures)).plots

    def finished(self, scenario: Scenario, quality: Quality = ANY_SCREEN) -> Scene:
        """The final scene."""
        return next(scene for scene in self.render(scenario, quality) if scene.final)

    def _forget_old_rules(self, scenario: Scenario) -> None:
        """A rule, or a half-done test of it, may hold a copy of the whole table, and a slider
        makes hundreds. So only the work that the last few choices of rules have used is kept."""
        choice = scenario.rules, scenario.reject_cost, scenario.validation
        if self._choices and choice == self._choices[-1][0]:
            return
        self._choices.append((choice, now()))
        if len(self._choices) > 2:
            self._worlds.forget_before(self._choices.popleft()[1])


def _control(study: Study, id: str) -> Control:
    view = views.current(study)
    panels = menu.blocks, setup.blocks, views.tabs, view.toolbar, results.blocks
    for panel in (*panels, view.caption_controls):
        for control in controls_in(panel(study)):
            if control.id == id and not control.disabled:
                return control
    raise PatrecError("That control is no longer there, so its change was not made.")


def _pictures(pictures: Iterator[Picture]) -> Iterator[Picture]:
    """A view's refusal takes the place of its plots, and leaves the rest of the page working."""
    try:
        yield from pictures
    except PatrecError as error:
        yield Picture(caption=(Note(str(error), "refusal"),))


def _scenes(
    study: Study,
    pictures: Iterator[Picture],
    menu: tuple[Block, ...],
    setup: tuple[Block, ...],
    tabs: tuple[Block, ...],
    toolbar: tuple[Block, ...],
) -> Iterator[Scene]:
    """The picture and the results take turns to be refined."""
    view, picture, panel = views.current(study), next(pictures), results.blocks(study)
    while True:
        job = neediest(assessment.unfinished(study))
        yield Scene(view.name, picture, menu, setup, tabs, toolbar, panel, final=False)
        better = next(pictures, None)
        if better is None and job is None:
            break
        if better and better.progress is None and picture.progress is not None:
            toolbar = view.toolbar(study)  # A player now knows its length.
        picture = better or picture
        if job is not None:
            job.advance()
            panel = results.blocks(study)
    yield Scene(view.name, picture, menu, setup, tabs, toolbar, panel, final=True)
