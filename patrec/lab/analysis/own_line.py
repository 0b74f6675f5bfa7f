"""The user's own linear rule, as it is seen, turned and stored from the plane."""

import math
from dataclasses import dataclass, replace

import numpy as np

from patrec.arrays import Vector
from patrec.evaluation.directions import Line
from patrec.lab.analysis.turning import Stage
from patrec.lab.state.codec import Settings, put
from patrec.lab.state.scenario import RuleSpec, Scenario
from patrec.lab.studies.study import Entry, Study


@dataclass(frozen=True, eq=False)
class OwnLine:
    """The user's rule: the second class where V'x > cut. In the plane, u is of length 1."""

    V: Vector
    cut: float
    u: Vector
    in_plane: bool
    entry: Entry | None
    """None until the user first moves it."""


def current_line(study: Study, stage: Stage) -> OwnLine:
    """The scenario's linear rule, or one to start from: the line midway between the means."""
    mine = [entry for entry in study.entries if entry.spec.name == "linear"]
    entry = min(mine, key=lambda entry: entry is not study.focus, default=None)
    if entry and entry.rule and (V := entry.rule.classifier.coef_[0]).any():
        u = np.linalg.lstsq(stage.B.T, V)[0]
        in_plane = bool(np.linalg.norm(u @ stage.B - V) < 1e-3 * np.linalg.norm(V))
        length = float(np.linalg.norm(u if in_plane else V))
        cut = -float(entry.rule.classifier.intercept_[0]) / length
        return OwnLine(V / length, cut, _normal(u), in_plane, entry)
    first, second = stage.directions.gaussians.distributions
    u = _normal(second.mean - first.mean)
    return OwnLine(u @ stage.B, float(u @ stage.centre), u, True, entry)


def _normal(u: Vector) -> Vector:
    return u / length if (length := np.linalg.norm(u)) > 0 else np.array([1.0, 0.0])


def turned(study: Study, stage: Stage, u: Vector) -> Scenario:
    """The scenario with V along u, and the threshold as far from the centre as it was."""
    own = current_line(study, stage)
    offset = own.cut - float(own.u @ stage.centre) if own.in_plane else 0
    u = _normal(u)
    return adopted(study, stage, Line(u, -float(u @ stage.centre) - offset, math.nan))


def adopted(study: Study, stage: Stage, line: Line) -> Scenario:
    """The scenario with this line of the plane as the user's rule."""
    # Far from the origin, a rounded V would move the line, so it keeps more digits there.
    digits = 5 + max(int(math.log10(1 + np.abs(stage.centre).max() / stage.reach)), 0)
    V = np.array([float(f"{v:.{digits}g}") for v in line.V.round(digits + 3) @ stage.B])
    middle = float(line.V @ stage.centre)
    cut = -line.v0 if math.isfinite(line.v0) else middle - math.copysign(5 * stage.reach, line.v0)
    return stored(study, stage, V, cut)


def stored(study: Study, stage: Stage, V: Vector, cut: float) -> Scenario:
    """The scenario whose linear rule is V'x > cut; it is added if there is none."""
    scenario, entry = study.scenario, current_line(study, stage).entry
    options = Settings({"V": tuple((V + 0.0).tolist()), "v0": stage.snapped(-cut)})
    spec = RuleSpec("linear", options=options)
    if entry:
        return replace(put(scenario, ("rules", entry.index), spec), focus=entry.index)
    return scenario.with_rule(spec)
