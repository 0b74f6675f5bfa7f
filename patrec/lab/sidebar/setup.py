"""The column of settings: what the points are, and what is to be learnt from them."""

from patrec.lab.results.results import Results
from patrec.lab.scenario.scenario import Simulation, Tables
from patrec.lab.scene.blocks import Block
from patrec.lab.sidebar import classes, classifiers, decisions, downloads, sampling, steps, tables


def blocks(results: Results) -> tuple[Block, ...]:
    scenario = results.scenario
    match source := scenario.source:
        case Simulation():
            points = [classes.section(source), sampling.section(scenario, source)]
        case Tables():
            points = [tables.section(results, source), *tables.testing(results, source)]
    if results.doubt:
        return tuple(points)
    methods = classifiers.section(results), steps.section(scenario), decisions.section(results)
    return *points, *methods, downloads.section(results)
