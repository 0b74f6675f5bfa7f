"""Scaling, projection and selection: steps that prepare the features for a classifier."""

from patrec.features.affine import Affine
from patrec.features.base import FeatureStep
from patrec.features.chain import Chain
from patrec.features.pipeline import Pipeline
from patrec.features.projection import PCA, FisherProjection
from patrec.features.registry import catalogue, parse
from patrec.features.scaling import MinMax, Standardise, Whiten
from patrec.features.selection import Backward, Floating, Forward, Rank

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
    "Whiten",
    "catalogue",
    "parse",
]
