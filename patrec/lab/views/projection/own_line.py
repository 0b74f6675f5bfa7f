"""The user's own linear rule, as it is seen, turned and stored from the plane."""

import math
from dataclasses import dataclass, replace

import numpy as np

from patrec.arrays import Vector
from patrec.evaluation.directions import Line
from patrec.lab.results.results import Entry, Results
from patrec.lab.scenario.codec import Settings, put
from patrec.lab.scenario.examples import OWN_LINE
from patrec.lab.scenario.methods import RuleSpec
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.views.projection.turning import Stage
from patrec.numerals import rounded


@dataclass(frozen=True, eq=False)
class OwnLine:
    """The user's rule: the second class where V'x > cut. In the plane, u is of length 1."""

    V: Vector
    cut: float
    u: Vector
    in_plane: bool
    entry: Entry | None
    """None until the user first moves it."""


def current_line(results: Results, stage: Stage) -> OwnLine:
    """The scenario's linear rule, or one to start from: the line midway between the means."""
    mine = [entry for entry in results.entries if entry.spec.name == OWN_LINE.name]
    entry = min(mine, key=lambda entry: entry is not results.focus, default=None)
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


def turned(results: Results, stage: Stage, u: Vector) -> Scenario:
    """The scenario with V along u, and the threshold as far from the centre as it was."""
    own = current_line(results, stage)
    offset = own.cut - float(own.u @ stage.centre) if own.in_plane else 0
    u = _normal(u)
    return stored(results, stage, _rounded(stage, u, 5), float(u @ stage.centre) + offset)


def stored(results: Results, stage: Stage, V: Vector, cut: float) -> Scenario:
    """The scenario whose linear rule is V'x > cut, with the threshold as fine as a hand sets it."""
    return _with_line(results, stage, _spec(V, stage.snapped(-cut)))


def adopted(results: Results, stage: Stage, line: Line) -> Scenario:
    """The scenario with this line of the plane as the user's rule."""
    return _with_line(results, stage, rule_of(stage, line))


def rule_of(stage: Stage, line: Line) -> RuleSpec:
    """A line of the plane as a rule, with enough digits that its error stays as it is."""
    beyond = math.copysign(5 * stage.reach, line.v0) - float(line.V @ stage.centre)
    v0 = line.v0 if math.isfinite(line.v0) else beyond
    return _spec(_rounded(stage, line.V, 8), rounded(v0, stage.reach * 1e-5))


def _rounded(stage: Stage, u: Vector, digits: int) -> Vector:
    """V = B'u. Far from the origin a rounded V would move the line, so it keeps more digits."""
    digits += max(int(math.log10(1 + np.abs(stage.centre).max() / stage.reach)), 0)
    return np.array([float(f"{v:.{digits}g}") for v in u.round(digits + 3) @ stage.B])


def _spec(V: Vector, v0: float) -> RuleSpec:
    return replace(OWN_LINE, options=Settings({"V": tuple((V + 0.0).tolist()), "v0": v0}))


def _with_line(results: Results, stage: Stage, spec: RuleSpec) -> Scenario:
    """The rule is added if the scenario has no line yet."""
    scenario, entry = results.scenario, current_line(results, stage).entry
    if entry:
        return replace(put(scenario, ("rules", entry.index), spec), focus=entry.index)
    return scenario.with_rule(spec)
