"""Use as truth: the Gaussians that a rule has fitted become the simulated problem."""

from dataclasses import replace

import numpy as np

from patrec.classifiers.lda import LDA
from patrec.classifiers.naive_bayes import NaiveBayes
from patrec.errors import PatrecError, quoted
from patrec.estimators.gaussian_classifier import GaussianClassifier
from patrec.estimators.moments import SampleMoments
from patrec.estimators.sample import Sample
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
    model = entry.rule and entry.rule.last
    own_points = (results.data.painted or not results.data.problem) and not from_truth(
        entry.spec, results.data
    )
    if not (own_points and isinstance(model, GaussianClassifier)):
        return []

    def effect(results: Results, _: Action) -> Scenario:
        return as_truth(results, model)

    help = "Simulate from the Gaussians that this rule has fitted, so that true errors are known."
    control = Control("rule.adopt", "button", "Use as truth", effect, help=help)
    return [Group("adopt", "row", (control,))]


def as_truth(results: Results, model: GaussianClassifier) -> Scenario:
    """After feature steps the Gaussians are in the new features, so the steps are then dropped."""
    data, scenario = results.data.transformed(), results.scenario
    present = np.unique(data.training.y)
    if len(present) > limits.MOST_CLASSES or data.dimension > limits.DIMENSION.high:
        raise PatrecError(
            f"A simulation has up to {limits.MOST_CLASSES} classes and {limits.DIMENSION.high} "
            f"features, and this model has {len(present)} and {data.dimension}."
        )
    sample = Sample.of(data.training.X, data.training.y, None, None, data.names, data.features)
    moments, classes = SampleMoments(sample, model.unbiased), []
    for k, name in enumerate(data.names[label] for label in present):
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
    loss = data.loss[np.ix_(present, present)]
    bayes = () if any(spec.name == "bayes" for spec in scenario.rules) else (RuleSpec("bayes"),)
    simulated = importing.showing(results, None).with_source(
        painting=None,
        classes=tuple(classes),
        loss=None if is_zero_one(loss) else tuple(map(tuple, loss.tolist())),
        training_size=len(data.training),
    )
    return replace(simulated, steps=(), rules=(*scenario.rules, *bayes)[: limits.MOST_RULES])
