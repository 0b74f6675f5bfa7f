"""The map: points, true distributions, regions and boundaries in the plane of two features."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from patrec.lab.data.samples import PointSet
from patrec.lab.drawing import cloud, ellipses, own_marks
from patrec.lab.drawing.boundaries import boundaries, tracings
from patrec.lab.drawing.plane import ACROSS, UP, WINDOW, Plane, feature_menus, framed
from patrec.lab.drawing.stepping import refined
from patrec.lab.jobs import NOTHING
from patrec.lab.results import assessment
from patrec.lab.results.error_rates import ErrorRate, error_kind
from patrec.lab.results.few_features import errors_of, on_features, refusals
from patrec.lab.results.results import Results
from patrec.lab.scenario.families import Numbers
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene.blocks import Block, Note
from patrec.lab.scene.marks import Handle, Mark, Path, Text
from patrec.lab.scene.scene import Picture, Quality
from patrec.lab.scene.settings import Setting
from patrec.lab.sidebar import probe
from patrec.lab.views.base import View
from patrec.lab.views.map import painting
from patrec.options import Option

POINTS = Setting(Option("points", "Points", "choice", choices=("training", "test")), "training")
BOUNDARIES = Setting(
    Option(
        "boundaries",
        "Boundaries",
        "choice",
        "Make each rule again from these two features alone, or cut through the full rule.",
        choices=("refitted", "slice"),
    ),
    "refitted",
)


class Map(View):
    name = "map"
    title = "Map"
    position = 10
    settings = (ACROSS, UP, WINDOW, POINTS, BOUNDARIES, *painting.SETTINGS)

    def suits(self, results: Results) -> bool:
        return results.data.dimension > 1 and not results.data.is_binary

    def toolbar(self, results: Results) -> tuple[Block, ...]:
        scenario, data = results.scenario, results.data
        return (
            *feature_menus(results),
            *([BOUNDARIES.control(scenario)] if data.dimension > 2 else []),
            *([POINTS.control(scenario)] if data.test and not painting.tool(results) else []),
            probe.control(results),
            *painting.controls(results),
        )

    def draw(self, results: Results, quality: Quality) -> Iterator[Picture]:
        plane, explanation = (
            Plane.of(results),
            () if quality.sketch else probe.explanation(results, results),
        )
        focus = results.focus and results.focus.rule
        tally = assessment.counted(results, focus, shown_sample(results)) if focus else NOTHING
        refit = _refit(results, plane)
        through = results.probe if results.data.dimension > 2 and not refit else None
        jobs = tracings(refit or results, plane, quality, through)
        errors = (
            errors_of(refit.focus, refit, results)
            if refit and refit.focus and refit.focus.rule
            else ()
        )
        explanation = (*refusals(refit), *explanation) if refit else explanation

        own = [*_own_marks(refit or results, (0, 1) if refit else plane.features)]

        def picture() -> Picture:
            marks = (
                *boundaries(results, jobs),
                *own,
                *points(results, plane),
                *handles(results, plane),
            )
            plot = plane.plot(marks, _summary(results, plane), _title(results, plane))
            plot = replace(plot, gesture="stroke") if painting.tool(results) else plot
            return Picture((plot,), (*_cost(results, errors), *explanation), hint=_hint(results))

        yield from refined(picture, [*jobs.values()], [tally, *(each.job for each in errors)])

    def gesture(self, results: Results, id: str, numbers: Numbers) -> Scenario:
        if id == "window":
            return framed(results.scenario, numbers)
        plane = Plane.of(results)
        if id == "probe":
            return replace(results.scenario, probe=plane.placed(results.probe, numbers))
        if id in ("stroke", "picked"):
            return painting.gesture(results, plane, id, numbers)
        return ellipses.dragged(plane.pinned(results.scenario), plane, id, numbers)


def shown_sample(results: Results) -> PointSet:
    test, wanted = results.data.test, POINTS.of(results.scenario) == "test"
    return test if test and wanted and not painting.tool(results) else results.data.training


def _refit(results: Results, plane: Plane) -> Results | None:
    """The results of the plane alone, if the boundaries come from there."""
    refitted = results.data.dimension > 2 and BOUNDARIES.of(results.scenario) == "refitted"
    return on_features(results, plane.features) if refitted else None


def _own_marks(results: Results, features: Sequence[int]) -> Iterator[Mark]:
    """Of the rule in focus. A slice has none, since they lie outside it."""
    if (focus := results.focus) and focus.rule and results.data.dimension == 2:
        dashed = replace(focus.style, dash=(4, 3))
        yield from own_marks.in_plane(focus.rule.classifier.rule_, dashed, features)


def points(results: Results, plane: Plane) -> list[Mark]:
    """The sample, with rings around the points that the rule in focus gets wrong."""
    sample, focus = shown_sample(results), results.focus
    rows = cloud.drawn_rows(len(sample))
    xy = plane.project(sample.X[rows])
    markers = cloud.markers(xy, sample.y[rows], results.data.groups)
    if not (focus and focus.rule):
        return [*markers]
    wrong = np.zeros(len(sample), dtype=bool)
    if tally := assessment.counted(results, focus.rule, sample).latest:
        wrong[tally.wrong] = True
    everywhere = f" in all {results.data.dimension} features" if results.data.dimension > 2 else ""
    label = f"misclassified by {focus.title}{everywhere}"
    return [*markers, cloud.rings(xy[wrong[rows]], markers[0], label)]


def handles(results: Results, plane: Plane) -> list[Mark]:
    x, y = plane.project(results.probe).tolist()
    truth = ellipses.marks(results.scenario, plane) if results.data.problem else []
    if painting.tool(results):  # The truth holds still, and its handles would catch the brush.
        truth = [*(m for m in truth if isinstance(m, Path)), *painting.handles(results, plane)]
    label = Text(x, y, "probe", align="left", offset=(12, 11))
    if x > plane.x.high - (plane.x.high - plane.x.low) / 6:
        label = replace(label, align="right", offset=(-12, 11))
    return [*truth, label, Handle("probe", "Probe point", x, y, look="probe")]


def _title(results: Results, plane: Plane) -> str:
    if results.data.dimension == 2:
        return ""
    if BOUNDARIES.of(results.scenario) == "slice":
        return "Boundaries: a slice of the full rule through the probe"
    return "Boundaries: refitted on these two features alone"


def _cost(results: Results, errors: Sequence[ErrorRate]) -> tuple[Note, ...]:
    """What the rule in focus loses by seeing two features only."""
    if not (errors and results.focus):
        return ()
    alone, full = errors
    text = (
        f"The {error_kind(results)} error of {results.focus.title} is {alone} on these two "
        f"features, and {full} on all {results.data.dimension}. The tables are for all."
    )
    return (Note(text),)


def _hint(results: Results) -> str:
    if tool := painting.tool(results):
        return painting.HINTS[tool]
    if note := cloud.subsample_note(len(shown_sample(results))):
        return note
    if results.data.problem:
        axes = ", or a small handle on its ellipse," if results.data.dimension == 2 else ""
        return f"Drag a mean{axes} and watch the errors change."
    if not results.data.names:
        return "The rows have no classes. Look for clusters among them under Training."
    return "Drag the probe to see how a point is classified."


def _summary(results: Results, plane: Plane) -> str:
    drawn = ", ".join(entry.title for entry in results.entries if entry.rule) or "no rule"
    return (
        f"Map of {len(shown_sample(results)):,} points of {len(results.data.names)} classes, with "
        f"{plane.x.label} from {plane.x.low:.3g} to {plane.x.high:.3g} and {plane.y.label} from "
        f"{plane.y.low:.3g} to {plane.y.high:.3g}, and the boundaries of {drawn}."
    )
