"""Learning: what more points, more features or another setting do to a rule's errors."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from patrec.evaluation.curves import Curve
from patrec.lab.drawing import charts
from patrec.lab.drawing.plane import ACROSS, UP, WINDOW, feature_menus, framed
from patrec.lab.jobs import Job
from patrec.lab.results.learners import Learner, measure_of, source_note, unseen_kind, written
from patrec.lab.results.results import Results
from patrec.lab.scenario.families import Numbers
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene import palette
from patrec.lab.scene.blocks import Block, Cell, Note, Table, cells
from patrec.lab.scene.marks import Mark, Plot, Text
from patrec.lab.scene.scene import Picture, Quality
from patrec.lab.scene.settings import Setting
from patrec.lab.views.base import View
from patrec.lab.views.learning import fan, sweeps
from patrec.lab.views.learning.sweeps import DRAWS, NOISE, SWEEPABLE, SWEPT, Sweep
from patrec.numerals import plural
from patrec.options import Option

_TITLES = {
    "size": "Sample size",
    "dimension": "Dimension",
    "option": "Option",
    "redraw": f"Redraw {fan.REDRAWS} times",
}
_SWEEPS = {
    "size": sweeps.against_size,
    "dimension": sweeps.against_dimension,
    "option": sweeps.against_option,
}
_MOST_PICTURES = 60
VARY = Setting(Option("learning_varies", "Vary", "choice", choices=tuple(_TITLES)), "size")


class Learning(View):
    name = "learning"
    title = "Learning"
    position = 60
    settings = (VARY, SWEPT, DRAWS, NOISE, ACROSS, UP, WINDOW)

    def suits(self, results: Results) -> bool:
        return bool(results.data.names)

    def toolbar(self, results: Results) -> tuple[Block, ...]:
        scenario, varied = results.scenario, VARY.of(results.scenario)
        blocks: list[Block] = [VARY.chooser(scenario, _TITLES, kind="segments")]
        if varied == "redraw":
            return *blocks, *feature_menus(results)
        if varied == "option":
            titles = {
                key: f"{kind.title}: {option.label}" for key, (kind, option) in SWEEPABLE.items()
            }
            menu = SWEPT.chooser(scenario, titles, sweeps.swept(results), captioned=False)
            blocks.append(replace(menu, name="Option to vary"))
        if varied == "dimension" and sweeps.can_add_noise(results):
            blocks.append(NOISE.control(scenario))
        return *blocks, DRAWS.control(scenario)

    def draw(self, results: Results, quality: Quality) -> Iterator[Picture]:
        if (varied := VARY.of(results.scenario)) == "redraw":
            yield from fan.pictures(results, quality)
            return
        sweep, picture, drawn = _SWEEPS[varied](results), Picture(), None
        while True:
            jobs: list[Job[Any]] = [job for job in sweep.jobs.values() if not job.done]
            jobs = [sweep.floor] if not sweep.floor.done else sorted(jobs, key=_progress)
            progress = float(np.mean([_progress(job) for job in sweep.jobs.values()]))
            # Drawing takes as long as a quick trial, so it waits until there is more to see.
            if drawn != (stage := (int(_MOST_PICTURES * progress), sweep.floor.done, len(jobs))):
                picture, drawn = _picture(results, sweep), stage
            yield replace(picture, progress=progress if jobs else None)
            if not jobs:
                return
            jobs[0].advance()

    def gesture(self, results: Results, id: str, numbers: Numbers) -> Scenario:
        return framed(results.scenario, numbers) if id == "window" else results.scenario


def _progress(job: Job[Curve]) -> float:
    return 1 if job.done else job.latest.progress if job.latest else 0


def _picture(results: Results, sweep: Sweep) -> Picture:
    """Every rule's mean error on unseen points; for the first, its training error and bands too."""
    kind, xs = unseen_kind(results.data), np.array(sweep.values, dtype=float)
    measure, floor = measure_of(results.data), sweep.floor.latest
    areas: list[Mark] = []
    lines: list[Mark] = []
    heights, rows = [], []
    for place, (rule, job) in enumerate(sweep.jobs.items()):
        curve, ink = job.latest, rule.style.ink
        blank = np.full((3, len(xs)), np.nan)
        band = curve.band(curve.unseen) if curve else blank
        # A true figure can come out below the floor only within the tolerances of the two.
        low, mean, high = band if floor is None else np.where(band < floor, floor, band)
        lines.append(charts.line(xs, mean, rule.style, f"{rule.title}, {kind}"))
        lines.append(charts.dots(xs, mean, ink, 2.6))
        heights.append(mean)
        rows.append(_row(results, rule, curve))
        if place == 0:
            below, training, above = curve.band(curve.training) if curve else blank
            thin = palette.Style("muted", width=1.5)
            lines.append(charts.line(xs, training, thin, f"{rule.title}, training"))
            areas.append(charts.ribbon(xs, below, above, palette.Style("muted", 0, fill=0.13)))
            areas.append(charts.ribbon(xs, low, high, palette.Style(ink, 0, fill=0.15)))
            heights += [high, above]
    if floor is not None:
        lines.append(charts.line(xs, floor, palette.BAYES_STYLE, f"Bayes {measure}"))
        heights.append(floor)
    y = charts.risk_axis(heights) if measure == "risk" else charts.error_axis("Error", heights)
    if sweep.guide:
        x, text = sweep.guide
        early = x < xs[len(xs) // 2]
        label = Text(x, y.high, text, "muted", "left" if early else "right", (12 * early - 6, -10))
        areas += [charts.upright(x, y), label]
    summary = f"Training and {kind} {measure} against {sweep.axis.label.lower()}."
    plot = Plot(sweep.axis, y, (*areas, *lines), summary, sweep.title)
    return Picture((plot,), _caption(results, sweep, tuple(rows)), hint=sweep.hint)


def _row(results: Results, rule: Learner, curve: Curve | None) -> tuple[Cell, ...]:
    name = Cell(rule.title, swatch=rule.style)
    if curve is None or np.isnan(mean := curve.band(curve.unseen)[1]).all():
        return name, *cells("–", "–", "–")
    best = int(np.nanargmin(mean))
    training, tolerance = (curve.band(each)[1, best] for each in (curve.training, curve.tolerance))
    least = replace(written(results, mean[best], tolerance), strong=True)
    return name, least, Cell(f"{curve.values[best]:,g}"), written(results, training)


def _caption(
    results: Results, sweep: Sweep, rows: tuple[tuple[Cell, ...], ...]
) -> tuple[Block, ...]:
    kind, measure = unseen_kind(results.data), measure_of(results.data)
    header = cells("Rule", f"Least {kind} {measure}", "At", f"Training {measure} there")
    refusals = [
        Note(f"{rule.title} made no rule from some samples, which are left out. {refusal}")
        for rule, job in sweep.jobs.items()
        if (refusal := job.refusal or (job.latest and job.latest.refusal))
    ]
    wanted = DRAWS.of(results.scenario)
    done = min((job.latest.draws for job in sweep.jobs.values() if job.latest), default=0)
    draws = plural(wanted, "draw") if done == wanted else f"{done} of {wanted} draws so far"
    text = f"Lines are means over {draws}; a band holds the middle 80%."
    table = Table("Lowest point of each curve", header, rows)
    return table, *refusals, Note(text, "quiet"), *source_note(results)
