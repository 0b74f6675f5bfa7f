"""patrec: statistical pattern recognition, with the truth to compare against.

Each public name is imported on first use, so that the page loads only what it needs.
"""

# ruff: noqa: F401

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from patrec.classifiers.bayes import Bayes
    from patrec.classifiers.decisions import LikelihoodRatio, NeymanPearson
    from patrec.classifiers.densities import MixtureBayes, Parzen
    from patrec.classifiers.distance import Euclidean, Mahalanobis, MatchedFilter
    from patrec.classifiers.gaussian import LDA, QDA, NaiveBayes
    from patrec.classifiers.independent import BernoulliBayes, ExponentialBayes
    from patrec.classifiers.knn import KNN
    from patrec.classifiers.linear import Fisher, LeastSquares, Linear, PriorWeighted
    from patrec.classifiers.logistic import Logistic
    from patrec.classifiers.minimum_error import MinimumError
    from patrec.classifiers.perceptron import Perceptron
    from patrec.classifiers.reject import Reject
    from patrec.distributions.covariance import Covariance
    from patrec.distributions.gaussian import Gaussian
    from patrec.distributions.independent import Bernoulli, Exponential
    from patrec.distributions.mixture import Mixture
    from patrec.distributions.neighbours import KNNDensity
    from patrec.distributions.parzen import HistogramDensity, ParzenDensity
    from patrec.errors import PatrecError
    from patrec.estimators.classifier import Classifier
    from patrec.evaluation.truth import bayes_error, bayes_risk, true_error
    from patrec.evaluation.validation import cross_validate
    from patrec.features.pipeline import Pipeline
    from patrec.features.projection import PCA, FisherProjection
    from patrec.features.scaling import MinMax, Standardise, Whiten
    from patrec.features.selection import Backward, Floating, Forward, Rank
    from patrec.problem import Problem
    from patrec.streams import Stream
    from patrec.tables.dataset import Dataset
    from patrec.tables.files import read_table
    from patrec.theory.bounds import bhattacharyya, chernoff

_MODULES = {
    "estimators.classifier": "Classifier",
    "classifiers.bayes": "Bayes",
    "classifiers.decisions": "LikelihoodRatio NeymanPearson",
    "classifiers.densities": "MixtureBayes Parzen",
    "classifiers.distance": "Euclidean Mahalanobis MatchedFilter",
    "classifiers.gaussian": "LDA NaiveBayes QDA",
    "classifiers.independent": "BernoulliBayes ExponentialBayes",
    "classifiers.knn": "KNN",
    "classifiers.linear": "Fisher LeastSquares Linear PriorWeighted",
    "classifiers.logistic": "Logistic",
    "classifiers.minimum_error": "MinimumError",
    "classifiers.perceptron": "Perceptron",
    "classifiers.reject": "Reject",
    "distributions.covariance": "Covariance",
    "distributions.gaussian": "Gaussian",
    "distributions.independent": "Bernoulli Exponential",
    "distributions.mixture": "Mixture",
    "distributions.neighbours": "KNNDensity",
    "distributions.parzen": "HistogramDensity ParzenDensity",
    "errors": "PatrecError",
    "evaluation.truth": "bayes_error bayes_risk true_error",
    "evaluation.validation": "cross_validate",
    "features.pipeline": "Pipeline",
    "features.projection": "FisherProjection PCA",
    "features.scaling": "MinMax Standardise Whiten",
    "features.selection": "Backward Floating Forward Rank",
    "problem": "Problem",
    "streams": "Stream",
    "tables.dataset": "Dataset",
    "tables.files": "read_table",
    "theory.bounds": "bhattacharyya chernoff",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}

_SUBMODULES = ("features", "plot", "tables")
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name in _SUBMODULES:
        return import_module(f"patrec.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'patrec' has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"patrec.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
