"""The column of settings: what the points are, and what is to be learnt from them."""

from patrec.lab.panels import classes, classifiers, data, decisions, downloads, sampling, steps
from patrec.lab.scenes.blocks import Block
from patrec.lab.studies.study import Study


def blocks(study: Study) -> tuple[Block, ...]:
    scenario = study.scenario
    if scenario.data:
        source = [data.section(study, scenario.data), *data.testing(study, scenario.data)]
    else:
        source = [classes.section(scenario), sampling.section(scenario)]
    if study.doubt:
        return tuple(source)
    methods = classifiers.section(study), steps.section(scenario), decisions.section(study)
    return *source, *methods, downloads.section(study)
