"""The lab as the page's worker sees it: text and bytes in, text and bytes out."""

import base64
import json
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from patrec.errors import DownloadError, PatrecError
from patrec.lab import document
from patrec.lab.jobs import Job
from patrec.lab.lab import PATIENCE_SECONDS, Lab
from patrec.lab.results.results import Patience
from patrec.lab.scenario import codec
from patrec.lab.scenario.examples import OPENING
from patrec.lab.scenario.scenario import File, Scenario
from patrec.lab.scene import palette
from patrec.lab.scene.blocks import Action, Download
from patrec.lab.scene.marks import Plot
from patrec.lab.scene.scene import Picture, Quality, Scene
from patrec.lab.worker import wire, work

TEXT_SECONDS = 0.1
"""During a drag the plots follow every move, and the text beside them is renewed this often."""


class Bridge:
    def __init__(self) -> None:
        self._lab = Lab()
        self._scenes: Iterator[Scene | Picture] = iter(())
        self._text_due = 0.0
        self._scenario = lru_cache(4)(document.loads)
        # Every move of a drag comes with the same scenario, so its slider is looked for once.
        self._is_slider = lru_cache(1)(self._lab.is_slider)
        self._shown = OPENING
        self._download: Job[Download] | None = None
        """One that takes long. It is made after the scene, and can be stopped like that."""

    def store(self, data: Any) -> str:
        """Keep a file's bytes, given as a JavaScript array, and return their digest."""
        return self._lab.library.add(data.to_bytes())

    def mark(self, attempt: str) -> str:
        """The verdict on an answer to a lesson's question, given the scenario on screen."""
        from patrec.lab.quiz.marking import answer

        return json.dumps(answer(attempt, self._lab.results(self._shown)))

    def tidy(self) -> str:
        """Forget the files that the scenario on screen does not use, and list those it does."""
        self._lab.library.keep_only(self._shown.files)
        return json.dumps([file.digest for file in self._shown.files])

    def content(self, digest: str) -> bytes:
        """The bytes of one of the files on screen."""
        return self._lab.library.content(File("", digest))

    def request(self, text: str, action: str | None = None, aspect: float | None = None) -> str:
        """Apply an action to a scenario and begin to render the result.

        The answer holds the new scenario, a file to download, or a refusal. After either of the
        last two, the scenario that was being rendered goes on.
        """

        def answer() -> dict[str, Any]:
            scenario = self._scenario(text)
            if not action:
                return self._show(scenario, aspect)
            asked = codec.decode(Action, json.loads(action))
            result = self._lab.edit(scenario, asked)
            if isinstance(result, Job):
                Patience(PATIENCE_SECONDS).awaited(result)
                if not (result.latest or result.done):
                    self._download = result
                    return self._show(scenario, aspect) | {"change": "look"}
                result = result.result()
            if isinstance(result, Download):
                return {"download": vars(result)}
            hurried = time.perf_counter() < self._text_due and (
                asked.numbers is not None or self._is_slider(scenario, asked.id)
            )
            shown = self._show(result, aspect, hurried)
            change, notice = work.change(scenario, asked, result), work.notice(scenario, result)
            if self._download and change != "look":
                self._download, notice = None, "The edit stopped the download that was being made."
            return shown | {"change": change, "notice": notice, "origin": work.origin(asked)}

        return _answered(answer)

    def open(self, source: Any, aspect: float | None = None) -> str:
        """Begin to render a link, given as text, or a scenario file, as a JavaScript array."""

        def answer() -> dict[str, Any]:
            text = document.expand(source) if isinstance(source, str) else source.to_bytes()
            return self._show(document.read(text, self._lab.library), aspect)

        return _answered(answer)

    def export(self, text: str, form: str) -> str:
        """The scenario in another form, which the answer holds as `exported`."""

        def answer() -> dict[str, Any]:
            from patrec.lab.export import FORMS

            return {"exported": FORMS[form](self._lab, self._scenario(text))}

        return _answered(answer)

    def contrast(self, texts: str) -> str:
        """For a JSON list of scenarios, words that tell each from the others, as `contrasts`."""

        def answer() -> dict[str, Any]:
            from patrec.lab.worker.contrast import contrasts

            readable = {}
            for text in (listed := json.loads(texts)):
                with suppress(PatrecError):  # It may be from a newer release.
                    readable[text] = document.loads(text)
            words = dict(zip(readable, contrasts(list(readable.values())), strict=True))
            return {"contrasts": [words.get(text, "") for text in listed]}

        return _answered(answer)

    def _show(
        self, scenario: Scenario, aspect: float | None, hurried: bool = False
    ) -> dict[str, Any]:
        text, quality = document.dumps(scenario), Quality(aspect or None)

        def sketched(plots: tuple[Plot, ...]) -> Iterator[Scene | Picture]:
            yield Picture(plots)
            yield from self._lab.render(scenario, quality)

        plots = self._lab.sketch(scenario, quality) if hurried else ()
        scenes = sketched(plots) if plots else self._lab.render(scenario, quality)
        self._scenes = self._downloading(scenes)
        self._shown = scenario
        return {"scenario": text, "title": work.title(scenario)}

    def _downloading(self, scenes: Iterator[Scene | Picture]) -> Iterator[Scene | Picture]:
        for scene in scenes:
            while isinstance(scene, Scene) and scene.final and (job := self._download):
                if job.latest or job.done:
                    break
                picture = replace(scene.picture, progress=job.progress)
                yield replace(scene, picture=picture, final=False)
                job.advance()
            yield scene

    def downloaded(self) -> str | None:
        """The answer that a long download has come to, once."""
        if not ((job := self._download) and (job.latest or job.done)):
            return None
        self._download = None
        return _answered(lambda: {"download": vars(job.result())})

    def step(self, seconds: float) -> bytes | None:
        """The newest scene after at least one step and about so many seconds, if any is left."""
        deadline, scene = time.perf_counter() + seconds, None
        for scene in self._scenes:  # noqa: B007
            if time.perf_counter() >= deadline:
                break
        if isinstance(scene, Scene):
            self._text_due = time.perf_counter() + TEXT_SECONDS
        return None if scene is None else wire.pack(scene)


def _answered(answer: Callable[[], dict[str, Any]]) -> str:
    try:
        return json.dumps(answer())
    except (PatrecError, DownloadError) as error:
        return json.dumps({"refusal": str(error)})


def opening() -> str:
    """What the page needs before Python has loaded: the first scenario, its scene, the palette."""
    scene = base64.b64encode(wire.pack(Lab().finished(OPENING))).decode()
    parts = {"scene": scene, "inks": palette.INKS, "shapes": palette.SHAPES}
    return json.dumps({"scenario": document.dumps(OPENING), **parts})


def warm_up() -> None:
    """Do what the first seconds on the page do, to show the build which modules they need."""
    bridge = Bridge()
    for action in (None, '{"id": "mean.0", "numbers": [0, 0]}', '{"id": "class.add"}'):
        bridge.request(document.dumps(OPENING), action, 1.5)
        while bridge.step(1):
            pass
