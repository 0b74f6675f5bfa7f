"""Feature steps and a classifier as one classifier, so that all are fitted on the same rows."""

from collections.abc import Callable, Generator, Sequence
from copy import copy
from dataclasses import replace
from types import MethodType
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from patrec.arrays import Matrix
from patrec.errors import PatrecError
from patrec.estimators.classifier import Classifier, PosteriorClassifier
from patrec.estimators.estimator import NotFittedError
from patrec.estimators.rules import BayesRule
from patrec.estimators.sample import frame_columns
from patrec.estimators.steps import Step
from patrec.features.base import FeatureStep, input_names
from patrec.features.chain import Chain, MappedRule
from patrec.problem import Problem


class Pipeline(Classifier):
    """Takes the original features, passes them through the steps, and classifies the result.

    After `fit`, `chain_` holds the fitted steps and `classifier_` the fitted classifier.
    """

    def __init__(self, steps: Sequence[FeatureStep], classifier: Classifier) -> None:
        listed = isinstance(steps, Sequence) and all(
            isinstance(step, FeatureStep) for step in steps
        )
        if not (listed and isinstance(classifier, Classifier)):
            raise PatrecError(
                "A pipeline takes a list of patrec's steps and one of its classifiers, as in "
                "Pipeline([Standardise(), PCA()], LDA())."
            )
        self.feature_steps, self.classifier = steps, classifier
        for declared in ("title", "two_class", "can_fit"):
            setattr(self, declared, getattr(classifier, declared))

    def __repr__(self) -> str:
        return f"Pipeline({list(self.feature_steps)!r}, {self.classifier!r})"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The steps and the classifier and, if `deep`, its settings as classifier__name."""
        inner = self.classifier.get_params() if deep else {}
        nested = {f"classifier__{name}": value for name, value in inner.items()}
        return {"steps": self.feature_steps, "classifier": self.classifier} | nested

    def set_params(self, **params: Any) -> Self:
        steps = params.pop("steps", self.feature_steps)
        classifier = params.pop("classifier", self.classifier)
        if nested := {k.removeprefix("classifier__"): v for k, v in params.items()}:
            classifier = copy(classifier).set_params(**nested)
        Pipeline.__init__(self, steps, classifier)
        return self

    def design(self, problem: Problem) -> Self:
        raise PatrecError("Feature steps learn from a sample, not from the truth. Use fit(X, y).")

    def fitting(
        self,
        X: ArrayLike,
        y: ArrayLike | None = None,
        *,
        class_names: Sequence[str] | None = None,
        feature_names: Sequence[str] | None = None,
    ) -> Generator[Step[Any] | None, None, Self]:
        """The rules in its steps are the classifier's own, so they take the new features."""
        chain = yield from Chain.fitting(
            self.feature_steps, X, y, class_names=class_names, feature_names=feature_names
        )
        inner = yield from copy(self.classifier).fitting(
            chain.transform(X), y, class_names=class_names, feature_names=chain.feature_names
        )
        rule = inner.rule_
        if isinstance(rule, BayesRule):  # it keeps its posteriors
            self._made = replace(rule, joint=MappedRule(chain, rule.joint))
        else:
            self._made = MappedRule(chain, rule)
        self.chain_, self.classifier_, self.feature_names_ = chain, inner, chain.feature_names
        self.classes_, self.n_features_in_ = inner.classes_, chain.anchor.shape[1]
        self.notes_, self._frame_columns = (*chain.notes, *inner.notes_), frame_columns(X)
        return self

    def transform(self, X: ArrayLike) -> Matrix:
        """The features that the classifier sees."""
        return self._chain().transform(self.check_points(X))

    def fit_transform(self, X: ArrayLike, y: ArrayLike) -> Matrix:
        return self.fit(X, y).transform(X)

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> NDArray[np.object_]:
        """The names of the features that the classifier sees."""
        chain = self._chain()
        if input_features is None:
            return np.array(chain.feature_names, dtype=object)
        names = np.array(input_names(self, input_features, ()), dtype=object)
        for step in chain.steps:
            names = step.get_feature_names_out(names)
        return names

    @property
    def predict_proba(self) -> Callable[[ArrayLike], Matrix]:
        """The posteriors. The method exists only if the classifier has them."""
        if not hasattr(self.classifier, "predict_proba"):
            raise AttributeError(f"{self.title} has no posteriors.")
        # scikit-learn tells posteriors from other scores by the method's own name.
        return MethodType(PosteriorClassifier.predict_proba, self)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import TransformerTags

        return replace(super().__sklearn_tags__(), transformer_tags=TransformerTags())

    def _chain(self) -> Chain:
        if not hasattr(self, "chain_"):
            raise NotFittedError("The pipeline has learnt nothing yet. Call fit first.")
        return self.chain_
