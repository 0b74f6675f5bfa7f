"""A lesson's picture in the index: its cover's plots, with nothing too small to read."""

import io
from dataclasses import replace

from patrec import plot
from patrec.lab import Lab, Quality, Scenario
from patrec.lab.scene.marks import Mark, Path, Plot, Points, Text
from patrec.lab.scene.scene import Picture

_INCHES, _DOTS = (4.05, 3.0), 120


def thumbnails(scenario: Scenario, lab: Lab) -> dict[str, bytes]:
    """A WebP image for the light theme and one for the dark, or none for a view with no plot."""
    picture = lab.finished(scenario, Quality(_INCHES[0] / _INCHES[1])).picture
    plots = tuple(map(_bare, picture.plots[: 1 if len(picture.plots) < 4 else 9]))
    if not plots:
        return {}
    bare = Picture(plots, columns=picture.columns if len(plots) > 1 else 1)
    return {"light": _image(bare, dark=False), "dark": _image(bare, dark=True)}


def _bare(full: Plot) -> Plot:
    def unlabelled(mark: Mark) -> Mark:
        return replace(mark, label="") if isinstance(mark, Points | Path) else mark

    marks = tuple(unlabelled(mark) for mark in full.marks if not isinstance(mark, Text))
    return replace(full, title="", marks=marks)


def _image(picture: Picture, dark: bool) -> bytes:
    figure, file = plot.figure(picture, dark=dark), io.BytesIO()
    figure.set_size_inches(_INCHES)
    for axes in figure.axes:
        axes.set_axis_off()
    figure.savefig(file, format="webp", dpi=_DOTS)
    return file.getvalue()
