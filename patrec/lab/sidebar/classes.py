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
from patrec.lab.scenario.scenario import ClassSpec, Scenario
from patrec.lab.scene import palette
from patrec.lab.scene.blocks import Block, Control, Group
from patrec.lab.scene.controls import button, option_control, typed
from patrec.lab.sidebar import conversions, distributions
from patrec.options import Option, Value

_PRIOR = Option("prior", "Prior", "number", "The others adjust to sum to 1.", 0, 1, span=(0, 1))


def section(scenario: Scenario) -> Group:
    dimension = option_control("dimension", limits.DIMENSION, scenario.problem.dimension, _resize)
    add = button("class.add", "Add a class", _add)
    add = replace(add, disabled=len(scenario.classes) == limits.MOST_CLASSES)
    cards = (_card(scenario, k) for k in range(len(scenario.classes)))
    return Group("problem", "section", (*cards, Group("size", "row", (dimension, add))), "Problem")


def _card(scenario: Scenario, k: int) -> Group:
    each, id = scenario.classes[k], f"class.{k}"
    rename = typed(lambda s, text: put(s, ("classes", k, "name"), " ".join(text.split())))
    heading: list[Block] = [
        Control(f"{id}.name", "text", f"Name of class {k + 1}", rename, each.name, ""),
        distributions.family_menu(k, each),
    ]
    if len(scenario.classes) > 1:
        heading.append(button(f"{id}.remove", f"Remove {each.name}", partial(_remove, k), "×"))
    prior = option_control(
        f"{id}.prior",
        _PRIOR,
        _tidy(float(scenario.problem.priors[k])),
        partial(_weigh, k),
        each.name,
    )
    swatch = palette.class_points(k)
    blocks = Group("heading", "row", tuple(heading), swatch=swatch), *distributions.editor(k, each)
    return Group(id, "card", (*blocks, prior), swatch=swatch)


def _shares(scenario: Scenario) -> Numbers:
    return tuple(map(_tidy, scenario.problem.priors.tolist()))


@lru_cache(64)
def _tidy(share: float) -> float:
    """The simple fraction, if there is one, that differs from `share` only by rounding."""
    simple = float(Fraction(share).limit_denominator(10**6))
    return simple if math.isclose(simple, share, rel_tol=1e-13) else share


def _with_priors(scenario: Scenario, classes: tuple[ClassSpec, ...], priors: Numbers) -> Scenario:
    weighed = tuple(replace(c, prior=_tidy(P)) for c, P in zip(classes, priors, strict=True))
    return replace(scenario, classes=weighed)


def _weigh(k: int, scenario: Scenario, prior: Value) -> Scenario:
    """Set one prior. The later classes take up the change if they can, so that priors typed from
    the top down all stay as typed; otherwise all the other classes do."""
    assert isinstance(prior, float)
    priors = np.array(_shares(scenario))
    if len(priors) == 1 and prior != 1:
        raise PatrecError("The only class has prior 1. Add another class to share it.")
    index = np.arange(len(priors))
    free = index > k if k < index[-1] and priors[:k].sum() + prior <= 1 else index != k
    priors[k] = prior
    weights = priors[free] if priors[free].any() else np.ones(free.sum())
    priors[free] = weights / weights.sum() * max(1 - priors[~free].sum(), 0) if free.any() else 0
    return _with_priors(scenario, scenario.classes, tuple(priors.tolist()))


def _add(scenario: Scenario) -> Scenario:
    size = len(scenario.classes)
    taken = {each.name for each in scenario.classes}
    name = next(name for k in count(size + 1) if (name := f"class {k}") not in taken)
    new = ClassSpec(name, 1.0, conversions.another(scenario))
    priors = (*(P * size / (size + 1) for P in _shares(scenario)), 1 / (size + 1))
    loss = scenario.loss and (*((*row, 1.0) for row in scenario.loss), identity(size + 1, 0, 1)[-1])
    grown = _with_priors(replace(unframed(scenario), loss=None), (*scenario.classes, new), priors)
    painting = scenario.painting and painted.with_last_class(scenario.painting, grown)
    return replace(grown, loss=loss, painting=painting)


def _remove(k: int, scenario: Scenario) -> Scenario:
    kept = [index for index in range(len(scenario.classes)) if index != k]
    weights = [scenario.classes[index].prior for index in kept]
    priors = tuple(w / sum(weights) if any(weights) else 1 / len(kept) for w in weights)
    loss = scenario.loss and tuple(tuple(scenario.loss[i][j] for j in kept) for i in kept)
    painting = scenario.painting and painted.without_class(scenario.painting, k)
    classes = tuple(scenario.classes[index] for index in kept)
    bare = replace(scenario, loss=None, painting=None)
    return replace(_with_priors(bare, classes, priors), loss=loss, painting=painting)


def _resize(scenario: Scenario, size: Value) -> Scenario:
    assert isinstance(size, int)
    if size == scenario.problem.dimension:
        return scenario
    classes = tuple(replace(c, distribution=c.distribution.resized(size)) for c in scenario.classes)
    probe = scenario.probe and padded(scenario.probe, size, 0.0)
    sized = replace(unframed(scenario), classes=classes, painting=None, probe=probe)
    return replace(sized, painting=scenario.painting and painted.resized(scenario.painting, sized))
