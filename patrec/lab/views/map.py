"""The map: points, true distributions, regions and boundaries in the plane of two features."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from patrec.lab.drawing import cloud, ellipses, painting
from patrec.lab.drawing.boundaries import boundaries, tracings
from patrec.lab.drawing.plane import ACROSS, UP, WINDOW, Plane, feature_menus, framed
from patrec.lab.drawing.stepping import refined
from patrec.lab.jobs import NOTHING
from patrec.lab.panels import probe
from patrec.lab.scenes.blocks import Block, Note
from patrec.lab.scenes.marks import Handle, Mark, Path, Text
from patrec.lab.scenes.scene import Picture, Quality
from patrec.lab.scenes.settings import Setting
from patrec.lab.state.families import Numbers
from patrec.lab.state.scenario import Scenario
from patrec.lab.studies import assessment
from patrec.lab.studies.error_rates import ErrorRate, error_kind
from patrec.lab.studies.narrowing import errors_of, narrowed, refusals
from patrec.lab.studies.study import Study
from patrec.lab.views.base import View
from patrec.lab.worlds.world import Sample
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

    def suits(self, study: Study) -> bool:
        return study.world.dimension > 1 and not study.world.is_binary

    def toolbar(self, study: Study) -> tuple[Block, ...]:
        scenario, world = study.scenario, study.world
        return (
            *feature_menus(study),
            *([BOUNDARIES.control(scenario)] if world.dimension > 2 else []),
            *([POINTS.control(scenario)] if world.test and not painting.tool(study) else []),
            probe.control(study),
            *painting.controls(study),
        )

    def draw(self, study: Study, quality: Quality) -> Iterator[Picture]:
        plane, explanation = (
            Plane.of(study),
            () if quality.sketch else probe.explanation(study, study),
        )
        focus = study.focus and study.focus.rule
        tally = assessment.counted(study, focus, shown_sample(study)) if focus else NOTHING
        refit = _refit(study, plane)
        through = study.probe if study.world.dimension > 2 and not refit else None
        jobs = tracings(refit or study, plane, quality, through)
        errors = (
            errors_of(refit.focus, refit, study)
            if refit and refit.focus and refit.focus.rule
            else ()
        )
        explanation = (*refusals(refit), *explanation) if refit else explanation

        def picture() -> Picture:
            marks = (*boundaries(study, jobs), *points(study, plane), *handles(study, plane))
            plot = plane.plot(marks, _summary(study, plane), _title(study, plane))
            plot = replace(plot, gesture="stroke") if painting.tool(study) else plot
            return Picture((plot,), (*_cost(study, errors), *explanation), hint=_hint(study))

        yield from refined(picture, [*jobs.values()], [tally, *(each.job for each in errors)])

    def gesture(self, study: Study, id: str, numbers: Numbers) -> Scenario:
        if id == "window":
            return framed(study.scenario, numbers)
        plane = Plane.of(study)
        if id == "probe":
            return replace(study.scenario, probe=plane.placed(study.probe, numbers))
        if id in ("stroke", "picked"):
            return painting.gesture(study, plane, id, numbers)
        return ellipses.dragged(plane.pinned(study.scenario), plane, id, numbers)


def shown_sample(study: Study) -> Sample:
    test, wanted = study.world.test, POINTS.of(study.scenario) == "test"
    return test if test and wanted and not painting.tool(study) else study.world.training


def _refit(study: Study, plane: Plane) -> Study | None:
    """The study of the plane alone, if the boundaries come from there."""
    refitted = study.world.dimension > 2 and BOUNDARIES.of(study.scenario) == "refitted"
    return narrowed(study, plane.features) if refitted else None


def points(study: Study, plane: Plane) -> list[Mark]:
    """The sample, with rings around the points that the rule in focus gets wrong."""
    sample, focus = shown_sample(study), study.focus
    rows = cloud.drawn_rows(len(sample))
    xy = plane.project(sample.X[rows])
    markers = cloud.markers(xy, sample.y[rows], study.world.names)
    if not (focus and focus.rule):
        return [*markers]
    wrong = np.zeros(len(sample), dtype=bool)
    if tally := assessment.counted(study, focus.rule, sample).latest:
        wrong[tally.wrong] = True
    everywhere = f" in all {study.world.dimension} features" if study.world.dimension > 2 else ""
    label = f"misclassified by {focus.title}{everywhere}"
    return [*markers, cloud.rings(xy[wrong[rows]], markers[0], label)]


def handles(study: Study, plane: Plane) -> list[Mark]:
    x, y = plane.project(study.probe).tolist()
    truth = ellipses.marks(study.scenario, plane) if study.world.problem else []
    if painting.tool(study):  # The truth holds still, and its handles would catch the brush.
        truth = [*(m for m in truth if isinstance(m, Path)), *painting.handles(study, plane)]
    label = Text(x, y, "probe", align="left", offset=(12, 11))
    if x > plane.x.high - (plane.x.high - plane.x.low) / 6:
        label = replace(label, align="right", offset=(-12, 11))
    return [*truth, label, Handle("probe", "Probe point", x, y, look="probe")]


def _title(study: Study, plane: Plane) -> str:
    if study.world.dimension == 2:
        return ""
    if BOUNDARIES.of(study.scenario) == "slice":
        return "Boundaries: a slice of the full rule through the probe"
    return "Boundaries: refitted on these two features alone"


def _cost(study: Study, errors: Sequence[ErrorRate]) -> tuple[Note, ...]:
    """What the rule in focus loses by seeing two features only."""
    if not (errors and study.focus):
        return ()
    alone, full = errors
    text = (
        f"The {error_kind(study)} error of {study.focus.title} is {alone} on these two features, "
        f"and {full} on all {study.world.dimension}. The tables are for all."
    )
    return (Note(text),)


def _hint(study: Study) -> str:
    if tool := painting.tool(study):
        return painting.HINTS[tool]
    if note := cloud.subsample_note(len(shown_sample(study))):
        return note
    if study.world.problem:
        axes = ", or a small handle on its ellipse," if study.world.dimension == 2 else ""
        return f"Drag a mean{axes} and watch the errors change."
    return "Drag the probe to see how a point is classified."


def _summary(study: Study, plane: Plane) -> str:
    drawn = ", ".join(entry.title for entry in study.entries if entry.rule) or "no rule"
    return (
        f"Map of {len(shown_sample(study)):,} points of {len(study.world.names)} classes, with "
        f"{plane.x.label} from {plane.x.low:.3g} to {plane.x.high:.3g} and {plane.y.label} from "
        f"{plane.y.low:.3g} to {plane.y.high:.3g}, and the boundaries of {drawn}."
    )
