"""How good each angle of V is: the criteria and the error as plots, and the lines as a table."""

from dataclasses import replace

import numpy as np

from patrec.evaluation.directions import Line, Turn, angle_of
from patrec.lab.drawing import charts
from patrec.lab.results.results import Results
from patrec.lab.scene import palette
from patrec.lab.scene.blocks import Cell, Note, Table, cells
from patrec.lab.scene.marks import Axis, Handle, Mark, Plot, Points
from patrec.lab.views.projection import shadows, turning
from patrec.lab.views.projection.contest import LEAST_ERROR, OWN, Contestant
from patrec.lab.views.projection.own_line import OwnLine
from patrec.lab.views.projection.turning import Stage
from patrec.numerals import significant
from patrec.theory.linear import Criteria, criteria

TITLES = {name: kind.title for name, kind in turning.METHODS.items()} | {LEAST_ERROR: "Least error"}


def _style(name: str) -> palette.Style:
    return replace(palette.rule_line([*TITLES].index(name)), width=1.7)


def _optimum(name: str, angle: float, height: float) -> Points:
    """Rings of different sizes, since the methods often agree."""
    size = max(8 - 2.5 * [*TITLES].index(name), 3)
    style = palette.Style(_style(name).ink, width=1.6, shape="circle", size=size)
    return Points(np.array([[angle, height]]), style)


def _axis(stage: Stage) -> Axis:
    ticks = [(a, f"{a:.0f}°".replace("-", "−")) for a in (stage.start + 30 * k for k in range(7))]
    return Axis("Angle of V", stage.start - 2, stage.start + 182, ticks=tuple(ticks))


def criteria_plot(stage: Stage, turn: Turn | None, own: OwnLine) -> Plot:
    """The criteria have different units, so each is drawn from its worst value to its best."""
    y = Axis("Criterion", -0.04, 1.1, ticks=((0, "worst"), (1, "best")))
    marks: list[Mark] = []
    for name, kind in turning.METHODS.items() if turn else ():
        assert turn
        fisher, prior_weighted, mse = turn.criteria
        merit = getattr(Criteria(fisher, prior_weighted, -mse), kind.criterion)
        merit = merit * bool(stage.methods)  # Between equal means, no angle is better.
        merit = (merit - merit.min()) / (np.ptp(merit) or 1)
        marks.append(charts.line(turn.angles, merit, _style(name), TITLES[name]))
    marks += [_optimum(name, stage.on_axis(line.V), 1) for name, line in stage.methods.items()]
    if own.in_plane:
        angle = stage.on_axis(own.u)
        marks += [
            charts.upright(angle, y),
            Handle("angle", "Turn V", angle, 0.1, look="knob", moves="x"),
        ]
    summary = "Each criterion against the angle of V. The table below gives the best angles."
    return Plot(_axis(stage), y, tuple(marks), summary, "The criteria")


def _error_name(stage: Stage) -> str:
    return "True error" if stage.seen.problem else "Training error"


def error_plot(stage: Stage, turn: Turn | None, lines: dict[str, Line], mine: Line | None) -> Plot:
    errors = [line.error for line in (*lines.values(), mine) if line]
    y = charts.error_axis(_error_name(stage), [errors, turn.errors if turn else []])
    marks: list[Mark] = []
    if turn:
        marks.append(
            charts.line(turn.angles, turn.errors, _style(LEAST_ERROR), TITLES[LEAST_ERROR])
        )
    if not (turn and turn.is_level):
        marks += [_optimum(name, stage.on_axis(each.V), each.error) for name, each in lines.items()]
    if mine:
        angle = stage.on_axis(mine.V)
        marks += [charts.upright(angle, y), charts.dots(angle, mine.error, "ink", 4)]
    title = "Error at the best threshold"
    summary = f"{_error_name(stage)} at the best threshold, against the angle of V."
    return Plot(_axis(stage), y, tuple(marks), summary, title)


def table(results: Results, stage: Stage, turn: Turn | None, lines: dict[str, Contestant]) -> Table:
    def row(name: str, each: Contestant) -> tuple[Cell, ...]:
        scores = criteria(each.line.V, stage.directions.gaussians)
        angle = f"{round(angle_of(each.line.V), 1) + 0:.1f}°".replace("-", "−")
        return (
            Cell("Your line", swatch=shadows.OWN_STYLE)
            if name == OWN
            else Cell(TITLES[name], swatch=_style(name)),
            Cell("any" if name == LEAST_ERROR and turn and turn.is_level else angle),
            *(Cell(significant(value, 4)) for value in vars(scores).values()),
            Cell(each.text(results), strong=True),
        )

    header = cells("Line", "Angle", "Fisher", "Prior-weighted", "MSE", _error_name(stage))
    return Table("Directions", header, tuple(row(*pair) for pair in lines.items()))


def note(results: Results, stage: Stage, own: OwnLine) -> Note:
    source = "true moments" if results.data.problem else "moments of the training rows"
    text = (
        f"Criteria come from the {source} and compare directions: the prior-weighted one with h "
        "centred, the MSE at its best scale and offset. Those two always choose the same V. A ring "
        "above the error curve is a method whose threshold is not the best for its direction."
    )
    if not stage.methods:
        text = f"The {source} give the classes one mean, so no criterion prefers any angle."
    if stage.directions.noise:
        text += (
            f" The curve, and its least error, are found on {turning.SIMULATED:,} simulated points."
        )
    if stage.title:
        text += f" V turns in the p{stage.title[1:]}, where each line is its method's best."
    if not own.in_plane:
        text += " Your V lies outside the plane; turning it brings it in."
    return Note(text, "quiet")
