"""One feature: weighted densities, thresholds, the error as an area, posteriors and estimates."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from patrec.arrays import Vector
from patrec.lab.drawing import cloud
from patrec.lab.drawing.choosing import menus
from patrec.lab.drawing.feature_axis import FEATURE, FeatureAxis, under, uprights
from patrec.lab.drawing.intervals import scanned
from patrec.lab.drawing.plane import WINDOW, fit_button
from patrec.lab.drawing.regions import joined
from patrec.lab.drawing.stepping import refined
from patrec.lab.results.error_rates import error_kind
from patrec.lab.results.few_features import errors_of, on_features
from patrec.lab.results.results import Results
from patrec.lab.scenario.families import Numbers
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene import palette
from patrec.lab.scene.blocks import Block, Cell, Note, Table, cells
from patrec.lab.scene.marks import Axis, Handle, Mark, Path, Plot, Text
from patrec.lab.scene.scene import Picture, Quality
from patrec.lab.scene.settings import Setting
from patrec.lab.sidebar import probe
from patrec.lab.views.base import View
from patrec.lab.views.densities.estimates import ESTIMATE, KNOBS, estimated
from patrec.numerals import round_ticks, significant
from patrec.options import Option

POSTERIORS = Setting(Option("posteriors", "Posteriors", "switch"), True)
MOST_LISTED = 4
"""More thresholds than this are counted, not listed, and drawn short."""


class Densities(View):
    name = "densities"
    title = "Densities"
    position = 14
    settings = (FEATURE, WINDOW, POSTERIORS, ESTIMATE, *KNOBS.values())

    def suits(self, results: Results) -> bool:
        return not results.data.is_binary

    def toolbar(self, results: Results) -> tuple[Block, ...]:
        scenario, method = results.scenario, _method(results)
        offered = ("none", *KNOBS) if results.data.problem else KNOBS
        return (
            *menus(results, [FEATURE]),
            ESTIMATE.chooser(scenario, {name: name for name in offered}, method),
            *([KNOBS[method].control(scenario)] if method in KNOBS else []),
            POSTERIORS.control(scenario),
            *([probe.control(results)] if results.data.dimension == 1 else []),
            *([fit_button(scenario)] if results.data.problem else []),
        )

    def draw(self, results: Results, quality: Quality) -> Iterator[Picture]:
        figure = _Figure(results, quality.sketch)
        errors = [each.job for pair in figure.errors.values() for each in pair]
        yield from refined(figure.picture, [*figure.estimates, *figure.intervals.values()], errors)

    def gesture(self, results: Results, id: str, numbers: Numbers) -> Scenario:
        return FeatureAxis.of(results).dragged(results, id, numbers[0])


def _method(results: Results) -> str:
    """Without the truth, an estimate is all there is to draw."""
    method = ESTIMATE.of(results.scenario)
    return "histogram" if method == "none" and not results.data.problem else method


class _Figure:
    """The jobs of one scenario, and the picture of what they have found so far."""

    def __init__(self, whole: Results, sketch: bool) -> None:
        self.line, self.method = FeatureAxis.of(whole), _method(whole)
        self.results = results = on_features(whole, [self.line.feature])
        self.features, self.xs = whole.data.dimension, self.line.nodes()
        problem, sample = results.data.problem, results.data.training
        ends, classes = (self.line.axis.low, self.line.axis.high), range(len(results.data.groups))
        self.truth = problem.joint(self.xs[:, None]).T if problem else np.empty((0, len(self.xs)))
        self.shares = sample.shares(len(classes))
        self.intervals = {
            entry: results.job((entry.rule, ends), partial(scanned, entry.rule, *ends))
            for entry in results.entries
            if entry.rule
        }
        self.errors = {entry: errors_of(entry, results, whole) for entry in results.entries}
        self.estimates = []
        for k in classes if self.method in KNOBS else ():
            how = self.method, KNOBS[self.method].of(results.scenario)
            steps = partial(estimated, *how, sample.rows(k), self.xs)
            self.estimates.append(results.job((how, k, ends), steps))
        self.explanation = None if sketch else probe.explanation(results, whole)

    def picture(self) -> Picture:
        guesses = {
            k: self.shares[k] * np.minimum(job.latest, 1e300)
            for k, job in enumerate(self.estimates)
            if job.latest is not None
        }
        plots = [self._densities(guesses)]
        if POSTERIORS.of(self.results.scenario):
            below = self._posteriors(guesses)
            plots = _aligned(replace(plots[0], x=replace(plots[0].x, label="")), below)
        hint = "Drag a mean, a spread or the probe." if len(self.truth) else "Drag the probe."
        hint = cloud.subsample_note(len(self.results.data.training)) or hint
        caption = (*self._misfits(), *self._rules(), *self.explanation) if self.explanation else ()
        return Picture(tuple(plots), caption, columns=1, hint=hint)

    def _curve(self, ys: Vector, k: int, *, true: bool) -> Path:
        """Beside an estimate, the truth is thin and dashed."""
        style, name = palette.Style(palette.class_ink(k), 2), self.results.data.groups[k]
        if true and self.estimates:
            style, name = replace(style, width=1.2, dash=(4, 3)), f"{name}, true"
        elif not true:
            style = replace(style, width=1.6)
            name = f"{name}, {self.method}" if len(self.truth) else name
        return Path(np.column_stack([self.xs, ys]), style, name)

    def _densities(self, guesses: dict[int, Vector]) -> Plot:
        results, line, xs = self.results, self.line, self.xs
        peak = float(self.truth.max(initial=0))
        # An estimate's spikes are cut off, or they would flatten everything else.
        spike = max((float(np.quantile(ys, 0.99)) for ys in guesses.values()), default=0)
        top = (1.45 * peak if self.estimates else peak) or 1.1 * spike or 1
        marks: list[Mark] = []
        for k, ys in guesses.items():
            area = under(xs, np.minimum(ys, 2 * top), xs[0], xs[-1])
            marks.append(Path(area, palette.class_area(k, 0.14)))
        marks += self._error_areas() if not self.estimates else []
        marks += [self._curve(ys, k, true=True) for k, ys in enumerate(self.truth)]
        marks += [self._curve(np.minimum(ys, 2 * top), k, true=False) for k, ys in guesses.items()]
        rug, depth = line.rug(top)
        x = float(results.probe[0])
        marks += [*rug, *self._uprights(1.12 * top), *line.handles(results.scenario, top)]
        marks.append(Text(x, 1.12 * top, "probe", align="left", offset=(12, 0)))
        marks.append(Handle("probe", "Probe point", x, 1.12 * top, look="probe", moves="x"))
        y = Axis("P(i) p(x | i)", -depth, 1.2 * top, ticks=round_ticks(0, 1.15 * top, 5))
        title = self._title()
        summary = (
            f"Weighted densities of {len(results.data.names)} classes along {line.axis.label}."
        )
        return Plot(line.axis, y, tuple(marks), f"{summary} {title}", title)

    def _error_areas(self) -> list[Path]:
        """Under each class's curve, wherever the rule in focus chooses another class."""
        focus, marks = self.results.focus, []
        if focus and focus.rule and (intervals := self.intervals[focus].latest):
            for k, ys in enumerate(self.truth):
                wrong = ((a, b) for a, b, c in intervals if c not in (k, len(self.truth)))
                areas = joined([under(self.xs, ys, a, b) for a, b in wrong])
                marks.append(Path(areas, palette.class_area(k, 0.38)))
        return marks

    def _uprights(self, top: float) -> list[Path]:
        """Each rule's thresholds, and the probe."""
        marks = [Path(uprights(self.results.probe, 0, top), palette.Style("muted", 1, 0.6))]
        for entry, job in self.intervals.items():
            if job.latest:
                at = job.latest.thresholds
                height = top * (0.94 if len(at) <= MOST_LISTED else 0.1)
                marks.append(Path(uprights(at, 0, height), entry.style, entry.title))
        return marks

    def _posteriors(self, guesses: dict[int, Vector]) -> Plot:
        results, marks = self.results, list[Mark]()
        problem, focus, title = results.data.problem, results.focus, ""
        if focus and focus.rule and (intervals := self.intervals[focus].latest):
            title = f"Tinted: the class that {focus.title} chooses"
            for k in set(intervals.choices.tolist()) - {len(results.data.names)}:
                boxes = [under(self.xs[:1], np.ones(1), a, b) for a, b, c in intervals if c == k]
                marks.append(Path(joined(boxes), palette.class_area(k)))
        if problem:
            posteriors = problem.posterior(self.xs[:, None]).T
            posteriors[:, np.isneginf(problem.log_joint(self.xs[:, None])).all(axis=1)] = np.nan
            marks += [self._curve(ys, k, true=True) for k, ys in enumerate(posteriors)]
        total = np.sum([*guesses.values()], axis=0)
        for k, ys in guesses.items():
            marks.append(self._curve(ys / np.where(total > 0, total, np.nan), k, true=False))
        y = Axis("P(i | x)", -0.03, 1.03, ticks=round_ticks(0, 1, 3))
        summary = f"Posterior probabilities along {self.line.axis.label}. {title}"
        return Plot(self.line.axis, y, (*marks, *self._uprights(1.06)), summary, title)

    def _title(self) -> str:
        focus = self.results.focus
        alone = f"{self.line.axis.label} alone, rules refitted. " if self.features > 1 else ""
        if self.estimates or not (focus and focus.rule):
            return alone.removesuffix(". ")
        return f"{alone}Shaded: {focus.title} errs {self.errors[focus][0]}"

    def _rules(self) -> list[Block]:
        """Each rule's thresholds and error; for one feature of many, the full rule's error too."""
        digits, rows = 4 - math.floor(math.log10(self.line.axis.high - self.line.axis.low)), []
        kind, columns = f"{error_kind(self.results).capitalize()} error", 1 + (self.features > 1)
        for entry, errors in self.errors.items():
            text = "no rule" if entry.refusal else "…"
            if entry.rule and (intervals := self.intervals[entry].latest):
                at = [f"{round(x, digits) + 0.0:.15g}" for x in intervals.thresholds.tolist()]
                text = ", ".join(at).replace("-", "−") or "none"
                text = text if len(at) <= MOST_LISTED else f"{len(at)} of them"
            heading = Cell(entry.title, swatch=entry.style)
            rows.append((heading, *cells(text, *map(str, errors[:columns]))))
        measures = (
            Cell(kind, "this feature alone"),
            Cell("Full rule's", f"all {self.features} features"),
        )
        header = Cell("Rule"), Cell("Thresholds", "in the range shown")
        measured = measures if columns > 1 else cells(kind)
        return [Table("Thresholds", (*header, *measured), tuple(rows))] if rows else []

    def _misfits(self) -> list[Block]:
        """How far each estimate is from its class's true density, or why there is none."""
        data, notes, areas = self.results.data, list[Block](), []
        for k, job in enumerate(self.estimates):
            if job.refusal:
                notes.append(Note(f"No estimate for {data.groups[k]}. {job.refusal}", "refusal"))
            elif job.latest is not None and data.problem:
                gap = np.abs(job.latest - data.problem.distributions[k].pdf(self.xs[:, None]))
                areas.append(
                    f"{significant(float(np.trapezoid(gap, self.xs)))} for {data.names[k]}"
                )
        text = f"Area between the estimate and the true p(x | i): {', '.join(areas)}."
        return [*notes, Note(text)] if areas else notes


def _aligned(*plots: Plot) -> list[Plot]:
    """With upright scales of one width, so that a point is at the same place in each plot."""
    width = max(len(text) for plot in plots for _, text in plot.y.ticks)
    padded = (tuple((y, text.rjust(width)) for y, text in plot.y.ticks) for plot in plots)
    return [replace(p, y=replace(p.y, ticks=t)) for p, t in zip(plots, padded, strict=True)]
