"""Projection: choose a direction and a threshold by hand, and compare them with each method's."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from patrec.errors import PatrecError
from patrec.evaluation.directions import Turn, angle_of, unit
from patrec.lab.drawing.stepping import refined
from patrec.lab.jobs import Job
from patrec.lab.results.results import Results
from patrec.lab.scenario.families import Numbers
from patrec.lab.scenario.limits import LARGEST_NUMBER
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene.blocks import Action, Block, Control
from patrec.lab.scene.controls import option_control
from patrec.lab.scene.scene import Picture, Quality
from patrec.lab.views.base import View
from patrec.lab.views.projection import angles, contest, own_line, shadows
from patrec.lab.views.projection.angles import TITLES
from patrec.lab.views.projection.contest import LEAST_ERROR
from patrec.lab.views.projection.own_line import current_line
from patrec.lab.views.projection.turning import Stage, stage_of
from patrec.options import Option, Value

_ANGLE = Option("angle", "Angle", "number", "Of V, in degrees anticlockwise.", -360, 360)
_CUT = Option("cut", "Threshold", "number", "On V′x; v₀ is its negative.", -LARGEST_NUMBER)


class Projection(View):
    name = "projection"
    title = "Projection"
    position = 40

    def suits(self, results: Results) -> bool:
        return len(results.data.names) == 2 and results.data.dimension > 1

    def toolbar(self, results: Results) -> tuple[Block, ...]:
        try:
            stage = stage_of(results.data)
            own, methods = current_line(results, stage), [*stage.methods, LEAST_ERROR]
        except PatrecError:
            return ()  # The picture gives the reason.

        def turn(_: Scenario, angle: Value) -> Scenario:
            assert isinstance(angle, float)
            return own_line.turned(results, stage, unit(angle))

        def move(_: Scenario, cut: Value) -> Scenario:
            assert isinstance(cut, float)
            return own_line.stored(results, stage, own.V, cut)

        def copy(_: Results, action: Action) -> Scenario:
            if action.text == "threshold":
                return own_line.adopted(results, stage, stage.directions.best_along(own.u))
            if action.text == LEAST_ERROR:
                turn = _job(results, stage).result()
                for each in contest.methods(results, stage, turn).values():
                    deque(each.job, maxlen=0)
                least = contest.methods(results, stage, turn)[LEAST_ERROR]
                return own_line.adopted(results, stage, least.line)
            line = stage.methods.get(action.text)
            return own_line.adopted(results, stage, line) if line else results.scenario

        choices = (
            ("", "Set your line to…"),
            ("threshold", "Best threshold for this V"),
            *((name, TITLES[name]) for name in methods),
        )
        return (
            option_control("view.angle", _ANGLE, round(angle_of(own.u), 2), turn, "V"),
            option_control("view.cut", _CUT, stage.snapped(own.cut), move, "your line"),
            Control("view.copy", "menu", "Set your line to", copy, "", "", choices=choices),
        )

    def draw(self, results: Results, quality: Quality) -> Iterator[Picture]:
        stage = stage_of(results.data)
        own, job = current_line(results, stage), _job(results, stage)
        above = shadows.scatter(stage, own), shadows.histograms(results.data, stage, own)
        hint = "Drag the tip of V and the threshold. Can you beat Fisher?"
        mine = stage.directions.line(own.u, -own.cut) if own.in_plane else None

        def contestants() -> dict[str, contest.Contestant]:
            yours = contest.own(results, stage, own, mine) if mine else {}
            return yours | contest.methods(results, stage, job.latest)

        def picture() -> Picture:
            turn = job.latest
            lines = {**stage.methods, LEAST_ERROR: turn.best} if turn else stage.methods
            plots = (
                *above,
                angles.criteria_plot(stage, turn, own),
                angles.error_plot(stage, turn, lines, mine),
            )
            if quality.sketch:
                return Picture(plots, columns=2)
            table = angles.table(results, stage, turn, contestants())
            return Picture(plots, (table, angles.note(results, stage, own)), columns=2, hint=hint)

        yield from refined(picture, [job])
        yield from refined(picture, [], [each.job for each in contestants().values()])

    def gesture(self, results: Results, id: str, numbers: Numbers) -> Scenario:
        stage = stage_of(results.data)
        if id == "threshold":
            return own_line.stored(results, stage, current_line(results, stage).V, numbers[0])
        angle = numbers[0] if id == "angle" else angle_of(np.array(numbers) - stage.centre)
        return own_line.turned(results, stage, unit(round(angle, 1)))


def _job(results: Results, stage: Stage) -> Job[Turn]:
    peaks = tuple(stage.on_axis(line.V) for line in stage.methods.values())
    return results.job("turn", lambda: stage.directions.turn_steps(stage.start, peaks))
