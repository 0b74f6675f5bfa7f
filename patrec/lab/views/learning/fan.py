"""One method, many samples: the fan of boundaries that shows its variance."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from patrec.arrays import Labels, Matrix, Vector
from patrec.errors import PatrecError
from patrec.evaluation.draws import Trial, draw, trial_steps
from patrec.lab.data.samples import Data
from patrec.lab.drawing import cloud
from patrec.lab.drawing.charts import counting_axis
from patrec.lab.drawing.feature_axis import uprights
from patrec.lab.drawing.intervals import scanned
from patrec.lab.drawing.plane import Plane, extent
from patrec.lab.drawing.regions import joined, traced
from patrec.lab.drawing.stepping import refined
from patrec.lab.results.learners import (
    Learner,
    affordable,
    learners,
    loss_of,
    measure_of,
    source_note,
    source_of,
    unseen_kind,
    written,
)
from patrec.lab.results.results import Results
from patrec.lab.results.trained import Trained, model_of
from patrec.lab.scenario.examples import BEST
from patrec.lab.scenario.families import Numbers
from patrec.lab.scenario.methods import RuleSpec
from patrec.lab.scene import palette
from patrec.lab.scene.blocks import Block, Cell, Note, Table, cells
from patrec.lab.scene.marks import Axis, Path, Plot, Points
from patrec.lab.scene.scene import Picture, Quality
from patrec.numerals import plural

REDRAWS = 30


@dataclass(frozen=True, eq=False)
class Fan:
    errors: tuple[tuple[float, float, float], ...] = ()
    """Each rule's training error, its unseen error, and the tolerance of that."""
    boundaries: tuple[Matrix, ...] = ()
    tried: int = 0
    refusal: str = ""


def pictures(results: Results, quality: Quality) -> Iterator[Picture]:
    rule, seed = learners(results)[0], results.scenario.seed
    plane = Plane.of(results) if results.data.dimension > 1 else None
    data = results.data.restricted(plane.features) if plane else results.data
    low, high = extent(data)
    window = plane.visible(quality) if plane else (float(low[0]), float(high[0]))
    size = affordable(len(data.training), data)
    job = results.job(
        ("fan", data, rule.spec, window, seed), lambda: _fan(rule.spec, data, size, seed, window)
    )
    points, best = _faint_points(data), _bayes_boundary(results.moved_to(data), window)
    hint = "Change the number of training points, or the rule, and watch the fan open or close."

    def picture() -> Picture:
        fan = job.latest or Fan()
        if job.done and not fan.errors:
            raise PatrecError(f"{rule.title}: {job.refusal or fan.refusal}")
        title = f"{rule.title} from {plural(len(fan.errors), 'sample')} of {size:,} points"
        title += ", in these two features" if results.data.dimension > 2 else ""
        style = replace(rule.style, width=1.2 if plane else 2.5, opacity=0.5, dash=())
        label, summary = f"{rule.title}, a boundary for each sample", f"The boundaries of {title}."
        if plane:
            lines = Path(joined(fan.boundaries), style, label)
            plot = plane.plot((*points, lines, *best), summary, title)
        else:  # Each sample's thresholds get a row of their own, and Bayes' run through them all.
            rows = [strokes + np.array([0, k + 0.5]) for k, strokes in enumerate(fan.boundaries)]
            tall = (replace(line, xy=line.xy * [1, REDRAWS + 1]) for line in best)
            x, y = (
                Axis(data.features[0], window[0], window[1]),
                counting_axis("Sample", 0, REDRAWS + 1),
            )
            plot = Plot(x, y, (*points, Path(joined(rows), style, label), *tall), summary, title)
        progress = None if job.done else fan.tried / REDRAWS
        return Picture((plot,), _caption(results, rule, fan), hint=hint, progress=progress)

    yield from refined(picture, [], [job])


def _fan(spec: RuleSpec, data: Data, size: int, seed: int, window: Numbers) -> Iterator[Fan]:
    fan = Fan()
    for repeat in range(REDRAWS):
        sample = draw(source_of(data), size, repeat, seed)
        trial: Trial | None = None
        try:
            for trial in trial_steps(model_of(spec, data), sample, loss_of(data)):  # noqa: B007
                yield fan
        except PatrecError as error:
            fan = replace(fan, refusal=str(error))
        if trial:
            outcomes: Labels = trial.rule.classes_.astype(np.intp)
            boundary = _boundary(Trained.of(trial.rule, outcomes), window)
            errors = (*fan.errors, (trial.training_error, trial.error, trial.tolerance))
            fan = replace(fan, errors=errors, boundaries=(*fan.boundaries, boundary))
        fan = replace(fan, tried=repeat + 1)
        yield fan


def _boundary(rule: Trained, window: Numbers) -> Matrix:
    """In the plane, a rough tracing. On a line, a stroke from y = 0 to 1 at each threshold."""
    if len(window) == 4:
        return next(filter(None, traced(rule, window))).boundary
    thresholds = next(filter(None, scanned(rule, *window))).thresholds
    return uprights(thresholds, 0, 1)


def _faint_points(data: Data) -> list[Points]:
    sample, rows = data.training, cloud.drawn_rows(len(data.training))
    xy = np.column_stack([sample.X[rows], np.zeros(len(rows))])[:, :2]
    points = cloud.markers(xy, sample.y[rows], data.names)
    return [replace(each, style=replace(each.style, fill=0.3)) for each in points]


def _bayes_boundary(results: Results, window: Numbers) -> list[Path]:
    data = results.data
    if not (bayes := data.problem and results.made(BEST).latest):
        return []
    boundary = data.memo(("boundary", bayes, window), lambda: _boundary(bayes, window))
    return [Path(boundary, palette.BAYES_STYLE, "Bayes")]


def _caption(results: Results, rule: Learner, fan: Fan) -> tuple[Block, ...]:
    training, unseen, tolerances = np.array(fan.errors).reshape(-1, 3).T

    def row(name: str, values: Vector, tolerance: float | None) -> tuple[Cell, ...]:
        if not len(values):
            return cells(name, *"………")
        figures = values.mean(), values.min(), values.max()
        return Cell(name), *(written(results, float(each), tolerance) for each in figures)

    kind, measure = unseen_kind(results.data).capitalize(), measure_of(results.data).capitalize()
    rows = row("Training", training, None), row(kind, unseen, float(tolerances.max(initial=0)))
    table = Table("Errors over the samples", cells(measure, "Mean", "Least", "Most"), rows)
    missing = fan.tried - len(fan.errors)
    refused = Note(f"{rule.title} made no rule from {missing} of the samples. {fan.refusal}")
    return table, *([refused] if missing else []), *source_note(results)
