"""New distributions from those at hand: another class, another component or another family."""

import math
from dataclasses import replace

import numpy as np

from patrec.arrays import Vector
from patrec.lab.results.results import unframed
from patrec.lab.scenario import painted
from patrec.lab.scenario.families import (
    BernoulliSpec,
    DistributionSpec,
    ExponentialSpec,
    GaussianSpec,
    MixtureSpec,
    Numbers,
)
from patrec.lab.scenario.scenario import Scenario, Simulation
from patrec.options import Value


def _beside(others: list[Vector], model: GaussianSpec) -> GaussianSpec:
    """A Gaussian shaped like `model`, near the other means but clear of them."""
    centres, spread = np.array(others), 2.6 * np.sqrt(np.diag(model.cov))
    rim = np.zeros((12, len(spread)))
    rim[:, :2] = [[math.sin(a), math.cos(a)][: len(spread)] for a in np.arange(12) * math.pi / 6]
    places = centres.mean(axis=0) + np.concatenate([rim * spread * r for r in (1, 1.5, 2, 3, 5)])
    room = np.linalg.norm((places[:, None] - centres) / spread, axis=2).min(axis=1)
    chosen = places[np.argmax(np.minimum(room, 0.95))]
    digits = 1 - math.floor(math.log10(spread.min()))
    return GaussianSpec(tuple((chosen.round(digits) + 0.0).tolist()), model.cov)


def grown(mixture: MixtureSpec) -> MixtureSpec:
    parts = mixture.components
    new = _beside([part.distribution.mean for part in parts], parts[-1])
    return MixtureSpec((*parts, new), (*mixture.weights, mixture.weights[-1] or 1.0))


def another(source: Simulation) -> DistributionSpec:
    """A distribution for one more class, of the kind that the others have."""
    last, k = source.classes[-1].distribution, len(source.classes)
    if isinstance(last, BernoulliSpec | ExponentialSpec):
        return _as_family(last.family, _as_gaussian(last), k)
    shape = last.components[0] if isinstance(last, MixtureSpec) else last
    return _beside([p.mean for p in source.problem.distributions], shape)


def _as_gaussian(spec: DistributionSpec) -> GaussianSpec:
    """The Gaussian with the same mean and covariance."""
    if isinstance(spec, GaussianSpec):
        return spec
    mean, cov = spec.distribution.mean, spec.distribution.cov
    cov = cov + np.diag(cov.diagonal() == 0) * 0.01  # A bit that never varies.
    return GaussianSpec(_short(mean), tuple(map(_short, cov)))


def _short(row: Vector) -> Numbers:
    return tuple(float(f"{value:.10g}") for value in row)


def _as_family(family: str, gaussian: GaussianSpec, k: int) -> DistributionSpec:
    """Bits and waiting times have no likeness to a Gaussian, so each class gets its own pattern."""
    pattern = [((k + 1) * (2 * j + 3) + j) % 7 for j in range(len(gaussian.mean))]
    if family == "bernoulli":
        return BernoulliSpec(tuple((2 + step) / 10 for step in pattern))
    if family == "exponential":
        return ExponentialSpec(tuple((1 + step) / 2 for step in pattern))
    return grown(MixtureSpec((gaussian,), (0.5,))) if family == "mixture" else gaussian


def converted(k: int, scenario: Scenario, title: Value) -> Scenario:
    """Probabilities of bits cannot be weighed against densities, so those change all together."""
    source, family = scenario.simulation, str(title).lower()
    together = "bernoulli" in (family, source.classes[k].distribution.family)
    classes = tuple(
        replace(each, distribution=_as_family(family, _as_gaussian(each.distribution), index))
        if (index == k or together) and each.distribution.family != family
        else each
        for index, each in enumerate(source.classes)
    )
    for index, each in enumerate(classes):
        painted.check_family(source, index, each)
    return replace(unframed(scenario), probe=None).with_source(classes=classes)
