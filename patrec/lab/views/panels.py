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
from patrec.lab.results.error_rates import error_kind
from patrec.lab.results.few_features import errors_of, on_features
from patrec.lab.results.results import Entry, Results
from patrec.lab.scene.blocks import Block, Note
from patrec.lab.scene.marks import Mark, Path, Plot, Text
from patrec.lab.scene.scene import Picture, Quality
from patrec.lab.scene.settings import Setting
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

    def suits(self, results: Results) -> bool:
        data = results.data
        return bool(data.names) and data.dimension > 1 and not data.is_binary

    def toolbar(self, results: Results) -> tuple[Block, ...]:
        scenario = results.scenario
        count = len(results.data.groups if SPLIT.of(scenario) == "class" else results.entries)
        pages = {page: str(page) for page in range(1, math.ceil(count / MOST_PANELS) + 1)}
        turn = PAGE.chooser(scenario, pages, min(PAGE.of(scenario), len(pages)), "segments")
        paging = [turn] if len(pages) > 1 else []
        return SPLIT.control(scenario), *paging, *feature_menus(results), fit_button(scenario)

    def draw(self, results: Results, quality: Quality) -> Iterator[Picture]:
        plane = Plane.of(results).squared()
        if SPLIT.of(results.scenario) == "class":
            yield _classes(results, plane)
        else:
            yield from _classifiers(results, plane)


def _page(results: Results, items: Sequence[T]) -> Sequence[T]:
    start = min(PAGE.of(results.scenario) - 1, (len(items) - 1) // MOST_PANELS) * MOST_PANELS
    return items[start : start + MOST_PANELS]


def _panel(plane: Plane, marks: Sequence[Mark], summary: str, title: str) -> Plot:
    return Plot(plane.x, plane.y, tuple(marks), summary, title, "equal" if plane.equal else "free")


def _classes(results: Results, plane: Plane) -> Picture:
    data, sample = results.data, results.data.training
    markers = cloud.training_markers(data, plane.features)
    plots = []
    for k in _page(results, range(len(data.groups))):
        marks: list[Mark] = [replace(markers[k], label="")]
        summary = f"{(sample.y == k).sum():,} points of {data.groups[k]}"
        if data.problem:
            seen = data.problem.distributions[k].marginal(plane.features)
            marks += [
                replace(ring, style=replace(ring.style, ink="ink", width=0.8, opacity=0.5))
                for ring in ellipses.outlines(seen, k)
            ]
            (a, b), (_, c) = seen.cov.tolist()
            matrix = f"S = [{a:.3g} {b:.3g}; {b:.3g} {c:.3g}]".replace("-", "−")
            marks.append(Text(plane.x.low, plane.y.low, matrix, "muted", "left", (6, 10)))
            summary += f", with covariance {matrix}"
        plots.append(_panel(plane, marks, summary + ".", data.groups[k]))
    hint = cloud.subsample_note(len(sample)) or "Every panel has the same axes."
    return Picture(tuple(plots), hint=hint)


def _classifiers(results: Results, plane: Plane) -> Iterator[Picture]:
    narrow = on_features(results, plane.features)
    data, refitted, kind = narrow.data, results.data.dimension > 2, error_kind(results)
    if not (entries := _page(results, narrow.entries)):
        raise PatrecError("Tick some classifiers to see them side by side.")
    regions = {e: tracing(narrow, e.rule, plane.window) for e in entries if e.rule}
    errors = {entry: errors_of(entry, narrow, results) for entry in entries}
    markers = cloud.training_markers(data)
    notes = tuple(Note(f"{e.title}: {e.refusal}", "refusal") for e in entries if e.refusal)
    hint = f"Each title gives the {kind} error."
    if refitted:
        hint = f"Rules are refitted on these two features. Titles give {kind} errors."

    def panel(entry: Entry) -> Plot:
        here, full = errors[entry]
        title = f"{entry.title}: {'no rule' if entry.refusal else here}"
        if refitted:
            title = f"{entry.title} refitted: {here} (full {full})"
        marks: list[Mark] = [*markers]
        if entry.rule and (found := regions[entry].latest):
            line = Path(found.boundary, entry.style, entry.title)
            marks = [*found.areas(len(data.names)), *markers, line]
        return _panel(plane, marks, f"Regions and {kind} error of {title}.", title)

    def picture() -> Picture:
        return Picture(tuple(map(panel, entries)), notes, hint=hint)

    numbers = [each.job for pair in errors.values() for each in pair]
    yield from refined(picture, [*regions.values()], numbers)
