"""Which classifiers are on, and each one's settings. All of it comes from their declarations."""

from functools import cache, partial
from itertools import groupby

from patrec.estimators.registry import catalogue
from patrec.lab.results.results import Entry, Results
from patrec.lab.scenario.codec import put
from patrec.lab.scenario.methods import MethodSpec, RuleSpec
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene.blocks import Block, Control, Group
from patrec.lab.scene.controls import button, option_control, typed
from patrec.options import Option, Value

_SOURCE = Option(
    "source",
    "Made from",
    "choice",
    "Estimate the rule from the training sample, or design it from the true distributions.",
    choices=("sample", "truth"),
)


def section(results: Results) -> Group:
    ticked = {spec.name for spec in results.scenario.rules}
    truth_known = results.data.problem is not None
    labelled, groups = bool(results.data.names), []
    for heading, kinds in groupby(catalogue().values(), lambda kind: kind.group):
        switches = tuple(
            _switch(kind.name, kind.name in ticked, truth_known, labelled) for kind in kinds
        )
        groups.append(Group(heading, "stack", (Group("", "row", switches),), heading))
    return Group("classifiers", "section", tuple(groups), "Classifiers")


@cache
def _switch(name: str, ticked: bool, truth_known: bool, labelled: bool) -> Control:
    kind = catalogue()[name]
    usable = truth_known or (kind.can_fit and labelled)
    text = str(ticked and usable).lower()
    effect = typed(partial(_tick, kind.name))
    id = f"classifier.{kind.name}"
    return Control(id, "switch", kind.title, effect, text, help=kind.summary, disabled=not usable)


def _tick(name: str, scenario: Scenario, text: str) -> Scenario:
    places = [index for index, spec in enumerate(scenario.rules) if spec.name == name]
    if text != "true":
        return scenario.without_rules(places)
    return scenario if places else scenario.with_rule(RuleSpec(name))


def set_option(
    index: int, name: str, scenario: Scenario, value: Value, among: str = "rules"
) -> Scenario:
    """Of one of the scenario's methods. Only what differs from the default is stored."""
    spec: MethodSpec = getattr(scenario, among)[index]
    if value == spec.kind().get_params()[name]:
        return put(scenario, (among, index, "options"), spec.options.without(name))
    return put(scenario, (among, index, "options", name), value)


def settings(results: Results, entry: Entry) -> tuple[Block, ...]:
    """One rule's controls."""
    index, spec, kind = entry.index, entry.spec, entry.spec.kind
    blocks: list[Block] = []
    if kind.can_design and kind.can_fit and results.data.problem:

        def set_source(scenario: Scenario, source: Value) -> Scenario:
            return put(scenario, ("rules", index, "source"), source)

        id = f"rule.{index}.source"
        blocks.append(option_control(id, _SOURCE, spec.source, set_source))
    for option in kind.options:
        id, change = f"rule.{index}.{option.name}", partial(set_option, index, option.name)
        blocks.append(option_control(id, option, spec.value(option.name), change, kind.title))
    if blocks:
        copy = button(f"rule.{index}.copy", "Compare with a copy", lambda s: s.with_rule(spec))
        name = f"Remove {entry.title}"
        remove = button(f"rule.{index}.remove", name, lambda s: s.without_rules([index]), "Remove")
        blocks.append(Group("rule.buttons", "row", (copy, remove)))
    return tuple(blocks)
