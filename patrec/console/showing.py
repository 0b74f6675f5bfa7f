"""`show`: a student's rules on the map, with their errors beside the best possible."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from patrec.estimates import Estimate
from patrec.evaluation.truth import TrueError, bayes_error_steps, error_steps
from patrec.lab.data.samples import Data
from patrec.lab.drawing.plane import Plane
from patrec.lab.programs import rule_map
from patrec.lab.scene import palette
from patrec.lab.scene.blocks import Block, Cell, Note, Table, cells
from patrec.lab.scene.scene import Picture, Quality, Scene
from patrec.numerals import percent

QUALITY = Quality(aspect=1.4)
PATIENCE_SECONDS = 3
"""For one true error. A slow rule gets a wider tolerance, not a longer wait."""


def scene(rules: Sequence[rule_map.Shown], data: Data, plane: Plane | None) -> Scene:
    picture, notes = Picture(), []
    if plane:
        plot = rule_map.plot(rules, data, plane, QUALITY)
        picture = Picture((replace(plot, gesture=""),))
    else:
        notes.append("A map needs two features, and there is only one.")
    if data.problem is None:
        notes.append("There is no true error, since the true distributions are not known.")
    results: tuple[Block, ...] = _errors(rules, data), *(Note(n, "quiet") for n in notes)
    return Scene("map", picture, (), (), (), (), results, final=True)


def _errors(rules: Sequence[rule_map.Shown], data: Data) -> Table:
    both = {"Training": data.training, "Test": data.test}
    samples, problem = {name: sample for name, sample in both.items() if sample}, data.problem
    best, rows = problem and _refined(bayes_error_steps(problem)), []
    for k, shown in enumerate(rules):
        row = [Cell(shown.title, swatch=palette.rule_line(k))]
        for sample in samples.values():
            chosen = shown.chosen(sample.X, len(data.names))
            wrong = np.count_nonzero((chosen != sample.y) & (chosen < len(data.names)))
            row.append(Cell(percent(wrong / len(sample)), f"{wrong:,} of {len(sample):,}"))
        if problem and best:
            own = _refined(error_steps(shown.rule, problem, naming=shown.naming))
            row.append(_cell(own.written(best)))
        rows.append(tuple(row))
    if best:
        rows.append((Cell("Bayes error"), *cells(*[""] * len(samples)), _cell(best.written(best))))
    return Table("Errors", cells("Rule", *samples, *["True error"] * bool(problem)), tuple(rows))


def _refined(steps: Iterator[TrueError]) -> TrueError:
    deadline = time.monotonic() + PATIENCE_SECONDS
    for result in steps:  # noqa: B007
        if time.monotonic() > deadline:
            break
    return result


def _cell(error: Estimate) -> Cell:
    return Cell(error.text, error.detail, strong=True)
