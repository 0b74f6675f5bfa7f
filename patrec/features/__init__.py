"""Scaling, projection and selection: steps that prepare the features for a classifier."""

from patrec.estimators import registry
from patrec.features.base import FeatureStep
from patrec.features.chain import Chain
from patrec.features.pipeline import Pipeline
from patrec.features.projection import PCA, FisherProjection
from patrec.features.scaling import MinMax, Standardise, Whiten
from patrec.features.selection import Backward, Floating, Forward, Rank
from patrec.features.transforms import Affine, Transform
from patrec.options import parse_named

__all__ = [
    "PCA",
    "Affine",
    "Backward",
    "Chain",
    "FeatureStep",
    "FisherProjection",
    "Floating",
    "Forward",
    "MinMax",
    "Pipeline",
    "Rank",
    "Standardise",
    "Transform",
    "Whiten",
    "catalogue",
    "parse",
]


def catalogue() -> dict[str, type[FeatureStep]]:
    """The steps, in the order of the menu."""
    return registry.catalogue("features")


def parse(text: str) -> FeatureStep:
    """An unfitted step from its name and settings.

    >>> parse("rank:count=3:by=auc")
    Rank(count=3, by='auc')
    """
    return parse_named(text, catalogue(), "step")
