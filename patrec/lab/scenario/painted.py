"""Painted points, kept in step with the classes that they are a sample of."""

import math

import numpy as np

from patrec.arrays import Matrix
from patrec.errors import PatrecError, quoted
from patrec.lab.scenario import limits
from patrec.lab.scenario.families import Rows
from patrec.lab.scenario.scenario import ClassSpec, Painting, Scenario, Simulation
from patrec.streams import Stream

GIVE_UP = "Draw it at random again"
"""The button that ends a painting."""


def most_points(dimension: int) -> int:
    return min(limits.MOST_POINTS, limits.MOST_PAINTED_NUMBERS // dimension)


def in_few_digits(X: Matrix) -> Rows:
    """Drawn points, short enough to be stored. Each feature keeps six digits of its range."""
    spreads = np.ptp(X, axis=0) if len(X) else ()
    digits = [5 - math.floor(math.log10(spread or 1e-30)) for spread in spreads]
    return tuple(tuple(map(round, row, digits)) for row in X.tolist())


def with_last_class(painting: Painting, scenario: Scenario) -> Painting:
    """The scenario has gained a class. Its share of the points is drawn from its distribution."""
    k = len(scenario.simulation.classes) - 1
    count = math.ceil(len(painting.labels) / k)
    _check_room(len(painting.labels) + count, scenario)
    points = in_few_digits(_drawn(scenario, k, count))
    return Painting((*painting.points, *points), (*painting.labels, *[k] * count))


def without_class(painting: Painting, k: int) -> Painting:
    kept = [
        (x, y - (y > k)) for x, y in zip(painting.points, painting.labels, strict=True) if y != k
    ]
    return Painting(tuple(x for x, _ in kept), tuple(y for _, y in kept))


def resized(painting: Painting, scenario: Scenario) -> Painting:
    """With the scenario's number of features. A new one is drawn from each point's class."""
    _check_room(len(painting.labels), scenario)
    size, y = scenario.simulation.problem.dimension, np.array(painting.labels)
    X = np.empty((len(y), size))
    for k in set(painting.labels):
        X[y == k] = _drawn(scenario, k, painting.labels.count(k))
    pairs = zip(painting.points, in_few_digits(X), strict=True)
    return Painting(tuple((*old, *new[len(old) :])[:size] for old, new in pairs), painting.labels)


def check_family(simulation: Simulation, k: int, changed: ClassSpec) -> None:
    """Points painted for a class do not suit bits or waiting times, nor bits anything else."""
    old, new = simulation.classes[k].distribution.family, changed.distribution.family
    unlike = old != new and (new == "exponential" or "bernoulli" in (old, new))
    if unlike and simulation.painting and k in simulation.painting.labels:
        raise PatrecError(
            f"The points painted for {quoted(changed.name)} would not suit the "
            f"{new.capitalize()} distribution. To give them up, first press {quoted(GIVE_UP)}, "
            "under Sample."
        )


def impossible(painting: Painting, simulation: Simulation) -> int:
    """How many of the points their own class could never give."""
    X = np.reshape(painting.points, (-1, simulation.problem.dimension))
    y = np.array(painting.labels, dtype=int)
    families = np.array([each.distribution.family for each in simulation.classes])[y]
    no_bits = (families == "bernoulli") & ((X != 0) & (X != 1)).any(axis=1)
    return int(np.count_nonzero(no_bits | ((families == "exponential") & (X < 0).any(axis=1))))


def _drawn(scenario: Scenario, k: int, count: int) -> Matrix:
    return scenario.simulation.problem.distributions[k].sample(count, Stream(scenario.seed, 0, k))


def _check_room(count: int, scenario: Scenario) -> None:
    dimension = scenario.simulation.problem.dimension
    if count > (most := most_points(dimension)):
        raise PatrecError(
            f"With {dimension} features up to {most:,} points can be painted, and this needs "
            f"{count:,}. Erase some, or press {quoted(GIVE_UP)}, under Sample."
        )
