"""A Gaussian in the plane: its ellipses, and the handles that move, stretch and turn it."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from patrec.arrays import Matrix, Vector
from patrec.distributions import Distribution, Gaussian
from patrec.lab.drawing.plane import Plane
from patrec.lab.drawing.regions import joined
from patrec.lab.scenario.codec import Path as Place
from patrec.lab.scenario.codec import put
from patrec.lab.scenario.families import ExponentialSpec, GaussianSpec, MixtureSpec, Numbers
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene import palette
from patrec.lab.scene.marks import Handle, Mark, Path
from patrec.theory.components import components

REACH = 2
"""The handles sit on the ellipse at this Mahalanobis distance."""
THINNEST = 1 / 40
MOST_SHAPED_COMPONENTS = 4
"""A mixture of more has handles on its means alone."""

_ANGLES = np.linspace(0, 2 * np.pi, 65)
CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def principal_axes(cov: Matrix, near: float = 0.0) -> tuple[float, tuple[float, float]]:
    """The angle of the principal axis closest to `near`, and the deviations along and across it."""
    (a, b), (_, c) = cov.tolist()
    radius = math.hypot((a - c) / 2, b)
    angle = math.atan2(2 * b, a - c) / 2 if radius > 1e-9 * (a + c) else near
    quarters = round((near - angle) / (math.pi / 2))
    major = (a + c) / 2 + radius
    long, short = math.sqrt(major), math.sqrt(max(a * c - b * b, 0) / major) if major else 0.0
    return angle + quarters * math.pi / 2, (short, long) if quarters % 2 else (long, short)


def _rotation(angle: float) -> Matrix:
    """The unit vectors along and across an angle, as rows."""
    return np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])


def ellipse(mean: Vector, cov: Matrix, distance: float) -> Matrix:
    """The points at this Mahalanobis distance from the mean."""
    angle, deviations = principal_axes(cov)
    points: Matrix = mean + distance * (CIRCLE * deviations) @ _rotation(angle)
    return points


def outline(mean: Vector, cov: Matrix, k: int, faint: bool = False) -> Path:
    """A Gaussian of class k: its ellipses at distances 1 and 2, or if faint the first alone."""
    rings = joined([ellipse(mean, cov, distance) for distance in ((1,) if faint else (1, REACH))])
    return Path(rings, palette.Style(palette.class_ink(k), 1.2, opacity=0.25 if faint else 0.75))


def outlines(distribution: Distribution, k: int) -> list[Path]:
    """The ellipses of every Gaussian in class k's distribution of two features."""
    parts = [part for _, part in components(distribution) if isinstance(part, Gaussian)]
    return [outline(p.mean, p.cov, k, len(parts) > MOST_SHAPED_COMPONENTS) for p in parts]


def gaussians(scenario: Scenario) -> Iterator[tuple[str, str, int, Place, GaussianSpec]]:
    """Each Gaussian: its part of a handle's id, its name, its class, and where it is stored."""
    for k, each in enumerate(scenario.simulation.classes):
        spec, place = each.distribution, ("source", "classes", k, "distribution")
        if isinstance(spec, GaussianSpec):
            yield str(k), each.name, k, place, spec
        elif isinstance(spec, MixtureSpec):
            for c, part in enumerate(spec.components):
                name = f"component {c + 1} of {each.name}"
                yield f"{k}.{c}", name, k, (*place, "components", c), part


def exponentials(scenario: Scenario) -> Iterator[tuple[int, str, ExponentialSpec]]:
    """Each class of exponential features, with its number and name."""
    for k, each in enumerate(scenario.simulation.classes):
        if isinstance(each.distribution, ExponentialSpec):
            yield k, each.name, each.distribution


def is_crowded(scenario: Scenario, k: int) -> bool:
    spec = scenario.simulation.classes[k].distribution
    return isinstance(spec, MixtureSpec) and len(spec.components) > MOST_SHAPED_COMPONENTS


def marks(scenario: Scenario, plane: Plane) -> list[Mark]:
    """The true distributions' ellipses at distances 1 and 2, and their handles."""
    found: list[Mark] = []
    for key, name, k, _, spec in gaussians(scenario):
        ink, crowded = palette.class_ink(k), is_crowded(scenario, k)
        mean = plane.project(spec.distribution.mean)
        cov = plane.project(plane.project(spec.distribution.cov).T)
        found.append(outline(mean, cov, k, faint=crowded))
        centre = Handle(f"mean.{key}", f"Mean of {name}", mean[0], mean[1], ink)
        found.append(replace(centre, look="knob") if crowded else centre)
        if len(spec.mean) == 2 and not crowded:
            angle, deviations = principal_axes(cov, spec.turn or 0)
            for axis, direction in enumerate(_rotation(angle)):
                x, y = mean + REACH * deviations[axis] * direction
                title = f"{('First', 'Second')[axis]} axis of {name}"
                found.append(Handle(f"axis{axis}.{key}", title, x, y, ink, "knob"))
    for k, name, waits in exponentials(scenario):
        x, y = plane.project(waits.distribution.mean)
        found.append(Handle(f"mean.{k}", f"Mean of {name}", x, y, palette.class_ink(k)))
    return found


def dragged(scenario: Scenario, plane: Plane, id: str, numbers: Numbers) -> Scenario:
    """The scenario with one of those handles moved."""
    part, _, wanted = id.partition(".")
    for key, _, _, place, spec in gaussians(scenario):
        if key == wanted and part == "mean":
            return put(scenario, (*place, "mean"), plane.placed(spec.mean, numbers))
        if key == wanted and len(spec.mean) == 2:
            return put(scenario, place, _stretched(spec, int(part == "axis1"), numbers))
    for k, _, waits in exponentials(scenario):
        if str(k) == wanted:
            least = (plane.x.high - plane.x.low) / 100
            scale = plane.placed(waits.scale, tuple(max(v, least) for v in numbers))
            return put(scenario, ("source", "classes", k, "distribution", "scale"), scale)
    return scenario


def _stretched(spec: GaussianSpec, axis: int, to: Numbers) -> GaussianSpec:
    """The Gaussian with one axis ending at a point. The other keeps its length, at right angles."""
    dx, dy = to[0] - spec.mean[0], to[1] - spec.mean[1]
    deviations = list(principal_axes(spec.distribution.cov, spec.turn or 0)[1])
    deviations[axis] = max(math.hypot(dx, dy) / REACH, deviations[1 - axis] * THINNEST)
    turn = math.atan2(dy, dx) - axis * math.pi / 2
    axes = _rotation(turn).T * deviations
    # Rounded well below the smaller eigenvalue, the matrix stays positive definite.
    (a, b), (_, c) = (axes @ axes.T).round(2 - math.floor(2 * math.log10(min(deviations)))).tolist()
    return replace(spec, cov=((a, b + 0.0), (b + 0.0, c)), turn=round(turn, 3))
