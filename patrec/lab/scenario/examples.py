"""Problems to start from: the course's worked examples, and shapes that defeat a straight line."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from patrec.errors import PatrecError, quoted
from patrec.lab.scenario.codec import Settings
from patrec.lab.scenario.families import (
    BernoulliSpec,
    DistributionSpec,
    ExponentialSpec,
    GaussianSpec,
    MixtureSpec,
    Numbers,
    Rows,
    identity,
)
from patrec.lab.scenario.methods import RuleSpec, StepSpec
from patrec.lab.scenario.scenario import ClassSpec, Scenario, Simulation
from patrec.options import Value


def _scenario(
    distributions: list[DistributionSpec],
    rules: str,
    priors: Numbers = (),
    loss: Rows | None = None,
    training_size: int = Simulation.training_size,
    **rest: Any,
) -> Scenario:
    """`rules` are names, with a star on those that are designed from the truth."""
    priors = priors or (1 / len(distributions),) * len(distributions)
    pairs = enumerate(zip(priors, distributions, strict=True), start=1)
    classes = tuple(ClassSpec(f"class {k}", prior, spec) for k, (prior, spec) in pairs)
    specs = (RuleSpec(n.rstrip("*"), "truth" if "*" in n else "sample") for n in rules.split())
    source = Simulation(classes, loss, training_size)
    return Scenario(source, rules=(BEST, *specs), focus=int(bool(rules)), **rest)


def _view(name: str, **settings: Value) -> dict[str, Any]:
    return {"view": name, "settings": Settings(settings)}


def _plane(x: float, y: float, xx: float = 1.0, xy: float = 0.0, yy: float = 1.0) -> GaussianSpec:
    return GaussianSpec((x, y), ((xx, xy), (xy, yy)))


def _blobs(centres: Iterable[tuple[float, float]], variance: float) -> MixtureSpec:
    parts = tuple(_plane(round(x, 2), round(y, 2), variance, 0.0, variance) for x, y in centres)
    return MixtureSpec(parts, (1 / len(parts),) * len(parts))


def _arc(x: float, y: float, radius: float, turns: float, count: int) -> list[tuple[float, float]]:
    angles = (2 * math.pi * turns * (k + 0.5) / count for k in range(count))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def _mahalanobis() -> Scenario:
    cov = ((0.8, 0.01, 0.01), (0.01, 0.2, 0.01), (0.01, 0.01, 0.2))
    classes: list[DistributionSpec] = [GaussianSpec((m, m, m), cov) for m in (0.0, 0.5)]
    shown = _view("space", close_up=True)
    return _scenario(classes, "euclidean* mahalanobis*", probe=(0.1, 0.5, 0.1), **shown)


def _covariances() -> Scenario:
    round_ = [(1.0, 0.0, 1.0), (0.2, 0.0, 0.2), (2.0, 0.0, 2.0)]
    upright = [(0.2, 0.0, 2.0), (2.0, 0.0, 0.2)]
    tilted = [(1.0, 0.5, 1.0), (0.3, 0.5, 2.0), (0.3, -0.5, 2.0)]
    classes: list[DistributionSpec] = [_plane(0.0, 0.0, *cov) for cov in round_ + upright + tilted]
    shown = _view("panels", panel_for="class", window=(-7.0, 7.0, -7.0, 7.0))
    return _scenario(classes, "", training_size=8 * 500, **shown)


def _outlier() -> Scenario:
    classes: list[DistributionSpec] = [_plane(x, 0.0, 0.4, 0.0, 0.8) for x in (-1.5, 1.5)]
    shown = _view("map", paint_tool="add", paint_class=2, window=(-3.5, 11.5, -4.5, 4.5))
    rules = "least-squares logistic"
    return _scenario(classes, rules, training_size=30, probe=(10.0, -3.0), **shown)


def _estimates() -> Scenario:
    peaks = GaussianSpec((-2.0,), ((0.6,),)), GaussianSpec((2.5,), ((1.0,),))
    classes = MixtureSpec(peaks, (0.5, 0.5)), GaussianSpec((0.0,), ((0.6,),))
    shown = _view("densities", density_estimate="Parzen", parzen_bandwidth=0.2)
    return _scenario([*classes], "", probe=(0.8,), **shown)


BEST = RuleSpec("bayes")
USUAL = RuleSpec("lda")
"""What the lab shows where it needs a rule and none is ticked."""
PLAINEST = RuleSpec("euclidean")
"""It asks nothing of a table but class means."""
OWN_LINE = RuleSpec("linear")
PLAYED_FIRST = "perceptron", "mixture-bayes"
"""Until a method is chosen, Training prefers these."""
USUAL_OPTION = "knn.k"
FIRST_STEP, NEXT_STEP = StepSpec("standard"), StepSpec("pca")

OPENING = _scenario(
    [_plane(0.0, 0.0, 2.0, 0.9, 1.2), _plane(2.6, 0.6, 0.5, -0.35, 1.1)], "lda", probe=(1.4, -1.6)
)

EXAMPLES: dict[str, tuple[str, Callable[[], Scenario]]] = {
    "opening": ("A line against a curve", lambda: OPENING),
    "bayes": (
        "Bayes' rule at a point (Example 1.3.2)",
        lambda: _scenario([_plane(1.0, 1.0), _plane(3.0, 3.0)], "", probe=(1.8, 1.8)),
    ),
    "covariances": ("Eight covariance matrices (Example 1.3.3)", _covariances),
    "mahalanobis": ("Euclidean against Mahalanobis (Example 1.4.1)", _mahalanobis),
    "three-classes": (
        "Three classes",
        lambda: _scenario(
            [_plane(0.0, 0.0), _plane(3.0, 1.0, 1.5, 0.6, 0.75), _plane(1.0, 3.0, 0.4, -0.25, 1.8)],
            "lda qda",
            (0.5, 0.3, 0.2),
        ),
    ),
    "criteria": (
        "Three criteria for a line",
        lambda: _scenario(
            [_plane(1.0, 0.0, 1.0, 0.6, 1.5), _plane(3.0, 1.5, 0.5, -0.3, 2.0)],
            "fisher* prior-weighted* least-squares*",
            (0.3, 0.7),
        ),
    ),
    "loss": (
        "Unequal losses in one dimension",
        lambda: _scenario(
            [GaussianSpec((m,), ((0.5,),)) for m in (0.0, 1.0)],
            "",
            loss=((0.0, 0.5), (1.0, 0.0)),
            view="densities",
            probe=(1.6,),
        ),
    ),
    "estimates": ("Estimating a density", _estimates),
    "outlier": ("An outlier drags least squares", _outlier),
    "same-mean": (
        "The same mean in eight dimensions",
        lambda: _scenario(
            [GaussianSpec((0.0,) * 8, identity(8, v)) for v in (1.0, 4.0)], "qda lda"
        ),
    ),
    "bernoulli": (
        "Binary features",
        lambda: _scenario(
            [BernoulliSpec((0.2, 0.5, 0.3)), BernoulliSpec((0.8, 0.6, 0.7))],
            "bernoulli-bayes",
            view="patterns",
        ),
    ),
    "exponential": (
        "Exponential features",
        lambda: _scenario(
            [ExponentialSpec((1.0, 2.0)), ExponentialSpec((3.0, 0.5))], "exponential-bayes lda"
        ),
    ),
    "xor": (
        "XOR",
        lambda: _scenario(
            [_blobs([(-1.5, -y), (1.5, y)], 0.6) for y in (1.5, -1.5)], "lda qda knn", view="panels"
        ),
    ),
    "moons": (
        "Moons",
        lambda: _scenario(
            [_blobs(_arc(0, 0, 2, 0.5, 8), 0.14), _blobs(_arc(2, 1, 2, -0.5, 8), 0.14)],
            "knn lda",
            probe=(-1.5, -1.5),
        ),
    ),
    "rings": (
        "Rings",
        lambda: _scenario(
            [_blobs(_arc(0, 0, 1.2, 1, 7), 0.25), _blobs(_arc(0, 0, 3, 1, 16), 0.25)],
            "parzen lda",
            probe=(4.2, -3.0),
        ),
    ),
}


def latest_simulation(scenario: Scenario) -> Simulation:
    """The one in use, or else the one set aside, or else the opening example's."""
    if isinstance(scenario.source, Simulation):
        return scenario.source
    return scenario.set_aside or OPENING.simulation


def example(name: str) -> Scenario:
    """One of the Examples menu's problems, such as "opening" or "xor"."""
    if name not in EXAMPLES:
        raise PatrecError(f"There is no example {quoted(name)}, only {', '.join(EXAMPLES)}.")
    return EXAMPLES[name][1]()
