"""Small multiples: a panel for each classifier or for each class, all on the same axes."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from patrec.errors import PatrecError
from patrec.lab.drawing import cloud, ellipses
from patrec.lab.drawing.boundaries import tracing
from patrec.lab.drawing.plane import ACROSS, UP, WINDOW, Plane, feature_menus, fit_button
from patrec.lab.drawing.stepping import refined
from patrec.lab.scenes.blocks import Block, Note
from patrec.lab.scenes.marks import Mark, Path, Plot, Text
from patrec.lab.scenes.scene import Picture, Quality
from patrec.lab.scenes.settings import Setting
from patrec.lab.studies.error_rates import error_kind
from patrec.lab.studies.narrowing import errors_of, narrowed
from patrec.lab.studies.study import Entry, Study
from patrec.lab.views.base import View
from patrec.options import Option

T = TypeVar("T")

SPLIT = Setting(
    Option("panel_for", "A panel for each", "choice", choices=("classifier", "class")), "classifier"
)
PAGE = Setting(Option("panel_page", "Page", "integer", low=1, high=100), 1)
MOST_PANELS = 9


class Panels(View):
    name = "panels"
    title = "Panels"
    position = 16
    settings = (ACROSS, UP, WINDOW, SPLIT, PAGE)

    def suits(self, study: Study) -> bool:
        return study.world.dimension > 1 and not study.world.is_binary

    def toolbar(self, study: Study) -> tuple[Block, ...]:
        scenario = study.scenario
        count = len(study.world.names if SPLIT.of(scenario) == "class" else study.entries)
        pages = {page: str(page) for page in range(1, math.ceil(count / MOST_PANELS) + 1)}
        turn = PAGE.chooser(scenario, pages, min(PAGE.of(scenario), len(pages)), "segments")
        paging = [turn] if len(pages) > 1 else []
        return SPLIT.control(scenario), *paging, *feature_menus(study), fit_button(scenario)

    def draw(self, study: Study, quality: Quality) -> Iterator[Picture]:
        plane = Plane.of(study).squared()
        if SPLIT.of(study.scenario) == "class":
            yield _classes(study, plane)
        else:
            yield from _classifiers(study, plane)


def _page(study: Study, items: Sequence[T]) -> Sequence[T]:
    start = min(PAGE.of(study.scenario) - 1, (len(items) - 1) // MOST_PANELS) * MOST_PANELS
    return items[start : start + MOST_PANELS]


def _panel(plane: Plane, marks: Sequence[Mark], summary: str, title: str) -> Plot:
    return Plot(plane.x, plane.y, tuple(marks), summary, title, "equal" if plane.equal else "free")


def _classes(study: Study, plane: Plane) -> Picture:
    world, sample = study.world, study.world.training
    markers = cloud.training_markers(world, plane.features)
    plots = []
    for k in _page(study, range(len(world.names))):
        marks: list[Mark] = [replace(markers[k], label="")]
        summary = f"{(sample.y == k).sum():,} points of {world.names[k]}"
        if world.problem:
            seen = world.problem.distributions[k].marginal(plane.features)
            marks += [
                replace(ring, style=replace(ring.style, ink="ink", width=0.8, opacity=0.5))
                for ring in ellipses.outlines(seen, k)
            ]
            (a, b), (_, c) = seen.cov.tolist()
            matrix = f"S = [{a:.3g} {b:.3g}; {b:.3g} {c:.3g}]".replace("-", "−")
            marks.append(Text(plane.x.low, plane.y.low, matrix, "muted", "left", (6, 10)))
            summary += f", with covariance {matrix}"
        plots.append(_panel(plane, marks, summary + ".", world.names[k]))
    hint = cloud.subsample_note(len(sample)) or "Every panel has the same axes."
    return Picture(tuple(plots), hint=hint)


def _classifiers(study: Study, plane: Plane) -> Iterator[Picture]:
    narrow = narrowed(study, plane.features)
    world, refitted, kind = narrow.world, study.world.dimension > 2, error_kind(study)
    if not (entries := _page(study, narrow.entries)):
        raise PatrecError("Tick some classifiers to see them side by side.")
    regions = {e: tracing(narrow, e.rule, plane.window) for e in entries if e.rule}
    errors = {entry: errors_of(entry, narrow, study) for entry in entries}
    markers = cloud.training_markers(world)
    notes = tuple(Note(f"{e.title}: {e.refusal}", "refusal") for e in entries if e.refusal)
    hint = f"Each title gives the {kind} error."
    if refitted:
        hint = f"Rules are refitted on these two features. Titles give {kind} errors."

    def panel(entry: Entry) -> Plot:
        here, full = errors[entry]
        title = f"{entry.title}: {here if entry.rule else 'no rule'}"
        if refitted:
            title = f"{entry.title} refitted: {here} (full {full})"
        marks: list[Mark] = [*markers]
        if entry.rule and (found := regions[entry].latest):
            line = Path(found.boundary, entry.style, entry.title)
            marks = [*found.areas(len(world.names)), *markers, line]
        return _panel(plane, marks, f"Regions and {kind} error of {title}.", title)

    def picture() -> Picture:
        return Picture(tuple(map(panel, entries)), notes, hint=hint)

    numbers = [each.job for pair in errors.values() for each in pair]
    yield from refined(picture, [*regions.values()], numbers)
