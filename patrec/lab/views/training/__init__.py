"""Training: the perceptron and EM, one iteration at a time."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from patrec.errors import PatrecError
from patrec.lab.data.samples import Data
from patrec.lab.drawing import charts
from patrec.lab.drawing.feature_axis import FeatureAxis
from patrec.lab.drawing.plane import ACROSS, UP, WINDOW, Plane, feature_menus, framed
from patrec.lab.results.learners import Learner, learner, learners
from patrec.lab.results.results import Results
from patrec.lab.scenario.families import Numbers
from patrec.lab.scenario.methods import RuleSpec
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene import palette
from patrec.lab.scene.blocks import Block, Note, Slider
from patrec.lab.scene.controls import option_control, typed
from patrec.lab.scene.marks import Axis, Handle, Mark, Plot
from patrec.lab.scene.scene import Picture, Quality
from patrec.lab.scene.settings import Setting
from patrec.lab.sidebar.classifiers import set_option
from patrec.lab.views.base import View
from patrec.lab.views.training import replay, runs
from patrec.lab.views.training.runs import MOST_ITERATIONS, Frame
from patrec.numerals import significant
from patrec.options import Option, Value

_TITLES = {"perceptron": "Perceptron", "mixture-bayes": "EM"}
_KNOBS = {"perceptron": "mode", "mixture-bayes": "components"}
METHOD = Setting(Option("training_method", "Method", "choice", choices=("auto", *_TITLES)), "auto")
STEP = Setting(Option("training_step", "Step", "integer", low=0, high=MOST_ITERATIONS), 1)


class Training(View):
    name = "training"
    title = "Training"
    position = 65
    settings = (METHOD, STEP, ACROSS, UP, WINDOW)

    def toolbar(self, results: Results) -> tuple[Block, ...]:
        scenario, rule = results.scenario, _rule(results)
        kind, frames = rule.spec.kind, runs.run(results, rule.spec, _data(results)).latest or []
        last = max(len(frames) - 1, 0)
        step = min(STEP.of(scenario), last)
        (knob,) = (option for option in kind.options if option.name == _KNOBS[kind.name])
        return (
            replace(
                METHOD.chooser(scenario, _TITLES, kind.name, "segments", captioned=False),
                effect=typed(lambda s, text: METHOD.set(STEP.set(s, 1), METHOD.parse(text))),
            ),
            replace(
                STEP.control(scenario),
                kind="player",
                caption="",
                text=str(step),
                slider=Slider(0, last, step, whole=True),
            ),
            option_control(
                f"view.{knob.name}",
                replace(knob, span=None),
                rule.spec.value(knob.name),
                partial(_adjusted, rule.spec, knob.name),
                "this run",
            ),
            *feature_menus(results),
        )

    def draw(self, results: Results, quality: Quality) -> Iterator[Picture]:
        rule, data = _rule(results), _data(results)
        job, plot, drawn = runs.run(results, rule.spec, data), None, -1
        while True:
            if job.refusal or not job.latest:
                raise PatrecError(f"{rule.title}: {job.refusal}")
            frames = job.latest
            step = min(STEP.of(results.scenario), len(frames) - 1)
            if plot is None or step != drawn:
                plot, drawn = _plot(results, data, rule, frames[: step + 1], quality), step
            yield Picture(
                (plot, _history(rule, frames, step)),
                tuple(_notes(results, data, frames, step, job.done)),
                columns=replay.columns(quality),
                hint="Press Play, or drag the marker along the history.",
                progress=None if job.done else _share(rule, frames),
            )
            if job.done:
                return
            job.advance()

    def gesture(self, results: Results, id: str, numbers: Numbers) -> Scenario:
        if id == "window":
            return framed(results.scenario, numbers)
        return STEP.set(results.scenario, min(max(round(numbers[0]), 0), MOST_ITERATIONS))


def _rule(results: Results) -> Learner:
    """The chosen method; until one is chosen, the first that is ticked, or else the perceptron."""
    rules, name = learners(results), METHOD.of(results.scenario)
    if name == "auto":
        name = next((each.spec.name for each in rules if each.spec.name in _TITLES), "perceptron")
    return learner(results, name, rules)


def _data(results: Results) -> Data:
    data = results.data
    return data.restricted(Plane.of(results).features) if data.dimension > 1 else data


def _adjusted(spec: RuleSpec, option: str, scenario: Scenario, value: Value) -> Scenario:
    """An option belongs to a rule, so changing one ticks the rule if need be."""
    rules = scenario.rules if spec in scenario.rules else (*scenario.rules, spec)
    index = rules.index(spec)
    return set_option(index, option, replace(scenario, rules=rules, focus=index), value)


def _share(rule: Learner, frames: list[Frame]) -> float:
    """Neither method knows how long it will take, only when it will give up."""
    most = rule.spec.kind(**rule.spec.options).get_params().get("updates", 200)
    return len(frames) / (min(int(most), MOST_ITERATIONS) + 2)


def _plot(
    results: Results, data: Data, rule: Learner, frames: list[Frame], quality: Quality
) -> Plot:
    if data.dimension == 1:
        return replay.on_line(FeatureAxis.of(results), rule, frames[-1])
    plot = replay.in_plane(data, Plane.of(results), rule, frames, quality)
    title = "Trained on these two features alone" if results.data.dimension > 2 else ""
    return replace(plot, title=title)


def _history(rule: Learner, frames: list[Frame], step: int) -> Plot:
    values, steps = np.array([frame.value for frame in frames]), np.arange(len(frames))
    style = replace(rule.style, width=1 if len(frames) > 100 else 2, dash=())
    marks: list[Mark] = [
        charts.line(steps[step:], values[step:], replace(style, ink="muted", opacity=0.4)),
        charts.line(steps[: step + 1], values[: step + 1], style),
    ]
    if frames[0].mixtures:
        x = charts.counting_axis("Iteration", 0, len(frames) - 1)
        y = Axis("Log likelihood per point", float(values.min()), float(values.max()))
        y = y.widened(1.15 * max(y.high - y.low, 1e-3))
    else:
        x = charts.counting_axis("Update", 0, len(frames) - 1)
        y = charts.error_axis("Training error", [values])
        best = np.minimum.accumulate(values)
        marks.append(charts.line(steps, best, palette.Style("ink", 1.3), "best so far"))
    marks.append(Handle("step", "Place in the history", step, values[step], style.ink, moves="x"))
    return Plot(x, y, (charts.upright(step, y), *marks), f"{y.label} at each step.")


def _notes(
    results: Results, data: Data, frames: list[Frame], step: int, done: bool
) -> Iterator[Note]:
    frame, count, last = frames[step], len(data.training), done and step == len(frames) - 1
    if frame.mixtures:
        yield Note(
            f"Iteration {step}: the log likelihood is {significant(frame.value, 5)} per point."
            + (" EM stops here." if last else "")
        )
        yield from map(Note, dict.fromkeys(frame.notes))
        text = (
            "Each class has its own mixture. A point has the colour of the component that is "
            "responsible for it; the next iteration fits each component to its share of the points."
        )
    else:
        best = round(count * min(each.value for each in frames[: step + 1]))
        text = f"Update {step:,}: {round(count * frame.value):,} of {count:,} points are wrong."
        if last and not frame.value:
            text += " The classes are separated, so the perceptron stops."
        elif last:
            text += f" The run ends here without separating the classes; its best had {best:,}."
        yield Note(text)
        text = "An update adds a wrong point to its own class's weights, and takes it from the "
        text += "weights of the class that won it. In batch mode all wrong points count at once."
    if results.scenario.steps:
        text += " The feature steps are left out here."
    yield Note(text, "quiet")
