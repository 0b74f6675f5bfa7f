"""The lab's two verbs: edit a scenario, and render it."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from patrec.errors import PatrecError
from patrec.lab import views
from patrec.lab.data.library import Library
from patrec.lab.jobs import Memo, neediest, now
from patrec.lab.results import assessment
from patrec.lab.results.results import Results
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene.blocks import Action, Block, Control, Download, Note, controls_in
from patrec.lab.scene.marks import Plot
from patrec.lab.scene.scene import Picture, Quality, Scene
from patrec.lab.sidebar import errors, menu, setup

ANY_SCREEN = Quality()


class Lab:
    """Holds the user's files, and the work done for the last few scenarios."""

    def __init__(self) -> None:
        self.library = Library()
        self._cache = Memo(3)
        self._choices = deque[tuple[object, int]]()
        """The last few choices of rules, each with the time when it was made."""

    def results(self, scenario: Scenario) -> Results:
        return Results(scenario, self.library, self._cache)

    def edit(self, scenario: Scenario, action: Action) -> Scenario | Download:
        """What a gesture on the plot, or the use of a control, makes of the scenario."""
        results = self.results(scenario)
        if action.numbers is None:
            return _control(results, action.id).effect(results, action)
        view = views.current(results)
        seen = views.VIEWS.get(action.view, view)
        usable = seen is view or seen.suits(results)
        return seen.gesture(results, action.id, action.numbers) if usable else scenario

    def is_slider(self, scenario: Scenario, id: str) -> bool:
        """Whether a control is dragged, like a handle. A player is not: it waits for its text."""
        control = _control(self.results(scenario), id)
        return control.slider is not None and control.kind != "player"

    def render(self, scenario: Scenario, quality: Quality = ANY_SCREEN) -> Iterator[Scene]:
        """Scenes from rough to final, a short step of work apart. Stop asking to cancel.

        A scenario that cannot be shown at all is refused here and now, not at the first step.
        """
        self._forget_old_rules(scenario)
        results = self.results(scenario)
        view = views.current(results)
        fixed = (
            menu.blocks(results),
            setup.blocks(results),
            views.tabs(results),
            view.toolbar(results),
        )
        return _scenes(results, _pictures(view.draw(results, quality)), *fixed)

    def sketch(self, scenario: Scenario, quality: Quality) -> tuple[Plot, ...]:
        """The first scene's plots alone. A drag needs them far more often than the text."""
        results = self.results(scenario)
        pictures = views.current(results).draw(results, replace(quality, sketch=True))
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
            self._cache.forget_before(self._choices.popleft()[1])


def _control(results: Results, id: str) -> Control:
    view = views.current(results)
    panels = menu.blocks, setup.blocks, views.tabs, view.toolbar, errors.blocks
    for panel in (*panels, view.caption_controls):
        for control in controls_in(panel(results)):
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
    results: Results,
    pictures: Iterator[Picture],
    menu: tuple[Block, ...],
    setup: tuple[Block, ...],
    tabs: tuple[Block, ...],
    toolbar: tuple[Block, ...],
) -> Iterator[Scene]:
    """The picture and the results take turns to be refined."""
    view, picture, panel = views.current(results), next(pictures), errors.blocks(results)
    while True:
        job = neediest(assessment.unfinished(results))
        yield Scene(view.name, picture, menu, setup, tabs, toolbar, panel, final=False)
        better = next(pictures, None)
        if better is None and job is None:
            break
        if better and better.progress is None and picture.progress is not None:
            toolbar = view.toolbar(results)  # A player now knows its length.
        picture = better or picture
        if job is not None:
            job.advance()
            panel = errors.blocks(results)
    yield Scene(view.name, picture, menu, setup, tabs, toolbar, panel, final=True)
