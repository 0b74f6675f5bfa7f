"""The marks that a method makes of what it has learnt, such as its components or its centres."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from patrec.estimators.description import Described, Ellipse, Markers
from patrec.lab.drawing import ellipses
from patrec.lab.drawing.regions import joined
from patrec.lab.scene.marks import Mark, Path, Points
from patrec.lab.scene.palette import Style


def in_plane(result: Described, style: Style, features: Sequence[int] = (0, 1)) -> Iterator[Mark]:
    """In two of the features that it learnt from. An ellipse has its group's colour."""
    shown = list(features)
    for mark in result.marks():
        if isinstance(mark, Ellipse):
            line = ellipses.outline(mark.mean[shown], mark.cov[np.ix_(shown, shown)], mark.group)
            yield replace(line, style=replace(line.style, dash=style.dash))
        elif isinstance(mark, Markers):
            yield Points(mark.points[:, shown], picked(style.ink), mark.label)
        else:
            yield Path(joined([*mark.ends[:, :, shown]]), replace(style, width=1), mark.label)


def picked(ink: str) -> Style:
    """A marker that stands out among the points."""
    return Style(ink, width=2.5, fill=0.12, shape="circle", size=10)
