"""Projection: choose a direction and a threshold by hand, and compare them with each method's."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from patrec.errors import PatrecError
from patrec.evaluation.directions import Turn, angle_of, unit
from patrec.evaluation.pieces import run_out
from patrec.lab.analysis import angles, contest, own_line, shadows
from patrec.lab.analysis.angles import TITLES
from patrec.lab.analysis.contest import LEAST_ERROR
from patrec.lab.analysis.own_line import current_line
from patrec.lab.analysis.turning import Stage, stage_of
from patrec.lab.drawing.stepping import refined
from patrec.lab.jobs import Job
from patrec.lab.scenes.blocks import Action, Block, Control
from patrec.lab.scenes.controls import option_control
from patrec.lab.scenes.scene import Picture, Quality
from patrec.lab.state.families import Numbers
from patrec.lab.state.limits import LARGEST_NUMBER
from patrec.lab.state.scenario import Scenario
from patrec.lab.studies.study import Study
from patrec.lab.views.base import View
from patrec.options import Option, Value

_ANGLE = Option("angle", "Angle", "number", "Of V, in degrees anticlockwise.", -360, 360)
_CUT = Option("cut", "Threshold", "number", "On V′x; v₀ is its negative.", -LARGEST_NUMBER)


class Projection(View):
    name = "projection"
    title = "Projection"
    position = 40

    def suits(self, study: Study) -> bool:
        return len(study.world.names) == 2 and study.world.dimension > 1

    def toolbar(self, study: Study) -> tuple[Block, ...]:
        try:
            stage = stage_of(study.world)
            own, methods = current_line(study, stage), [*stage.methods, LEAST_ERROR]
        except PatrecError:
            return ()  # The picture gives the reason.

        def turn(_: Scenario, angle: Value) -> Scenario:
            assert isinstance(angle, float)
            return own_line.turned(study, stage, unit(angle))

        def move(_: Scenario, cut: Value) -> Scenario:
            assert isinstance(cut, float)
            return own_line.stored(study, stage, own.V, cut)

        def copy(_: Study, action: Action) -> Scenario:
            if action.text == "threshold":
                return own_line.adopted(study, stage, stage.directions.best_along(own.u))
            if action.text == LEAST_ERROR:
                turn = run_out(iter(_job(study, stage)))
                for each in contest.methods(study, stage, turn).values():
                    deque(each.job, maxlen=0)
                least = contest.methods(study, stage, turn)[LEAST_ERROR]
                return own_line.adopted(study, stage, least.line)
            line = stage.methods.get(action.text)
            return own_line.adopted(study, stage, line) if line else study.scenario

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

    def draw(self, study: Study, quality: Quality) -> Iterator[Picture]:
        stage = stage_of(study.world)
        own, job = current_line(study, stage), _job(study, stage)
        above = shadows.scatter(stage, own), shadows.histograms(study.world, stage, own)
        hint = "Drag the tip of V and the threshold. Can you beat Fisher?"
        mine = stage.directions.line(own.u, -own.cut) if own.in_plane else None

        def contestants() -> dict[str, contest.Contestant]:
            yours = contest.own(study, stage, own, mine) if mine else {}
            return yours | contest.methods(study, stage, job.latest)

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
            table = angles.table(study, stage, turn, contestants())
            return Picture(plots, (table, angles.note(study, stage, own)), columns=2, hint=hint)

        yield from refined(picture, [job])
        yield from refined(picture, [], [each.job for each in contestants().values()])

    def gesture(self, study: Study, id: str, numbers: Numbers) -> Scenario:
        stage = stage_of(study.world)
        if id == "threshold":
            return own_line.stored(study, stage, current_line(study, stage).V, numbers[0])
        angle = numbers[0] if id == "angle" else angle_of(np.array(numbers) - stage.centre)
        return own_line.turned(study, stage, unit(round(angle, 1)))


def _job(study: Study, stage: Stage) -> Job[Turn]:
    peaks = tuple(stage.on_axis(line.V) for line in stage.methods.values())
    return study.job("turn", lambda: stage.directions.turn_steps(stage.start, peaks))
