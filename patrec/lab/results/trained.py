"""A scenario's classifiers, made into rules."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from patrec.arrays import Array, Labels, Matrix, Vector
from patrec.classifiers.reject import Reject
from patrec.estimators.classifier import Classifier
from patrec.estimators.rules import BayesRule
from patrec.lab.data.samples import Data, PointSet
from patrec.lab.scenario.examples import OWN_LINE
from patrec.lab.scenario.methods import RuleSpec
from patrec.numerals import plural
from patrec.numerics.choosing import arg_max


@dataclass(frozen=True, eq=False)
class Trained:
    """A rule that chooses among the data's classes. One past the last class means "rejected"."""

    classifier: Classifier
    """It takes the data's features. After feature steps it is a Pipeline."""
    decider: Classifier | Reject
    """The classifier, or the classifier with the option to reject."""
    outcomes: Labels
    """What each column of the scores stands for. A sample may lack some classes."""

    @classmethod
    def of(cls, classifier: Classifier, outcomes: Labels) -> "Trained":
        return cls(classifier, classifier, outcomes)

    @cached_property
    def batch(self) -> int:
        return self.classifier.batch

    @cached_property
    def is_polynomial(self) -> bool:
        return self.classifier.rule_.quadratic() is not None

    @property
    def last(self) -> Classifier:
        """The classifier at the end of any feature steps. It takes the features that they give."""
        return getattr(self.classifier, "classifier_", self.classifier)

    @property
    def rejects(self) -> bool:
        return self.decider is not self.classifier

    @property
    def has_posteriors(self) -> bool:
        return isinstance(self.classifier.rule_, BayesRule)

    def posterior(self, X: Matrix) -> Matrix:
        """P(k | x) for the classes that the rule knows, if it `has_posteriors`."""
        rule = self.classifier.rule_
        assert isinstance(rule, BayesRule)
        return rule.posterior(X)

    def compared(self, x: Vector) -> list[tuple[str, float]]:
        """The number that speaks for each of the `outcomes` at one point, and what it is."""
        if chain := getattr(self.classifier, "chain_", None):
            x = chain.transform(x[None])[0]
        rule = self.last.rule_
        if isinstance(self.decider, Reject) and isinstance(rule, BayesRule):
            return [*rule.expected_losses(x), ("cost", self.decider.cost)]
        return rule.compared(x)

    def scores(self, X: Matrix) -> Matrix:
        return self.decider.scores(X)

    def grid_scores(self, xs: Vector, ys: Vector) -> Array:
        return self.decider.grid_scores(xs, ys)

    def choose(self, X: Matrix) -> Labels:
        return self.outcomes[arg_max(self.scores(X).T)]


def from_truth(spec: RuleSpec, data: Data) -> bool:
    """Whether the rule is designed from the true distributions, not fitted to the sample."""
    wanted = spec.source == "truth" or not spec.kind.can_fit
    return wanted and spec.kind.can_design and data.problem is not None


def is_given(spec: RuleSpec) -> bool:
    """Whether the rule's direction is the user's own, and so is not learnt from any sample."""
    return spec.name == OWN_LINE.name and "V" in spec.options


def origin_of(spec: RuleSpec, data: Data) -> str:
    """What the rule is made from."""
    if is_given(spec):
        return "as you set it"
    if from_truth(spec, data):
        return "from the truth"
    noun = "painted point" if data.painted else "point" if data.problem else "row"
    steps = ", after the steps" if takes_steps(spec, data) else ""
    return f"from {plural(len(data.training), noun)}{steps}"


def unfitted(spec: RuleSpec, data: Data) -> Classifier:
    arguments: dict[str, Any] = dict(spec.options)
    if hasattr(spec.kind, "loss"):
        arguments["loss"] = data.loss
    return spec.kind(**arguments)


def takes_steps(spec: RuleSpec, data: Data) -> bool:
    """Whether the rule comes after feature steps. A V that the user gives is in the features that
    the user sees, and so is the truth."""
    return bool(data.steps) and not from_truth(spec, data) and not is_given(spec)


def model_of(spec: RuleSpec, data: Data) -> Classifier:
    """What is to be fitted: the classifier, behind the feature steps if it takes them."""
    if not takes_steps(spec, data):
        return unfitted(spec, data)
    from patrec.features import Pipeline

    return Pipeline([step.unfitted() for step in data.steps], unfitted(spec, data))


def training(
    spec: RuleSpec, data: Data, reject_cost: float | None = None, sample: PointSet | None = None
) -> Generator[object, None, Trained]:
    """The work of making the rule, from the truth or from `sample`, by default the training set."""
    classifier = model_of(spec, data)
    sample = data.training if sample is None else sample
    if data.problem and from_truth(spec, data):
        classifier.design(data.problem)
    else:
        X, y = sample.X, sample.y
        yield from classifier.fitting(X, y, class_names=data.names, feature_names=data.features)
    rule = Trained.of(classifier, classifier.classes_.astype(np.intp))
    if reject_cost is None or not rule.has_posteriors:
        return rule
    outcomes = np.append(rule.outcomes, len(data.names))
    return replace(rule, decider=Reject(classifier, reject_cost), outcomes=outcomes)


def title_of(spec: RuleSpec, data: Data) -> str:
    """The classifier's title, with whatever sets this rule apart from its default."""
    options = {option.name: option for option in spec.kind.options}
    details = []
    for name, value in spec.options.items():
        option = options[name]
        value = float(f"{value:.6g}") if isinstance(value, float) else value
        if option.kind == "switch":
            details.append(name if value else f"no {name}")
        elif option.kind != "vector" and (text := option.write(value)):
            details.append(text if option.kind == "choice" else f"{name} {text}")
    if spec.kind.can_fit and from_truth(spec, data):
        details.append("truth")
    return spec.kind.title + (f" ({', '.join(details).replace('_', ' ')})" if details else "")
