"""The controls of one class's distribution."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from patrec.lab.drawing.ellipses import MOST_SHAPED_COMPONENTS
from patrec.lab.drawing.plane import WINDOW
from patrec.lab.results.results import unframed
from patrec.lab.scenario import limits
from patrec.lab.scenario.codec import Path, put
from patrec.lab.scenario.families import (
    BernoulliSpec,
    ExponentialSpec,
    GaussianSpec,
    MixtureSpec,
    Numbers,
    Rows,
)
from patrec.lab.scenario.scenario import ClassSpec, Scenario
from patrec.lab.scene.blocks import Block, Control, Group
from patrec.lab.scene.controls import button, matrix_control, option_control, vector_control
from patrec.lab.sidebar.conversions import converted, grown
from patrec.options import Option, Value

_FAMILY = Option(
    "family", "Distribution", "choice", choices=("Gaussian", "Mixture", "Bernoulli", "Exponential")
)
_WEIGHT = Option(
    "weight", "Weight", "number", "Weights are scaled to sum to 1.", 0, 1e6, span=(0, 1)
)


def family_menu(k: int, each: ClassSpec) -> Control:
    title = each.distribution.family.capitalize()
    menu = option_control(f"class.{k}.family", _FAMILY, title, partial(converted, k), each.name)
    return replace(menu, caption="")


def editor(k: int, each: ClassSpec) -> tuple[Block, ...]:
    spec, id, place = each.distribution, f"class.{k}", ("source", "classes", k, "distribution")
    match spec:
        case GaussianSpec():
            return _gaussian(spec, id, each.name, place)
        case MixtureSpec():
            parts = (_component(spec, c, id, each.name, place) for c in range(len(spec.weights)))
            name = f"Add a component to {each.name}"
            add = button(f"{id}.add", name, lambda s: put(s, place, grown(spec)), "Add a component")
            add = replace(add, disabled=len(spec.weights) == limits.MOST_COMPONENTS)
            blocks: tuple[Block, ...] = (*parts, add)
            folded = Group(f"{id}.parts", "fold", blocks, f"{len(spec.weights)} components")
            return (folded,) if len(spec.weights) > MOST_SHAPED_COMPONENTS else blocks
        case BernoulliSpec():
            name = f"Probabilities of {each.name}"
            return (vector_control(f"{id}.p", name, "P(x = 1)", spec.p, _setter(*place, "p")),)
        case ExponentialSpec():
            name, change = f"Means of {each.name}", _setter(*place, "scale")
            return (vector_control(f"{id}.scale", name, "Means", spec.scale, change),)


def _setter(*place: str | int) -> Callable[[Scenario, Numbers | Rows | Value], Scenario]:
    """Typed numbers may put a class outside the window, which is then fitted again."""

    def change(scenario: Scenario, value: Numbers | Rows | Value) -> Scenario:
        changed, window = put(scenario, place, value), WINDOW.of(scenario)
        problem = changed.simulation.problem
        means = np.array([p.mean[:2] for p in problem.distributions])
        if len(window) == 4 and problem.dimension == 2:
            inside = (means > window[::2]) & (means < window[1::2])
            return changed if inside.all() else unframed(changed)
        return unframed(changed)

    return change


def _gaussian(spec: GaussianSpec, id: str, name: str, place: Path) -> tuple[Block, ...]:
    mean, cov = _setter(*place, "mean"), _setter(*place, "cov")
    spread = "Covariance" if len(spec.mean) > 1 else "Variance"
    return (
        vector_control(f"{id}.mean", f"Mean vector of {name}", "Mean", spec.mean, mean),
        matrix_control(f"{id}.cov", f"Covariance of {name}", spread, spec.cov, cov, True),
    )


def _component(mixture: MixtureSpec, c: int, id: str, owner: str, place: Path) -> Group:
    id, name = f"{id}.{c}", f"component {c + 1} of {owner}"
    weigh = _setter(*place, "weights", c)
    blocks = [
        *_gaussian(mixture.components[c], id, name, (*place, "components", c)),
        option_control(f"{id}.weight", _WEIGHT, mixture.weights[c], weigh, name),
    ]

    def remove(scenario: Scenario) -> Scenario:
        parts, weights = mixture.components, mixture.weights
        rest = MixtureSpec(parts[:c] + parts[c + 1 :], weights[:c] + weights[c + 1 :])
        return put(scenario, place, rest)

    if len(mixture.weights) > 1:
        blocks.append(button(f"{id}.remove", f"Remove {name}", remove, "Remove"))
    return Group(id, "fold", tuple(blocks), f"Component {c + 1}")
