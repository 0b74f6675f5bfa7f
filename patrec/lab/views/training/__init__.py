"""Training: any iterative method, one step at a time."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from patrec.errors import PatrecError
from patrec.lab.data.samples import Data, PointSet
from patrec.lab.drawing import charts
from patrec.lab.drawing.feature_axis import FeatureAxis
from patrec.lab.drawing.plane import ACROSS, UP, WINDOW, Plane, feature_menus, framed
from patrec.lab.results.learners import learners
from patrec.lab.results.results import Results
from patrec.lab.scenario.codec import put
from patrec.lab.scenario.examples import PLAYED_FIRST
from patrec.lab.scenario.families import Numbers
from patrec.lab.scenario.methods import ClusteringSpec, MethodSpec, RuleSpec, StepSpec
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene import palette
from patrec.lab.scene.blocks import Block, Note, Slider
from patrec.lab.scene.controls import option_control, typed
from patrec.lab.scene.marks import Axis, Handle, Mark, Plot
from patrec.lab.scene.scene import Picture, Quality
from patrec.lab.scene.settings import Setting
from patrec.lab.sidebar import formula
from patrec.lab.sidebar.classifiers import set_option
from patrec.lab.views.base import View
from patrec.lab.views.training import replay, runs
from patrec.lab.views.training.runs import MOST_STEPS, Run, key_of, playable
from patrec.options import Option, Value

METHOD = Setting(Option("training_method", "Method", "choice", choices=runs.Keys()), "auto")
STEP = Setting(Option("training_step", "Step", "integer", low=0, high=MOST_STEPS), 1)


class Training(View):
    name = "training"
    title = "Training"
    position = 65
    settings = (METHOD, STEP, ACROSS, UP, WINDOW)

    def toolbar(self, results: Results) -> tuple[Block, ...]:
        scenario, spec = results.scenario, played(results)
        run = runs.run(results, spec, learnt_from(results, spec)).latest
        last = len(run.steps) - 1 if run else 0
        step, titles = min(STEP.of(scenario), last), _offered(results.data)
        # The sidebar has the other options of a classifier or a feature step.
        in_sidebar = results.data.names and not isinstance(spec, ClusteringSpec)
        return (
            replace(
                METHOD.chooser(scenario, titles, key_of(spec), captioned=False),
                effect=typed(lambda s, text: METHOD.set(STEP.set(s, 1), METHOD.parse(text))),
            ),
            replace(
                STEP.control(scenario),
                kind="player",
                caption="",
                text=str(step),
                slider=Slider(0, last, step, whole=True),
            ),
            *(
                option_control(
                    f"view.{option.name}",
                    replace(option, span=None),
                    spec.value(option.name),
                    partial(_adjusted, spec, option.name),
                    "this run",
                )
                for option in spec.kind.options[: 1 if in_sidebar else None]
            ),
            *(() if isinstance(spec, StepSpec) else feature_menus(results)),
        )

    def draw(self, results: Results, quality: Quality) -> Iterator[Picture]:
        spec = played(results)
        data, look = learnt_from(results, spec), _look(results, spec)
        job, picture, drawn = runs.run(results, spec, data), Picture(), None
        while True:
            if job.refusal:
                raise PatrecError(f"{look.title}: {job.refusal}")
            if (run := job.latest) and run is not drawn:
                step = min(STEP.of(results.scenario), len(run.steps) - 1)
                same = drawn and step < len(drawn.steps)
                plot = picture.plots[0] if same else _plot(results, data, look, run, step, quality)
                plots, drawn = (plot, *_history(look, run, step)), run
                hint = "Press Play, or drag the marker along the history."
                caption = tuple(_caption(results, spec, run, step))
                picture = Picture(plots, caption, replay.columns(quality), hint)
            progress = (run.steps[-1].progress or 0) if run else 0
            yield replace(picture, progress=None if job.done else progress)
            if job.done:
                return
            job.advance()

    def gesture(self, results: Results, id: str, numbers: Numbers) -> Scenario:
        if id == "window":
            return framed(results.scenario, numbers)
        return STEP.set(results.scenario, min(max(round(numbers[0]), 0), MOST_STEPS))


def _offered(data: Data) -> dict[str, str]:
    """The titles of the methods that can learn from this data."""
    return {
        key: spec.kind.title
        for key, spec in playable().items()
        if data.names or not spec.kind.supervised or spec.kind.models_one_class
    }


def played(results: Results) -> MethodSpec:
    """The chosen method, with its options. Until one is chosen, a usual one that is ticked."""
    scenario, offered = results.scenario, _offered(results.data)
    rules = [each.spec for each in learners(results)] + [*scenario.rules]
    own: list[MethodSpec] = [*rules, *scenario.clustering, *scenario.steps]
    ticked = (key for key in map(key_of, rules) if key in PLAYED_FIRST)
    key = next(
        key for key in (METHOD.of(scenario), *ticked, *PLAYED_FIRST, *offered) if key in offered
    )
    return next((spec for spec in own if key_of(spec) == key), playable()[key])


def learnt_from(results: Results, spec: MethodSpec) -> Data:
    """A feature step learns from all the features, and any other method from those shown."""
    data = results.data
    whole = data.dimension == 1 or isinstance(spec, StepSpec)
    return data if whole else data.restricted(Plane.of(results).features)


class _Look(NamedTuple):
    spec: MethodSpec
    title: str
    style: palette.Style


def _look(results: Results, spec: MethodSpec) -> _Look:
    """A ticked rule keeps its title and style."""
    ticked = (
        _Look(spec, each.title, each.style) for each in learners(results) if each.spec == spec
    )
    return next(ticked, _Look(spec, spec.kind.title, palette.rule_line(len(results.entries) - 1)))


def _adjusted(spec: MethodSpec, option: str, scenario: Scenario, value: Value) -> Scenario:
    """An option belongs to one of the scenario's methods, so changing it adds that if need be."""
    listed = getattr(scenario, spec.place)
    listed = listed if spec in listed else (*listed, spec)
    focus = listed.index(spec) if isinstance(spec, RuleSpec) else scenario.focus
    scenario = replace(put(scenario, (spec.place,), listed), focus=focus)
    return set_option(listed.index(spec), option, scenario, value, spec.place)


def _plot(results: Results, data: Data, look: _Look, run: Run, step: int, quality: Quality) -> Plot:
    now, plane, title = run.steps[step], None, ""
    if isinstance(look.spec, StepSpec) and len(now.result.names):
        training = PointSet(now.result(data.training.X), data.training.y)
        data = Data(data.names, tuple(now.result.names), data.loss, None, training, None)
    elif results.data.dimension > 1:
        plane = Plane.of(results)
        title = "Trained on these two features alone" if results.data.dimension > 2 else ""
    if data.dimension == 1:
        return replay.on_line(FeatureAxis.of(results.moved_to(data)), look.title, look.style, now)
    plane, steps = plane or Plane.through(data, 0, 1), run.steps[: step + 1]
    return replace(
        replay.in_plane(data, plane, look.title, look.style, steps, quality), title=title
    )


def _history(look: _Look, run: Run, step: int) -> Iterator[Plot]:
    """The first measure against the step, with any others as thin lines."""
    if not run.measures[0]:
        return
    (name, *others), steps = run.measures[0], np.arange(len(run.steps))
    table = np.array([[*measures.values()] for measures in run.measures])
    values, style = table[:, 0], replace(look.style, width=1 if len(steps) > 100 else 2, dash=())
    x = charts.counting_axis(look.spec.kind.step_name, 0, len(steps) - 1)
    y = Axis(name, float(table.min()), float(table.max()))
    y = y.widened(1.15 * max(y.high - y.low, 1e-3))
    y = charts.error_axis(name, [table]) if name.endswith("error") else y
    marks: list[Mark] = [
        charts.upright(step, y),
        charts.line(steps[step:], values[step:], replace(style, ink="muted", opacity=0.4)),
        charts.line(steps[: step + 1], values[: step + 1], style),
    ]
    for label, column in zip(others, table.T[1:], strict=True):
        marks.append(charts.line(steps, column, palette.Style("ink", 1.3), label))
    marks.append(Handle("step", "Place in the history", step, values[step], style.ink, moves="x"))
    yield Plot(x, y, tuple(marks), f"{name} at each step.")


def _caption(results: Results, spec: MethodSpec, run: Run, step: int) -> Iterator[Block]:
    now, about = run.steps[step], spec.kind.about_steps
    if now.caption:
        yield Note(now.caption)
    yield from map(Note, run.notes if step == len(run.steps) - 1 else ())
    # Without labels a classifier only models the density, and chooses nothing.
    decides = results.data.names or not spec.kind.supervised
    yield from formula.lines(now.result, results.data.groups) if decides else ()
    yield from formula.parameters(now.result, results.data.groups if spec.kind.supervised else ())
    if results.scenario.steps:
        about += " The scenario's feature steps are left out here."
    if about and decides:
        yield Note(about.strip(), "quiet")
