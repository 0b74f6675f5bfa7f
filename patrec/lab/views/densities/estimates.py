"""Four estimates of a density of one feature from its sample, each with one knob."""

from collections.abc import Callable, Iterator
from typing import Any

from patrec.arrays import Matrix, Vector
from patrec.distributions import HistogramDensity, KNNDensity, ParzenDensity
from patrec.distributions.base import Density
from patrec.distributions.em import em_steps
from patrec.errors import PatrecError
from patrec.lab.scene.settings import Setting
from patrec.options import Option
from patrec.work import piecemeal

BINS = Setting[int | None](
    Option(
        "histogram_bins",
        "Bins",
        "integer",
        "For each class.",
        1,
        200,
        automatic=True,
        span=(2, 100),
    ),
    None,
)
BANDWIDTH = Setting[float | None](
    Option(
        "parzen_bandwidth",
        "Window width",
        "number",
        "The deviation of the Gaussian put on each point. Automatic: Scott's rule.",
        low=1e-30,
        high=1e30,
        automatic=True,
        span=(0.01, 3),
        logarithmic=True,
    ),
    None,
)
NEIGHBOURS = Setting(
    Option(
        "density_neighbours",
        "Neighbours",
        "integer",
        "The interval around x grows until it holds so many points.",
        low=1,
        high=10_000,
        span=(1, 200),
        logarithmic=True,
    ),
    20,
)
COMPONENTS = Setting(
    Option("em_components", "Gaussians", "integer", "In each class.", 1, 16, span=(1, 8)), 2
)
KNOBS: dict[str, Setting[Any]] = {
    "histogram": BINS,
    "Parzen": BANDWIDTH,
    "k-NN": NEIGHBOURS,
    "EM": COMPONENTS,
}
_DENSITIES: dict[str, Callable[[Matrix, Any], Density]] = {
    "histogram": HistogramDensity,
    "Parzen": ParzenDensity,
    "k-NN": KNNDensity,
}
ESTIMATE = Setting(
    Option(
        "density_estimate",
        "Estimate",
        "choice",
        "Estimate each class's density from its training points.",
        choices=("none", *KNOBS),
    ),
    "none",
)


def estimated(method: str, knob: Any, X: Matrix, xs: Vector) -> Iterator[Vector | None]:
    """The estimate at the points xs, from the sample X of shape (n, 1)."""
    if not len(X):
        raise PatrecError("It has no training points.")
    if method == "EM":
        for count, step in enumerate(em_steps(X, knob)):
            if count % 5 == 0 or len(X) > 5000:
                yield step.mixture.pdf(xs[:, None])
        yield step.mixture.pdf(xs[:, None])
    else:
        density = _DENSITIES[method](X, knob)
        first = 10**6 // len(X)
        yield (yield from piecemeal(density.pdf, xs[:, None], first))
