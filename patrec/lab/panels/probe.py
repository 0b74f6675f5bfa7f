"""Why a point goes to the class it does: Bayes' rule worked at the probe."""

import math
from dataclasses import replace

import numpy as np

from patrec.arrays import Vector
from patrec.distributions import Covariance, Distribution
from patrec.errors import PatrecError
from patrec.lab.numerals import from_log, significant
from patrec.lab.scenes import palette
from patrec.lab.scenes.blocks import Block, Cell, Control, Note, Table, cells
from patrec.lab.scenes.controls import vector_control
from patrec.lab.studies.study import Study
from patrec.problem import Problem


def control(study: Study) -> Control:
    probe = tuple(study.probe.tolist())
    return vector_control("probe", "Probe", "Probe x", probe, lambda s, x: replace(s, probe=x))


def explanation(study: Study) -> tuple[Block, ...]:
    problem = study.world.problem
    table = _bayes_table(problem, study.probe) if problem else _sample_table(study)
    names = (*study.world.names, "nothing (it rejects)")
    choices: dict[str, list[str]] = {}
    for entry in study.entries:
        if entry.rule:
            chosen = names[entry.rule.choose(study.probe[None])[0]]
            choices.setdefault(chosen, []).append(entry.title)
    verdicts = (
        f"{', '.join(others)} and {last} choose {chosen}" if others else f"{last} chooses {chosen}"
        for chosen, (*others, last) in choices.items()
    )
    return (table, Note(f"At the probe, {'; '.join(verdicts)}.")) if choices else (table,)


def _bayes_table(problem: Problem, x: Vector) -> Table:
    classes = problem.distributions
    log_joint, posterior = problem.log_joint([x])[0], problem.posterior([x])[0]
    columns = {
        ("Prior", "P(i)"): [Cell(significant(P)) for P in problem.priors],
        ("Likelihood", "p(x | i)"): [Cell(from_log(p.logpdf([x])[0])) for p in classes],
        ("Product", "P(i) p(x | i)"): _ranked(log_joint, [*map(from_log, log_joint)]),
        ("Posterior", "P(i | x)"): _ranked(posterior, [*map(significant, posterior)]),
        ("Euclidean", "distance"): _distances([math.dist(x, p.mean) for p in classes]),
        ("Mahalanobis", "distance"): _distances([_mahalanobis(p, x) for p in classes]),
    }
    evidence = from_log(float(np.logaddexp.reduce(log_joint)))
    return _table(problem.names, columns, cells("Sum, p(x)", "", "", evidence, "1", "", ""))


def _sample_table(study: Study) -> Table:
    """Without the truth, there are the class means, and what the rule in focus believes."""
    world, x, focus = study.world, study.probe, study.focus
    columns = {
        ("Share", "of the rows"): [Cell(significant(share)) for share in world.priors if share],
        ("Euclidean", "distance to mean"): _distances([math.dist(x, m) for m in world.means]),
    }
    if focus and focus.rule and focus.rule.has_posteriors:
        posterior = focus.rule.posterior(x[None])[0]
        texts = [*map(significant, posterior)]
        columns["Posterior", f"by {focus.title}"] = _ranked(posterior, texts)
    return _table(world.names[: len(world.means)], columns)


def _table(
    names: tuple[str, ...],
    columns: dict[tuple[str, str], list[Cell]],
    footer: tuple[Cell, ...] = (),
) -> Table:
    headings = [Cell(name, swatch=palette.class_points(k)) for k, name in enumerate(names)]
    header = (Cell("At the probe"), *(Cell(*title) for title in columns))
    rows = tuple(zip(headings, *columns.values(), strict=True))
    return Table("At the probe", header, rows, footer)


def _ranked(merits: Vector, texts: list[str]) -> list[Cell]:
    """A column in which the winner is bold."""
    winner = int(np.argmax(merits))
    return [Cell(text, strong=k == winner) for k, text in enumerate(texts)]


def _distances(values: list[float]) -> list[Cell]:
    return _ranked(-np.array(values), [significant(value, 4) for value in values])


def _mahalanobis(distribution: Distribution, x: Vector) -> float:
    """Under the class's own covariance; infinite if the class has no spread in some direction."""
    try:
        covariance = getattr(distribution, "covariance", None) or Covariance(distribution.cov)
    except PatrecError:
        return math.inf
    return math.hypot(*covariance.whitener @ (x - distribution.mean))
