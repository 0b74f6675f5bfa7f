"""The column of settings: what the points are, and what is to be learnt from them."""

from patrec.lab.results.results import Results
from patrec.lab.scene.blocks import Block
from patrec.lab.sidebar import classes, classifiers, decisions, downloads, sampling, steps, tables


def blocks(results: Results) -> tuple[Block, ...]:
    scenario = results.scenario
    if scenario.data:
        source = [tables.section(results, scenario.data), *tables.testing(results, scenario.data)]
    else:
        source = [classes.section(scenario), sampling.section(scenario)]
    if results.doubt:
        return tuple(source)
    methods = classifiers.section(results), steps.section(scenario), decisions.section(results)
    return *source, *methods, downloads.section(results)
