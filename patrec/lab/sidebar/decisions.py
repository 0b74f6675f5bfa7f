"""What mistakes cost, and whether a rule may decline to decide."""

from dataclasses import replace

from patrec.lab.results.results import Results
from patrec.lab.scenario import limits
from patrec.lab.scenario.families import Rows, identity
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene.blocks import Block, Control, Group, Note
from patrec.lab.scene.controls import matrix_control, typed
from patrec.lab.sidebar.sampling import field_control


def set_loss(scenario: Scenario, loss: Rows) -> Scenario:
    return scenario.with_source(loss=None if loss == identity(len(loss), 0, 1) else loss)


def _allow_rejection(scenario: Scenario, text: str) -> Scenario:
    return replace(scenario, reject_cost=0.2 if text == "true" else None)


def section(results: Results) -> Group:
    scenario = results.scenario
    loss = tuple(map(tuple, results.data.loss.tolist()))
    rejects = scenario.reject_cost is not None
    blocks: tuple[Block, ...] = (
        matrix_control("loss", "Loss", "Loss", loss, set_loss),
        Note(
            "A row for each true class, a column for each choice. Rules with posteriors minimise "
            "the expected loss; the others ignore it.",
            "quiet",
        ),
        Control(
            "reject", "switch", "Allow rejection", typed(_allow_rejection), str(rejects).lower()
        ),
        *([field_control(scenario, limits.REJECT_COST)] if rejects else []),
    )
    return Group("decisions", "fold", blocks, "Loss and rejection")
