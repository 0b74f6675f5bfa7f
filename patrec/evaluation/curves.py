"""How a method's errors change with the sample size, the number of features, or one option.

Each `..._steps` generator yields the curve so far after every short piece of work, and the plain
function of the same name runs it out. The source is a Problem, which gives true errors, or a table
(X, y), which gives errors on held-out rows. Given a `loss` matrix, a curve holds risks instead.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from patrec.arrays import Matrix, Vector
from patrec.checks import as_vector
from patrec.distributions import Bernoulli, Distribution, Exponential, Gaussian, Mixture
from patrec.errors import PatrecError, quoted
from patrec.estimators.classifier import Classifier
from patrec.evaluation.draws import Draw, Source, draw, trial_steps
from patrec.options import Option
from patrec.problem import Problem
from patrec.theory.components import components
from patrec.work import run_out

REPEATS = Option(
    "repeats", "Draws", "integer", "How many training samples to average over.", low=1, high=1000
)


@dataclass(frozen=True, eq=False)
class Curve:
    """Errors as (repeats, values). NaN is a trial still to come, or one that was refused."""

    values: Vector
    training: Matrix
    unseen: Matrix
    """The true error or, from a table, the error on held-out rows."""
    tolerance: Matrix
    """Of each true error."""
    trials: int = 0
    """How many are over. They run along the first row, then along the second."""
    refusal: str = ""
    """Why the classifier first made no rule, if it ever did not."""

    @property
    def progress(self) -> float:
        return self.trials / self.unseen.size

    @property
    def draws(self) -> int:
        """How many repeats are over at every value."""
        return self.trials // len(self.values)

    def band(self, errors: Matrix) -> Matrix:
        """Three rows: the 10th percentile, the mean and the 90th percentile at each value.

        They are NaN where most draws were refused, since the rest would be a lucky few.
        """
        counts = np.isfinite(errors).sum(axis=0)
        whole, part = divmod(self.trials, len(self.values))
        tried = whole + (np.arange(len(self.values)) < part)
        ranked = np.sort(errors, axis=0)  # NaN goes last.
        places = np.outer([0.1, 0.9], np.maximum(counts - 1, 0))
        below, above = (
            np.take_along_axis(ranked, f(places).astype(np.intp), 0) for f in (np.floor, np.ceil)
        )
        low, high = below + (above - below) * (places % 1)
        mean = np.nansum(errors, axis=0) / np.maximum(counts, 1)
        return np.where((counts > 0) & (2 * counts >= tried), [low, mean, high], np.nan)


def learning_steps(
    classifier: Classifier,
    source: Source,
    sizes: Sequence[int],
    repeats: int = 20,
    seed: int = 0,
    loss: ArrayLike | None = None,
) -> Iterator[Curve]:
    """`learning_curve` in steps."""
    return _steps(sizes, repeats, loss, lambda size, r: (classifier, draw(source, size, r, seed)))


def dimension_steps(
    classifier: Classifier,
    source: Source,
    dimensions: Sequence[int],
    size: int,
    repeats: int = 20,
    seed: int = 0,
    loss: ArrayLike | None = None,
) -> Iterator[Curve]:
    """`dimension_curve` in steps."""
    drawn = lru_cache(1)(lambda repeat: draw(source, size, repeat, seed))

    def experiment(count: int, repeat: int) -> tuple[Classifier, Draw]:
        sample = drawn(repeat)
        if not (isinstance(count, Integral) and 1 <= count <= sample.X.shape[1]):
            raise PatrecError(f"Use 1 to {sample.X.shape[1]} features, not {quoted(count)}.")
        return classifier, sample.first_features(count)

    return _steps(dimensions, repeats, loss, experiment)


def option_steps(
    classifier: Classifier,
    source: Source,
    option: str,
    values: Sequence[float],
    size: int,
    repeats: int = 20,
    seed: int = 0,
    loss: ArrayLike | None = None,
) -> Iterator[Curve]:
    """`option_curve` in steps."""
    drawn = lru_cache(1)(lambda repeat: draw(source, size, repeat, seed))

    def experiment(value: float, repeat: int) -> tuple[Classifier, Draw]:
        varied = inner = copy(classifier)
        if "classifier" in vars(varied):  # The option is that of a pipeline's last stage.
            inner = vars(varied)["classifier"] = copy(vars(varied)["classifier"])
        inner.set_params(**{option: value})
        return varied, drawn(repeat)

    return _steps(values, repeats, loss, experiment)


def learning_curve(
    classifier: Classifier,
    source: Source,
    sizes: Sequence[int],
    repeats: int = 20,
    seed: int = 0,
    loss: ArrayLike | None = None,
) -> Curve:
    """The errors after learning from samples of each size.

    >>> from patrec import LDA
    >>> problem = Problem([Gaussian([1, 1], np.eye(2)), Gaussian([3, 3], np.eye(2))])
    >>> few, many = learning_curve(LDA(), problem, [10, 1000], repeats=5).unseen.mean(axis=0)
    >>> bool(few > many > 0.0786)
    True
    """
    return _last(learning_steps(classifier, source, sizes, repeats, seed, loss))


def dimension_curve(
    classifier: Classifier,
    source: Source,
    dimensions: Sequence[int],
    size: int,
    repeats: int = 20,
    seed: int = 0,
    loss: ArrayLike | None = None,
) -> Curve:
    """The errors after learning from `size` points with only the first so many features."""
    return _last(dimension_steps(classifier, source, dimensions, size, repeats, seed, loss))


def option_curve(
    classifier: Classifier,
    source: Source,
    option: str,
    values: Sequence[float],
    size: int,
    repeats: int = 20,
    seed: int = 0,
    loss: ArrayLike | None = None,
) -> Curve:
    """The errors at each value of an option. All values learn from the same samples."""
    return _last(option_steps(classifier, source, option, values, size, repeats, seed, loss))


def spaced(low: float, high: float, count: int, logarithmic: bool, whole: bool) -> list[Any]:
    """Up to `count` different values from low to high, in equal steps or equal ratios.

    >>> spaced(1, 16, 9, logarithmic=True, whole=True)
    [1, 2, 3, 4, 6, 8, 11, 16]
    """
    points = np.geomspace(low, high, count) if logarithmic else np.linspace(low, high, count)
    values: list[float] = points.tolist()
    return sorted({round(value) if whole else float(f"{value:.3g}") for value in values})


def with_noise(problem: Problem, count: int) -> Problem:
    """The problem with `count` more features that say nothing about the class.

    They are of the classes' own family and about as spread out, so the Bayes error is unchanged.
    """
    parts = [part for each in problem.distributions for _, part in components(each)]
    if len({type(part) for part in parts}) > 1:
        raise PatrecError("Noise features can be added only if all classes are of one family.")
    variance = float(np.mean([part.cov.diagonal() for part in parts]))

    def padded(p: Distribution) -> Distribution:
        if isinstance(p, Mixture):
            return Mixture([padded(part) for part in p.components], p.weights)
        if isinstance(p, Bernoulli):
            return Bernoulli(np.append(p.p, [0.5] * count))
        if isinstance(p, Exponential):
            return Exponential(np.append(p.scale, [variance**0.5] * count))
        cov = variance * np.eye(p.dimension + count)
        cov[: p.dimension, : p.dimension] = p.cov
        return Gaussian(np.append(p.mean, [0.0] * count), cov)

    widened = [padded(each) for each in problem.distributions]
    return Problem(widened, problem.priors, problem.loss, problem.names)


def _steps(
    values: Sequence[Any],
    repeats: int,
    loss: ArrayLike | None,
    experiment: Callable[[Any, int], tuple[Classifier, Draw]],
) -> Iterator[Curve]:
    """One draw at every value comes first, so the whole curve shows early and then settles."""
    REPEATS.check(repeats)
    if np.ndim(values) != 1 or not len(values):
        raise PatrecError("A curve needs a list of values to try, with at least one in it.")
    errors = np.full((3, repeats, len(values)), np.nan)
    curve = Curve(as_vector(values, "The values to try"), *errors.copy())
    yield curve
    for repeat, place in np.ndindex(repeats, len(values)):
        steps, refusal = trial_steps(*experiment(values[place], repeat), loss), curve.refusal
        try:
            for trial in steps:
                if trial is None:
                    yield curve
                else:
                    errors[:, repeat, place] = trial.training_error, trial.error, trial.tolerance
        except PatrecError as error:
            refusal = refusal or str(error)
        training, unseen, tolerance = errors.copy()
        curve = Curve(curve.values, training, unseen, tolerance, curve.trials + 1, refusal)
        yield curve


def _last(steps: Iterator[Curve]) -> Curve:
    curve = run_out(steps)
    if np.isnan(curve.unseen).all():
        raise PatrecError(curve.refusal)
    return curve
