"""Three features at once: a cloud to turn, with ellipsoids, decision surfaces and the probe."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from patrec.lab.drawing import cloud, surfaces
from patrec.lab.drawing.camera import AZIMUTH, ELEVATION, Camera, turned
from patrec.lab.drawing.choosing import chosen_features, feature_setting, menus
from patrec.lab.drawing.plane import extent
from patrec.lab.drawing.stepping import refined
from patrec.lab.jobs import NOTHING
from patrec.lab.results.few_features import on_features, refusals
from patrec.lab.results.results import Entry, Results
from patrec.lab.scenario.examples import BEST
from patrec.lab.scenario.families import Numbers
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene import palette
from patrec.lab.scene.blocks import Block, Note
from patrec.lab.scene.marks import Handle, Mark, Points, Text
from patrec.lab.scene.scene import Picture, Quality
from patrec.lab.scene.settings import Setting
from patrec.lab.sidebar import probe
from patrec.lab.views.base import View
from patrec.lab.views.space import solids
from patrec.lab.views.space.closeup import CloseUp
from patrec.numerals import rounded
from patrec.options import Option

FEATURES = (
    feature_setting("box_length", "Length", 1),
    feature_setting("box_width", "Width", 2),
    feature_setting("box_height", "Height", 3),
)
CLOSE_UP = Setting(
    Option("close_up", "Close-up", "switch", "Magnify the boundaries around the probe."), False
)
MOST_FLAT_CLASSES = 8
"""The planes between more classes than this are too many to cut out one by one."""


class Space(View):
    name = "space"
    title = "3-D"
    position = 12
    settings = (*FEATURES, AZIMUTH, ELEVATION, CLOSE_UP)

    def suits(self, results: Results) -> bool:
        return results.data.dimension > 2 and not results.data.is_binary

    def toolbar(self, results: Results) -> tuple[Block, ...]:
        own = (setting.control(results.scenario) for setting in (AZIMUTH, ELEVATION, CLOSE_UP))
        return *menus(results, FEATURES), *own, probe.control(results)

    def draw(self, results: Results, quality: Quality) -> Iterator[Picture]:
        narrow = on_features(results, chosen_features(results, FEATURES))
        camera = _camera(narrow)
        sheets, curved = _flat_boundaries(narrow, camera)
        # Two curved surfaces would only hide each other.
        shown = narrow.focus if narrow.focus in curved else next(iter(curved), None)
        mesh = NOTHING
        if shown and shown.rule:
            steps = partial(surfaces.meshes, shown.rule, camera.low, camera.high)
            mesh = narrow.job((shown.rule, "mesh"), steps)
        close = None
        if CLOSE_UP.of(results.scenario):
            stacked = quality.aspect is not None and quality.aspect < 1
            close = CloseUp.of(narrow, math.dist(camera.low, camera.high), 2.4 if stacked else 1)
        behind, before = _contents(narrow, camera)
        refitted = results.data.dimension > 3
        title = "Boundaries: refitted on these three features alone" if refitted else ""
        caption = [] if quality.sketch else [*probe.explanation(narrow, results)]
        if refitted:
            caption += refusals(narrow)
        if hidden := ", ".join(entry.title for entry in curved if entry is not shown):
            caption.append(Note(f"Not drawn: {hidden}. Choose a rule under Errors to see it."))
        hint = cloud.subsample_note(len(narrow.data.training)) or "Drag to turn the cloud."

        def picture() -> Picture:
            film = mesh.latest.marks(camera, shown) if mesh.latest else []
            plot = camera.plot([*behind, *sheets, *film, *before], _summary(narrow), title)
            return Picture((plot, close.plot()) if close else (plot,), tuple(caption), hint=hint)

        yield from refined(picture, [mesh, *(close.jobs().values() if close else ())])

    def gesture(self, results: Results, id: str, numbers: Numbers) -> Scenario:
        if id == "turn":
            return turned(results.scenario, numbers)
        features = chosen_features(results, FEATURES)
        narrow, point = on_features(results, features), results.probe.copy()
        camera = _camera(narrow)
        point[list(features)] = [*map(rounded, camera.moved(narrow.probe, numbers), camera.unit)]
        return replace(results.scenario, probe=tuple(point.tolist()))


def _camera(results: Results) -> Camera:
    low, high = extent(results.data)
    sides = high - low
    equal = bool(sides.max() < sides.min() * (10 if results.data.problem else 3))
    return Camera(low, high, equal, AZIMUTH.of(results.scenario), ELEVATION.of(results.scenario))


def _flat_boundaries(results: Results, camera: Camera) -> tuple[list[Mark], list[Entry]]:
    """The planes of the linear rules, and the rules that need a mesh."""
    marks: list[Mark] = []
    curved = []
    for entry in results.entries:
        g = entry.rule and surfaces.linear(entry.rule)
        if g and len(g.c) <= MOST_FLAT_CLASSES:
            cut = partial(surfaces.planes, g, camera.low, camera.high)
            polygons = results.data.memo((entry.rule, "planes"), cut)
            bare = entry.spec.name == BEST.name and entry is not results.focus
            marks += surfaces.sheets(camera, polygons, entry, 0 if bare else 0.12)
        elif entry.rule:
            curved.append(entry)
    return marks, curved


def _contents(results: Results, camera: Camera) -> tuple[list[Mark], list[Mark]]:
    """What is drawn before the boundaries, and what after."""
    data, sample = results.data, results.data.training
    rows = cloud.drawn_rows(len(sample))
    layers = solids.layers(camera, sample.X[rows], sample.y[rows], data.groups)
    behind: list[Mark] = [*camera.room(data.features), *layers[0], *layers[1]]
    before: list[Mark] = [*layers[2], *layers[3]]
    if problem := data.problem:
        behind += solids.ellipsoids(camera, problem)
        for k, distribution in enumerate(problem.distributions):
            ink, at = palette.class_ink(k), camera.flat(np.array([distribution.mean]))
            halo = palette.Style("paper", 0, fill=1, shape="circle", size=8)
            dot = replace(halo, ink=ink, size=6)
            before += [
                *solids.pin(camera, distribution.mean, ink),
                Points(at, halo),
                Points(at, dot),
            ]
    x, y = camera.flat(results.probe).tolist()
    before += [*solids.pin(camera, results.probe, "ink"), Text(x, y, "probe", offset=(0, 18))]
    return behind, [*before, Handle("probe", "Probe point", x, y, look="probe")]


def _summary(results: Results) -> str:
    data, scenario = results.data, results.scenario
    return (
        f"Cloud of {len(data.training):,} points in {', '.join(data.features)}, with the rules' "
        f"boundaries, turned {AZIMUTH.of(scenario):g}° and tilted {ELEVATION.of(scenario):g}°."
    )
