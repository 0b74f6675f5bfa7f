"""The lab's two verbs: edit a scenario, and render it."""

import math
from collections.abc import Iterator
from dataclasses import replace
from time import perf_counter
from typing import Any

from patrec.errors import PatrecError
from patrec.lab import views
from patrec.lab.cache import Cache
from patrec.lab.data.library import Library
from patrec.lab.jobs import Job, neediest
from patrec.lab.results import assessment
from patrec.lab.results.results import Patience, Results
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene.blocks import Action, Block, Control, Download, Note, controls_in
from patrec.lab.scene.marks import Plot
from patrec.lab.scene.scene import Picture, Quality, Scene
from patrec.lab.sidebar import errors, menu, setup

ANY_SCREEN = Quality()
PATIENCE_SECONDS = 0.12
"""The longest that a scene waits for its rules. Slower ones come into a later scene."""
QUIET_SECONDS = 0.3
"""Work that is over sooner than this shows no progress bar, which would only flicker."""


class Lab:
    """Holds the user's files, and the work done for the last few scenarios."""

    def __init__(self) -> None:
        self.library = Library()
        self._cache = Cache()

    def results(self, scenario: Scenario, patience: float = math.inf) -> Results:
        return Results(scenario, self.library, self._cache, Patience(patience))

    def edit(self, scenario: Scenario, action: Action) -> Scenario | Download | Job[Download]:
        """What a gesture on the plot, or the use of a control, makes of the scenario."""
        results = self.results(scenario, PATIENCE_SECONDS / 4)
        if action.numbers is None:
            return _control(results, action.id).effect(results, action)
        view = views.current(results)
        seen = views.VIEWS.get(action.view, view)
        usable = seen is view or seen.suits(results)
        return seen.gesture(results, action.id, action.numbers) if usable else scenario

    def is_slider(self, scenario: Scenario, id: str) -> bool:
        """Whether a control is dragged, like a handle. A player is not: it waits for its text."""
        control = _control(self.results(scenario, 0), id)
        return control.slider is not None and control.kind != "player"

    def render(self, scenario: Scenario, quality: Quality = ANY_SCREEN) -> Iterator[Scene]:
        """Scenes from rough to final, a short step of work apart. Stop asking to cancel.

        A scenario that cannot be shown at all is refused here and now, not at the first step.
        """
        self._cache.trim()
        first = _Making(self.results(scenario, PATIENCE_SECONDS), quality)
        return self._scenes(scenario, quality, first)

    def sketch(self, scenario: Scenario, quality: Quality) -> tuple[Plot, ...]:
        """The first scene's plots alone. A drag needs them far more often than the text."""
        results = self.results(scenario, PATIENCE_SECONDS)
        pictures = views.current(results).draw(results, replace(quality, sketch=True))
        return next(_pictures(pictures)).plots

    def finished(self, scenario: Scenario, quality: Quality = ANY_SCREEN) -> Scene:
        """The final scene."""
        return next(scene for scene in self.render(scenario, quality) if scene.final)

    def _scenes(self, scenario: Scenario, quality: Quality, first: "_Making") -> Iterator[Scene]:
        """Whenever a slow fit ends, the scene is begun again, now with that rule."""
        began, making = perf_counter(), first
        while True:
            scene = making.scene(shows_progress=perf_counter() - began > QUIET_SECONDS)
            yield scene
            if scene.final:
                return
            making.advance()
            if any(job.done or job.latest for job in making.results.pending):
                making = _Making(self.results(scenario, PATIENCE_SECONDS), quality)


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


class _Making:
    """A scene in the making. Its picture and its errors take turns to be refined."""

    def __init__(self, results: Results, quality: Quality) -> None:
        self.results, self._view = results, views.current(results)
        self._fixed = menu.blocks(results), setup.blocks(results), views.tabs(results)
        self._toolbar = self._view.toolbar(results)
        self._pictures = _pictures(self._view.draw(results, quality))
        self._picture: Picture | None = None
        self._errors: tuple[Block, ...] | None = None
        self._final = False
        self._long: list[Job[Any]] = []
        """The jobs that were still going when the progress bar appeared."""

    def scene(self, shows_progress: bool) -> Scene:
        picture = self._picture = self._picture or next(self._pictures)
        self._errors = self._errors or errors.blocks(self.results)
        if shows_progress and picture.progress is None and not self._final:
            self._long = self._long or assessment.unfinished(self.results)
            shares = [1 if job.done else job.progress for job in self._long]
            if min(shares, default=1) < 1:
                picture = replace(picture, progress=sum(shares) / len(shares))
        parts = *self._fixed, self._toolbar, self._errors
        return Scene(self._view.name, picture, *parts, final=self._final)

    def advance(self) -> None:
        better, job = next(self._pictures, None), neediest(assessment.unfinished(self.results))
        if (
            better
            and better.progress is None
            and self._picture
            and self._picture.progress is not None
        ):
            self._toolbar = self._view.toolbar(self.results)  # A player now knows its length.
        self._picture, self._final = better or self._picture, better is None and job is None
        if job is not None:
            job.advance()
        if job is not None or better is None:
            self._errors = None
