"""The forms in which a scenario leaves the page."""

import json
from collections.abc import Callable

from patrec.errors import PatrecError
from patrec.lab import document
from patrec.lab.export import program
from patrec.lab.lab import Lab
from patrec.lab.scenario import limits
from patrec.lab.scenario.scenario import Scenario


def script(lab: Lab, scenario: Scenario) -> str:
    """A Python program that prints the scenario's errors, and prints and draws its view."""
    parts = [f"# {heading}\n{code}" for heading, code in program.sections(lab, scenario)]
    return "\n\n".join(parts) + "\n"


def notebook(lab: Lab, scenario: Scenario) -> str:
    """The same program as a Jupyter notebook."""
    cells: list[dict[str, object]] = []
    for heading, code in program.sections(lab, scenario):
        cells.append({"cell_type": "markdown", "source": heading})
        cells.append({"cell_type": "code", "source": code, "execution_count": None, "outputs": []})
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [cell | {"id": f"cell-{k}", "metadata": {}} for k, cell in enumerate(cells)]
    whole = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}, "cells": cells}
    return json.dumps(whole, indent=1) + "\n"


def _file(lab: Lab, scenario: Scenario) -> str:
    return document.write(scenario, lab.library)


def _link(lab: Lab, scenario: Scenario) -> str:
    """What the page compresses into a link."""
    text = _file(lab, scenario) if scenario.files else document.dumps(scenario)
    if len(text) > limits.LONGEST_LINK:
        raise PatrecError("This is too much data for a link. Save a scenario file and send that.")
    return text


def _data(_: Lab, scenario: Scenario) -> str:
    """The digest of each file, by the name under which the program looks for it."""
    return json.dumps({name: file.digest for file, name in program.paths(scenario).items()})


FORMS: dict[str, Callable[[Lab, Scenario], str]] = {
    "file": _file,
    "link": _link,
    "script": script,
    "notebook": notebook,
    "data": _data,
}
