"""Use as truth: the Gaussians that a rule has fitted become the simulated problem."""

from dataclasses import replace

import numpy as np

from patrec.errors import PatrecError, quoted
from patrec.estimators.gaussians import Gaussians
from patrec.estimators.registry import catalogue
from patrec.lab.results.results import Entry, Results
from patrec.lab.results.trained import from_truth
from patrec.lab.scenario import limits
from patrec.lab.scenario.families import GaussianSpec
from patrec.lab.scenario.methods import RuleSpec
from patrec.lab.scenario.scenario import ClassSpec, Scenario
from patrec.lab.scene.blocks import Action, Block, Control, Group
from patrec.lab.sidebar import importing
from patrec.problem import is_zero_one


def offer(results: Results, entry: Entry) -> list[Block]:
    """The button, where the rule has fitted Gaussians to a table or to painted points."""
    model = entry.rule.last.rule_.gaussians() if entry.rule else None
    own_points = (results.data.painted or not results.data.problem) and not from_truth(
        entry.spec, results.data
    )
    if not (own_points and model):
        return []

    def effect(results: Results, _: Action) -> Scenario:
        return as_truth(results, model)

    help = "Simulate from the Gaussians that this rule has fitted, so that true errors are known."
    control = Control("rule.adopt", "button", "Use as truth", effect, help=help)
    return [Group("adopt", "row", (control,))]


def as_truth(results: Results, model: Gaussians) -> Scenario:
    """After feature steps the Gaussians are in the new features, so the steps are then dropped."""
    data, scenario = results.data.transformed(), results.scenario
    present = np.unique(data.training.y)
    if len(present) > limits.MOST_CLASSES or data.dimension > limits.DIMENSION.high:
        raise PatrecError(
            f"A simulation has up to {limits.MOST_CLASSES} classes and {limits.DIMENSION.high} "
            f"features, and this model has {len(present)} and {data.dimension}."
        )
    classes = []
    for k, name in enumerate(data.names[label] for label in present):
        mean, S = model.means[k].tolist(), model.covariance(k).tolist()
        try:
            gaussian = GaussianSpec(tuple(mean), tuple(map(tuple, S)))
        except PatrecError as error:
            raise PatrecError(
                f"The Gaussian of {quoted(name)} cannot be simulated. {error} Ignore any feature "
                "that is constant or repeats others, or add shrinkage."
            ) from None
        classes.append(ClassSpec(name[: limits.LONGEST_NAME], float(model.priors[k]), gaussian))
    loss = data.loss[np.ix_(present, present)]
    # The first rule that needs the truth becomes possible now, so it is added for comparison.
    best = next(name for name, kind in catalogue().items() if not kind.can_fit)
    added = () if any(spec.name == best for spec in scenario.rules) else (RuleSpec(best),)
    simulated = importing.showing(results, None).with_source(
        painting=None,
        classes=tuple(classes),
        loss=None if is_zero_one(loss) else tuple(map(tuple, loss.tolist())),
        training_size=len(data.training),
    )
    return replace(simulated, steps=(), rules=(*scenario.rules, *added)[: limits.MOST_RULES])
