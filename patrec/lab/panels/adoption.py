"""Use as truth: the Gaussians that a rule has fitted become the simulated problem."""

from dataclasses import replace

import numpy as np

from patrec.classifiers.gaussian import LDA, GaussianClassifier, NaiveBayes
from patrec.classifiers.moments import SampleMoments
from patrec.classifiers.training import Sample
from patrec.errors import PatrecError, quoted
from patrec.lab.panels import importing
from patrec.lab.scenes.blocks import Action, Block, Control, Group
from patrec.lab.state import limits
from patrec.lab.state.families import GaussianSpec
from patrec.lab.state.scenario import ClassSpec, RuleSpec, Scenario
from patrec.lab.studies.study import Entry, Study
from patrec.lab.studies.trained import from_truth
from patrec.problem import is_zero_one


def offer(study: Study, entry: Entry) -> list[Block]:
    """The button, where the rule has fitted Gaussians to a table or to painted points."""
    model, scenario = entry.rule and entry.rule.last, study.scenario
    own_points = (scenario.data or scenario.painting) and not from_truth(entry.spec, study.world)
    if not (own_points and isinstance(model, GaussianClassifier)):
        return []

    def effect(study: Study, _: Action) -> Scenario:
        return as_truth(study, model)

    help = "Simulate from the Gaussians that this rule has fitted, so that true errors are known."
    control = Control("rule.adopt", "button", "Use as truth", effect, help=help)
    return [Group("adopt", "row", (control,))]


def as_truth(study: Study, model: GaussianClassifier) -> Scenario:
    """After feature steps the Gaussians are in the new features, so the steps are then dropped."""
    world, scenario = study.world.transformed(), study.scenario
    present = np.unique(world.training.y)
    if len(present) > limits.MOST_CLASSES or world.dimension > limits.DIMENSION.high:
        raise PatrecError(
            f"A simulation has up to {limits.MOST_CLASSES} classes and {limits.DIMENSION.high} "
            f"features, and this model has {len(present)} and {world.dimension}."
        )
    sample = Sample.of(world.training.X, world.training.y, None, None, world.names, world.features)
    moments, classes = SampleMoments(sample, model.unbiased), []
    for k, name in enumerate(world.names[label] for label in present):
        S = moments.pooled if isinstance(model, LDA) else moments.covariances[k]
        S = moments.shrunk(
            np.diag(S.diagonal()) if isinstance(model, NaiveBayes) else S, model.shrinkage
        )
        try:
            gaussian = GaussianSpec(tuple(moments.means[k].tolist()), tuple(map(tuple, S.tolist())))
        except PatrecError as error:
            raise PatrecError(
                f"The Gaussian of {quoted(name)} cannot be simulated. {error} Ignore any feature "
                "that is constant or repeats others, or add shrinkage."
            ) from None
        classes.append(ClassSpec(name[: limits.LONGEST_NAME], float(moments.priors[k]), gaussian))
    loss = world.loss[np.ix_(present, present)]
    bayes = () if any(spec.name == "bayes" for spec in scenario.rules) else (RuleSpec("bayes"),)
    return replace(
        importing.showing(study, None),
        painting=None,
        classes=tuple(classes),
        loss=None if is_zero_one(loss) else tuple(map(tuple, loss.tolist())),
        training_size=len(world.training),
        steps=(),
        rules=(*scenario.rules, *bayes)[: limits.MOST_RULES],
    )
