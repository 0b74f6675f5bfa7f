"""Scenarios for tests."""

from dataclasses import replace


def varied(scenario, source=None, **fields):
    """With another source, if one is given, and with fields of the scenario or of its source."""
    scenario = scenario.using(source or scenario.source)
    of_source = {name: fields.pop(name) for name in list(fields) if hasattr(scenario.source, name)}
    return replace(scenario, **fields).with_source(**of_source)
