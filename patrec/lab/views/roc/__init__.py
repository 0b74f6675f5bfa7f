"""ROC: every trade of false alarms for detections that a rule can make, and the one it makes."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from patrec.errors import PatrecError
from patrec.estimates import Estimate
from patrec.evaluation.roc import Roc
from patrec.lab.data.samples import Data
from patrec.lab.drawing import charts
from patrec.lab.drawing.stepping import refined
from patrec.lab.jobs import Job
from patrec.lab.results import validation
from patrec.lab.results.results import Results
from patrec.lab.scenario.families import Numbers
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene import palette
from patrec.lab.scene.blocks import Block, Cell, Note, Table, cells
from patrec.lab.scene.controls import option_control
from patrec.lab.scene.marks import Axis, Handle, Mark, Path, Plot
from patrec.lab.scene.scene import Picture, Quality
from patrec.lab.scene.settings import Setting
from patrec.lab.sidebar.classifiers import set_option
from patrec.lab.views.base import View
from patrec.lab.views.roc import operating
from patrec.lab.views.roc.operating import Curves
from patrec.numerals import significant
from patrec.options import Option, Value

SHOWN = Setting(
    Option("roc_curves", "Curves", "choice", choices=("both", "true", "sample")), "both"
)
_RATIO = Option(
    "likelihood_ratio",
    "Likelihood-ratio threshold",
    "number",
    "The alarm is raised where p(x | second) / p(x | first) exceeds this. It sets the loss.",
    low=1e-9,
    high=1e9,
    span=(0.02, 50),
    logarithmic=True,
)
_MOST_CORNERS = 1500


class RocView(View):
    name = "roc"
    title = "ROC"
    position = 50
    settings = (SHOWN,)

    def suits(self, results: Results) -> bool:
        return len(results.data.names) == 2

    def toolbar(self, results: Results) -> tuple[Block, ...]:
        shown = (SHOWN.control(results.scenario),) if results.data.problem else ()
        try:
            return *_threshold_control(results), *shown
        except PatrecError:  # The picture gives the reason.
            return shown

    def draw(self, results: Results, quality: Quality) -> Iterator[Picture]:
        if not (found := operating.curves_of(results)):
            reasons = " ".join(f"{entry.title}: {entry.refusal}" for entry in results.entries)
            waiting = "The curves will be here once a rule is fitted." if results.pending else ""
            raise PatrecError(waiting or reasons or "Tick a classifier to see its ROC curve.")
        rows = len(results.data.test or results.data.training)
        for each in found:  # What is cheap is there from the first picture.
            if each.rule.is_polynomial:
                each.true.begin()
            if results.data.problem and rows <= each.rule.batch:
                each.counted.begin()
        jobs = [job for each in found for job in (each.true, each.counted)]
        yield from refined(lambda: _picture(results, found), [], jobs)

    def gesture(self, results: Results, id: str, numbers: Numbers) -> Scenario:
        held = _held(results, operating.curves_of(results))
        return held.moved(results.scenario, numbers) if held else results.scenario


def _threshold_control(results: Results) -> tuple[Block, ...]:
    """What moves the operating point that is held: the loss, or else the rule's own option."""
    if (entry := operating.held(results)) is None:
        return ()
    if option := operating.own_option(entry.spec):
        value, own = entry.spec.value(option.name), partial(set_option, entry.index, option.name)
        return (option_control("view.own", option, value, own, "the operating point"),)
    threshold = operating.ratio_threshold(entry, results.data)
    if threshold is None or not _RATIO.low <= threshold <= _RATIO.high:
        return ()

    def change(scenario: Scenario, value: Value) -> Scenario:
        assert isinstance(value, float)
        first, second = operating.priors_of(entry.spec, results.data)
        return operating.with_costs(scenario, value * second / first)

    return (option_control("view.ratio", _RATIO, float(f"{threshold:.4g}"), change),)


def _held(results: Results, found: list[Curves]) -> Curves | None:
    entry = operating.held(results)
    return next((each for each in found if entry and each.entry.index == entry.index), None)


def _picture(results: Results, found: list[Curves]) -> Picture:
    data, held = results.data, _held(results, found)
    shown = SHOWN.of(results.scenario) if data.problem else "sample"
    points = {each: roc.point(each.threshold) for each in found if (roc := each.best.latest)}
    marks: list[Mark] = [charts.line([0, 1], [0, 1], charts.GUIDE, "guessing")]
    for each in found:
        style, title = each.entry.style, each.entry.title
        if shown != "true" and each.counted.latest:
            thin = replace(style, width=1, opacity=0.55, dash=())
            label = f"{title}, test points"
            marks.append(_path(each.counted.latest, thin if shown == "both" else style, label))
        if shown != "sample" and each.true.latest:
            marks.append(_path(each.true.latest, style, f"{title}, true"))
    marks += [charts.dots(*point, each.entry.style.ink) for each, point in points.items()]
    if anchor := points.get(held or found[0]):
        marks.append(_equal_risk(data, anchor))
    hint = "These rules ignore the loss. Tick one with posteriors to move its point."
    if held and anchor:
        name = f"Operating point of {held.entry.title}"
        marks.append(Handle("operating", name, *anchor, held.entry.style.ink))
    if held:
        own = operating.own_option(held.entry.spec)
        lever = (
            f"the {own.label.lower()} of {held.entry.title}" if own else "the loss, in every tab"
        )
        hint = f"Drag the operating point along its curve. That sets {lever}."
    first, second = data.names
    x = Axis(f"False alarms: {first} taken for {second}", -0.015, 1.015, "percent")
    y = Axis(f"Detections of {second}", -0.015, 1.015, "percent")
    summary = f"ROC curves of {', '.join(each.entry.title for each in found)}."
    plot = Plot(x, y, tuple(marks), summary, aspect="equal")
    return Picture((plot,), (_table(results, found, points), *_notes(results, found)), hint=hint)


def _path(roc: Roc, style: palette.Style, label: str) -> Path:
    count = len(roc.detection)
    kept = np.linspace(0, count - 1, min(count, _MOST_CORNERS)).round().astype(np.intp)
    return charts.line(roc.false_alarm[kept], roc.detection[kept], style, label)


def _weights(data: Data) -> tuple[float, float]:
    """Beyond its least possible value, the risk is w1 (false-alarm rate) + w2 (miss rate)."""
    first, second = (data.priors * operating.costs(data)).tolist()
    return first, second


def _equal_risk(data: Data, point: tuple[float, float]) -> Path:
    first, second = _weights(data)
    along = np.array([second, first]) * 2 / (math.hypot(first, second) or 1)
    ends = np.array([point - along, point + along])
    return Path(ends, palette.Style("class2", width=1.2), "equal risk")


def _area(job: Job[Roc]) -> Cell:
    if (roc := job.latest) is None:
        return Cell("–" if job.done else "…")
    area = Estimate(roc.auc, roc.auc_tolerance, wanted=-4)
    return Cell(area.text, area.detail)


def _rates(roc: Roc | None, point: tuple[float, float] | None) -> tuple[Cell, ...]:
    if not (roc and point):
        return cells("–", "–")
    rates = (Estimate.share(rate, roc.tolerance, 1) for rate in point)
    return tuple(Cell(rate.text, rate.detail) for rate in rates)


def _table(
    results: Results, found: list[Curves], points: dict[Curves, tuple[float, float]]
) -> Table:
    data = results.data
    areas = ["True AUC", "Test AUC"] if data.problem else ["Test AUC"]
    ratios = {entry.index: operating.ratio_threshold(entry, data) for entry in results.entries}
    rows = tuple(
        (
            Cell(each.entry.title, swatch=each.entry.style),
            *([_area(each.true)] if data.problem else []),
            _area(each.counted),
            *_rates(each.best.latest, points.get(each)),
            Cell("–" if (ratio := ratios[each.entry.index]) is None else significant(ratio)),
        )
        for each in found
    )
    header = *cells("Rule", *areas, "False alarms", "Detections"), Cell("Threshold", "on the ratio")
    return Table("ROC", header, rows)


def _notes(results: Results, found: list[Curves]) -> Iterator[Note]:
    data = results.data
    for each in found:
        if reason := each.true.refusal or each.counted.refusal:
            title = each.entry.title
            yield Note(reason if reason.startswith(title) else f"{title}: {reason}")
    slope = significant(operating.ratio(*_weights(data)))
    text = (
        f"The priors and the loss give the line of equal risk the slope {slope}. A curve's best "
        "point is where such a line just touches it."
    )
    if not data.problem:
        text += f" Tested by {validation.experiment(results)[1].title}."
    if results.scenario.reject_cost is not None:
        text += " No rule rejects here."
    yield Note(text, "quiet")
