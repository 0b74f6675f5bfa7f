"""Why a point goes to the class it does: Bayes' rule at the probe, and each rule's own numbers."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from patrec.arrays import Vector
from patrec.distributions import Covariance, Distribution
from patrec.errors import PatrecError
from patrec.lab.results.results import Entry, Results
from patrec.lab.results.trained import Trained, origin_of
from patrec.lab.scene import palette
from patrec.lab.scene.blocks import Block, Cell, Control, Note, Table, cells
from patrec.lab.scene.controls import vector_control
from patrec.numerals import from_log, significant
from patrec.numerics.logs import LOWEST
from patrec.problem import Problem


def control(results: Results) -> Control:
    probe = tuple(results.probe.tolist())
    return vector_control("probe", "Probe", "Probe x", probe, lambda s, x: replace(s, probe=x))


def explanation(results: Results, whole: Results) -> tuple[Block, ...]:
    """For the results of some or all of the features of the `whole` one."""
    data, count = results.data, whole.data.dimension
    seen = f"all {count} features" if count > 2 else ""
    if data.dimension < count:
        seen = f"{', '.join(data.features)} alone"
    truth = [_bayes_table(data.problem, results.probe, seen)] if data.problem else []
    rules = {entry: entry.rule for entry in results.entries if entry.rule}
    if not rules:
        return (*truth,)
    choices = {entry: int(rule.choose(results.probe[None])[0]) for entry, rule in rules.items()}
    return *truth, _verdict(results, choices, seen), _rules_table(results, rules, choices, seen)


def _verdict(results: Results, choices: dict[Entry, int], seen: str) -> Note:
    names = (*results.data.names, "to reject")
    titles: dict[str, list[str]] = {}
    for entry, k in choices.items():
        choice = f"{names[k]} ({origin_of(entry.spec, results.data)})"
        titles.setdefault(choice, []).append(entry.title)
    verdicts = (
        f"{', '.join(others)} and {last} choose {chosen}" if others else f"{last} chooses {chosen}"
        for chosen, (*others, last) in titles.items()
    )
    return Note(f"At the probe, {f'on {seen}, ' if seen else ''}{'; '.join(verdicts)}.")


def _rules_table(
    results: Results, rules: dict[Entry, Trained], choices: dict[Entry, int], seen: str
) -> Table:
    """The numbers that each rule compares, which are its own and need not be the truth's."""
    data, rows = results.data, []
    columns = [Cell(name, swatch=palette.class_points(k)) for k, name in enumerate(data.names)]
    columns += [Cell("reject")] * any(rule.rejects for rule in rules.values())
    for entry, rule in rules.items():
        kinds, values = zip(*rule.compared(results.probe), strict=True)
        row = [Cell("–")] * len(columns)
        for k, kind, text in zip(rule.outcomes.tolist(), kinds, _apart(values), strict=True):
            row[k] = Cell(text, kind, strong=k == choices[entry])
        rows.append((Cell(entry.title, origin_of(entry.spec, data), entry.style), *row))
    return Table(
        "Each rule at the probe", (Cell("Each rule compares", seen), *columns), tuple(rows)
    )


def _apart(values: Sequence[float]) -> list[str]:
    """With four digits, or with more if the two greatest or the two least would look equal."""
    values = [math.copysign(math.inf, v) if abs(v) >= -LOWEST / 2 else v for v in values]
    ranked = sorted(values)
    ends = [
        pair
        for pair in (ranked[:2], ranked[-2:])
        if not math.isclose(pair[0], pair[-1], rel_tol=1e-7)
    ]
    digits = next(
        (n for n in range(4, 8) if all(significant(a, n) != significant(b, n) for a, b in ends)), 8
    )
    return [significant(value, digits) for value in values]


def _bayes_table(problem: Problem, x: Vector, seen: str) -> Table:
    classes = problem.distributions
    log_joint, posterior = problem.log_joint([x])[0], problem.posterior([x])[0]
    columns = {
        ("Prior", "P(i)"): [Cell(significant(P)) for P in problem.priors],
        ("Likelihood", "p(x | i)"): [Cell(from_log(p.logpdf([x])[0])) for p in classes],
        ("Product", "P(i) p(x | i)"): _ranked(log_joint, [*map(from_log, log_joint)]),
        ("Posterior", "P(i | x)"): _ranked(posterior, [*map(significant, posterior)]),
        ("Euclidean", "to the true mean"): _distances([math.dist(x, p.mean) for p in classes]),
        ("Mahalanobis", "by its own S"): _distances([_mahalanobis(p, x) for p in classes]),
    }
    evidence = from_log(float(np.logaddexp.reduce(log_joint)))
    names = (Cell(name, swatch=palette.class_points(k)) for k, name in enumerate(problem.names))
    header = (
        Cell("At the probe", f"the truth, on {seen}" if seen else "the truth"),
        *(Cell(*title) for title in columns),
    )
    rows = tuple(zip(names, *columns.values(), strict=True))
    return Table("At the probe", header, rows, cells("Sum, p(x)", "", "", evidence, "1", "", ""))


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
