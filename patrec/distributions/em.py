"""The history of EM, as mixtures."""

from collections.abc import Iterator
from functools import cached_property

from numpy.typing import ArrayLike

from patrec.arrays import Vector
from patrec.distributions.expectation_maximisation import Iteration, iterate
from patrec.distributions.mixture import Mixture


class EMStep(Iteration):
    """A `mixture`, its `responsibilities` (points, components), `log_likelihood` and `notes`."""

    @cached_property
    def mixture(self) -> Mixture:
        return Mixture(self.components(), self.weights)


def em_steps(
    X: ArrayLike,
    components: int = 2,
    covariance: str = "full",
    start: Mixture | ArrayLike | None = None,
    seed: int = 0,
    *,
    iterations: int = 200,
    tolerance: float = 1e-4,
    scale: Vector | None = None,
) -> Iterator[EMStep]:
    """The start, then each iteration, until the mean of ln p(x) gains less than `tolerance`.

    `start` is a mixture, or a row of starting means per component. By default k-means++ picks them.
    `scale` is for rows of a larger, checked table: its standard deviations, which set the floor.
    """
    run = iterate(X, components, covariance, start, seed, iterations, tolerance, scale)
    return (EMStep(**vars(iteration)) for iteration in run)
