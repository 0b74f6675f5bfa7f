"""The true problem: its classes, their names and priors, and how many features they have."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from itertools import count

import numpy as np

from patrec.errors import PatrecError
from patrec.lab.results.results import unframed
from patrec.lab.scenario import limits, painted
from patrec.lab.scenario.codec import put
from patrec.lab.scenario.families import Numbers, identity, padded
from patrec.lab.scenario.scenario import ClassSpec, Scenario, Simulation
from patrec.lab.scene import palette
from patrec.lab.scene.blocks import Block, Control, Group
from patrec.lab.scene.controls import button, option_control, typed
from patrec.lab.sidebar import conversions, distributions
from patrec.options import Option, Value

_PRIOR = Option("prior", "Prior", "number", "The others adjust to sum to 1.", 0, 1, span=(0, 1))


def section(source: Simulation) -> Group:
    dimension = option_control("dimension", limits.DIMENSION, source.problem.dimension, _resize)
    add = button("class.add", "Add a class", _add)
    add = replace(add, disabled=len(source.classes) == limits.MOST_CLASSES)
    cards = (_card(source, k) for k in range(len(source.classes)))
    return Group("problem", "section", (*cards, Group("size", "row", (dimension, add))), "Problem")


def _card(source: Simulation, k: int) -> Group:
    each, id = source.classes[k], f"class.{k}"
    rename = typed(lambda s, text: put(s, ("source", "classes", k, "name"), " ".join(text.split())))
    heading: list[Block] = [
        Control(f"{id}.name", "text", f"Name of class {k + 1}", rename, each.name, ""),
        distributions.family_menu(k, each),
    ]
    if len(source.classes) > 1:
        heading.append(button(f"{id}.remove", f"Remove {each.name}", partial(_remove, k), "×"))
    prior = option_control(
        f"{id}.prior",
        _PRIOR,
        _tidy(float(source.problem.priors[k])),
        partial(_weigh, k),
        each.name,
    )
    swatch = palette.class_points(k)
    blocks = Group("heading", "row", tuple(heading), swatch=swatch), *distributions.editor(k, each)
    return Group(id, "card", (*blocks, prior), swatch=swatch)


def _shares(source: Simulation) -> Numbers:
    return tuple(map(_tidy, source.problem.priors.tolist()))


@lru_cache(64)
def _tidy(share: float) -> float:
    """The simple fraction, if there is one, that differs from `share` only by rounding."""
    simple = float(Fraction(share).limit_denominator(10**6))
    return simple if math.isclose(simple, share, rel_tol=1e-13) else share


def _with_priors(classes: tuple[ClassSpec, ...], priors: Numbers) -> tuple[ClassSpec, ...]:
    return tuple(replace(c, prior=_tidy(P)) for c, P in zip(classes, priors, strict=True))


def _weigh(k: int, scenario: Scenario, prior: Value) -> Scenario:
    """Set one prior. The later classes take up the change if they can, so that priors typed from
    the top down all stay as typed; otherwise all the other classes do."""
    assert isinstance(prior, float)
    source = scenario.simulation
    priors = np.array(_shares(source))
    if len(priors) == 1 and prior != 1:
        raise PatrecError("The only class has prior 1. Add another class to share it.")
    index = np.arange(len(priors))
    free = index > k if k < index[-1] and priors[:k].sum() + prior <= 1 else index != k
    priors[k] = prior
    weights = priors[free] if priors[free].any() else np.ones(free.sum())
    priors[free] = weights / weights.sum() * max(1 - priors[~free].sum(), 0) if free.any() else 0
    return scenario.with_source(classes=_with_priors(source.classes, tuple(priors.tolist())))


def _add(scenario: Scenario) -> Scenario:
    source = scenario.simulation
    size = len(source.classes)
    taken = {each.name for each in source.classes}
    name = next(name for k in count(size + 1) if (name := f"class {k}") not in taken)
    new = ClassSpec(name, 1.0, conversions.another(source))
    priors = (*(P * size / (size + 1) for P in _shares(source)), 1 / (size + 1))
    loss = source.loss and (*((*row, 1.0) for row in source.loss), identity(size + 1, 0, 1)[-1])
    classes = _with_priors((*source.classes, new), priors)
    grown = unframed(scenario).with_source(classes=classes, loss=loss)
    painting = source.painting and painted.with_last_class(source.painting, grown)
    return grown.with_source(painting=painting)


def _remove(k: int, scenario: Scenario) -> Scenario:
    source = scenario.simulation
    kept = [index for index in range(len(source.classes)) if index != k]
    weights = [source.classes[index].prior for index in kept]
    priors = tuple(w / sum(weights) if any(weights) else 1 / len(kept) for w in weights)
    loss = source.loss and tuple(tuple(source.loss[i][j] for j in kept) for i in kept)
    painting = source.painting and painted.without_class(source.painting, k)
    classes = _with_priors(tuple(source.classes[index] for index in kept), priors)
    return scenario.with_source(classes=classes, loss=loss, painting=painting)


def _resize(scenario: Scenario, size: Value) -> Scenario:
    assert isinstance(size, int)
    source = scenario.simulation
    if size == source.problem.dimension:
        return scenario
    classes = tuple(replace(c, distribution=c.distribution.resized(size)) for c in source.classes)
    probe = scenario.probe and padded(scenario.probe, size, 0.0)
    sized = replace(unframed(scenario), probe=probe).with_source(classes=classes, painting=None)
    return sized.with_source(painting=source.painting and painted.resized(source.painting, sized))
