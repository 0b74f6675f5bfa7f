"""Points, ellipsoids and pins in a box, drawn so that depth shows."""

from dataclasses import replace

import numpy as np

from patrec.arrays import Labels, Matrix, Vector
from patrec.distributions import Gaussian
from patrec.lab.drawing import cloud
from patrec.lab.drawing.camera import Camera
from patrec.lab.drawing.ellipses import CIRCLE, MOST_SHAPED_COMPONENTS, ellipse
from patrec.lab.drawing.regions import joined
from patrec.lab.scene import palette
from patrec.lab.scene.marks import Mark, Path, Points
from patrec.problem import Problem
from patrec.theory.components import components

LAYERS = 4
REACH = 1.5
"""An ellipsoid at this Mahalanobis distance holds about half of its Gaussian (48%)."""


def layers(camera: Camera, X: Matrix, y: Labels, names: tuple[str, ...]) -> list[list[Points]]:
    """The markers from far to near. Farther ones are smaller and paler."""
    seen = camera.seen(X)
    layer = np.argsort(np.argsort(seen[:, 2])) * LAYERS // max(len(X), 1)
    markers = cloud.markers(seen[:, :2], y, names)

    def part(k: int, depth: int) -> Points:
        whole, near = markers[k], depth / (LAYERS - 1)
        size, fill = whole.style.size * (0.62 + 0.4 * near), whole.style.fill * (0.45 + 0.6 * near)
        style = replace(whole.style, size=round(size, 1), fill=round(fill, 2))
        return Points(whole.xy[layer[y == k] == depth], style, whole.label if near == 1 else "")

    return [[part(k, depth) for k in range(len(names))] for depth in range(LAYERS)]


def ellipsoids(camera: Camera, problem: Problem) -> list[Mark]:
    marks: list[Mark] = []
    for k, distribution in enumerate(problem.distributions):
        parts = [part for _, part in components(distribution) if isinstance(part, Gaussian)]
        for part in parts:
            outline, *hoops = _ellipsoid(camera, part, palette.class_ink(k))
            marks += [outline] if len(parts) > MOST_SHAPED_COMPONENTS else [outline, *hoops]
    return marks


def _ellipsoid(camera: Camera, gaussian: Gaussian, ink: str) -> list[Path]:
    """Its outline, and the hoops through its principal axes: faint where they pass behind it."""
    centre, cov = camera.flat(gaussian.mean), camera.matrix @ gaussian.cov @ camera.matrix.T
    variances, directions = np.linalg.eigh(gaussian.cov)
    axes = camera.matrix @ directions * np.sqrt(np.maximum(variances, 0)) * REACH
    sphere = joined([np.insert(CIRCLE, j, 0, axis=1) for j in range(3)])
    hoops = centre + sphere @ axes[:2].T
    sight = np.cross(axes[0], axes[1])  # The line of sight, where the ellipsoid is a sphere.
    front = sphere @ sight * np.sign(axes[2] @ sight) >= 0
    return [
        Path(ellipse(centre, cov[:2, :2], REACH), palette.Style(ink, 1.3, 0.85, fill=0.1)),
        Path(hoops, palette.Style(ink, 0.8, 0.2)),
        Path(np.where(front[:, None], hoops, np.nan), palette.Style(ink, 0.9, 0.55)),
    ]


def pin(camera: Camera, point: Vector, ink: str) -> list[Mark]:
    """A line from a point down to its shadow on the floor."""
    line = camera.flat(np.array([point, [*point[:2], camera.low[2]]]))
    shadow = palette.Style(ink, 0, fill=0.55, shape="circle", size=2.5)
    return [Path(line, palette.Style(ink, 1, 0.7, dash=(2, 2.5))), Points(line[1:], shadow)]
