"""The rules that were ticked for one problem, made to suit a table that takes its place."""

from patrec.lab.results.results import Patience, Results
from patrec.lab.scenario.examples import PLAINEST, USUAL
from patrec.lab.scenario.methods import RuleSpec
from patrec.lab.scenario.scenario import Scenario

_SECONDS = 1
"""To wait for the fits, which is little beside reading a table that makes them slow."""


def suited(results: Results) -> Scenario:
    """The scenario without the rules that refuse its table, and with at least one that does not.

    A rule that needs the truth stays: it is not shown, and waits for the simulation. The fits are
    remembered, so the first scene does not make them again. A rule whose fit is slow stays too.
    """
    scenario = results.scenario
    results = results.of(scenario, Patience(_SECONDS))
    if results.doubt or len(results.data.names) < 2:
        return scenario

    def works(spec: RuleSpec) -> bool:
        return not results.made(spec, scenario.reject_cost).refusal

    refusing = [entry.index for entry in results.entries if entry.refusal]
    # Then the table or a feature step is at fault, and the rules' refusals say how.
    if refusing and not works(PLAINEST):
        return scenario
    scenario = scenario.without_rules(refusing)
    if len(refusing) < len(results.entries):
        return scenario
    return scenario.with_rule(next(filter(works, (USUAL, PLAINEST)), USUAL))
