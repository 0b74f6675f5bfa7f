"""Every feature step by its name."""

from patrec.features.base import FeatureStep
from patrec.features.projection import PCA, FisherProjection
from patrec.features.scaling import MinMax, Standardise, Whiten
from patrec.features.selection import Backward, Floating, Forward, Rank
from patrec.options import parse_named

_STEPS = (Standardise, MinMax, Whiten, PCA, FisherProjection, Rank, Forward, Backward, Floating)


def catalogue() -> dict[str, type[FeatureStep]]:
    """The steps, in the order of the menu."""
    return {kind.name: kind for kind in _STEPS}


def parse(text: str) -> FeatureStep:
    """An unfitted step from its name and settings.

    >>> parse("rank:count=3:by=auc")
    Rank(count=3, by='auc')
    """
    return parse_named(text, catalogue(), "step")
