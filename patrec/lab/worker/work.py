"""What the page needs to know of a scenario to keep the user's work: its name, and what is new."""

from typing import Literal

from patrec.lab.scenario.examples import BEST, EXAMPLES
from patrec.lab.scenario.scenario import Scenario, Tables
from patrec.lab.scene.blocks import Action


def title(scenario: Scenario) -> str:
    """A line by which to recognise it in a list."""
    subject = scenario.source.title
    rules = dict.fromkeys(spec.kind.title for spec in scenario.rules if spec.name != BEST.name)
    return f"{subject}: {', '.join(rules)}" if rules else subject


def origin(action: Action) -> str:
    """The title of the example that an action opens, if it opens one."""
    return EXAMPLES[action.text][0] if action.id == "example" and action.text in EXAMPLES else ""


def notice(before: Scenario, after: Scenario) -> str:
    """Names the rules that were unticked because they refuse a new table."""
    gone = [spec for spec in before.rules if spec not in after.rules]
    if not (gone and isinstance(after.source, Tables) and after.source != before.source):
        return ""
    *others, last = dict.fromkeys(spec.kind.title for spec in gone)
    if not others:
        return f"{last} cannot use this table, and was unticked. Tick it again to read why."
    titles = f"{', '.join(others)} and {last}"
    return f"{titles} cannot use this table, and were unticked. Tick one again to read why."


def change(before: Scenario, action: Action, after: Scenario) -> Literal["look", "edit", "start"]:
    """A look around is no work yet. A start leaves the earlier work as it was, to come back to."""
    closed, first = set(before.files) - set(after.files), after.files and not before.files
    if action.id == "example" or closed or first:
        return "start"
    looking = action.id in ("view", "window", "turn") or after.focus != before.focus
    return "look" if looking and after.rules == before.rules else "edit"
