"""Error curves over repeated draws: against sample size, dimension, or a classifier's option."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from patrec.arrays import Vector
from patrec.estimators.registry import catalogue
from patrec.evaluation import curves
from patrec.evaluation.curves import Curve, spaced
from patrec.evaluation.truth import bayes_risk_steps
from patrec.lab.drawing.charts import counting_axis
from patrec.lab.jobs import NOTHING, Job
from patrec.lab.results.learners import Learner, affordable, learner, learners, loss_of, source_of
from patrec.lab.results.results import Results
from patrec.lab.results.trained import model_of, unfitted
from patrec.lab.scenario import limits
from patrec.lab.scenario.examples import OWN_LINE, USUAL_OPTION
from patrec.lab.scene.marks import Axis
from patrec.lab.scene.settings import Setting
from patrec.options import Option
from patrec.theory.components import components

SWEEPABLE = {
    f"{kind.name}.{option.name}": (kind, option)
    for kind in catalogue().values()
    for option in kind.options
    if kind.can_fit and kind.name != OWN_LINE.name and option.span
}
SWEPT = Setting(Option("swept_option", "Option", "choice", choices=("auto", *SWEEPABLE)), "auto")
DRAWS = Setting(replace(curves.REPEATS, name="learning_draws", high=200), 20)
NOISE = Setting(
    Option(
        "noise_features",
        "Noise features",
        "integer",
        "Features added after the problem's own, which say nothing about the class.",
        low=0,
        high=49,
    ),
    30,
)


@dataclass(frozen=True, eq=False)
class Sweep:
    """The curves to be drawn, and the work that makes them."""

    title: str
    axis: Axis
    values: list[float]
    jobs: dict[Learner, Job[Curve]]
    floor: Job[Vector]
    """The Bayes risk at each value. Under the 0-1 loss, that is the Bayes error."""
    guide: tuple[float, str] | None
    """A value to point out, and what it is."""
    hint: str


def against_size(results: Results) -> Sweep:
    data, rules, now = results.data, learners(results), len(results.data.training)
    largest = affordable(max(now, 1000), data)
    smallest = min(3 * len(data.names), largest)
    sizes = spaced(smallest, largest, 12, logarithmic=True, whole=True)
    return Sweep(
        "",
        counting_axis("Training points", smallest, largest, logarithmic=True),
        sizes,
        _jobs(results, rules, ("size", *sizes), curves.learning_steps, source_of(data), sizes),
        _floor(results, [data.dimension] * len(sizes)),
        (now, "your sample") if smallest <= now <= largest else None,
        "Tick a more flexible rule: it needs more points, but may end lower.",
    )


def can_add_noise(results: Results) -> bool:
    distributions = results.data.problem.distributions if results.data.problem else ()
    return len({type(part) for each in distributions for _, part in components(each)}) == 1


def against_dimension(results: Results) -> Sweep:
    data, rules, own = results.data, learners(results), results.data.dimension
    source, noise = source_of(data), 0
    if data.problem and can_add_noise(results):
        noise = min(NOISE.of(results.scenario), int(limits.DIMENSION.high) - own)
        source = curves.with_noise(data.problem, noise)
    most = own + noise
    counts = sorted({*spaced(1, most, 10, logarithmic=False, whole=True), min(2, most), own})
    size = affordable(len(data.training), data)
    key = "dimension", size, *counts
    return Sweep(
        f"Learning from {size:,} points",
        counting_axis("Features used, from the first", 1, most),
        counts,
        _jobs(results, rules, key, curves.dimension_steps, source, counts, size),
        _floor(results, [min(count, own) for count in counts]),
        (own, "noise from here") if noise else None,
        "Lower the number of training points: spare features then do more harm.",
    )


def swept(results: Results) -> str:
    """The chosen option; until one is chosen, the first that a ticked rule has."""
    if (chosen := SWEPT.of(results.scenario)) != "auto":
        return chosen
    kinds = [each.spec.kind for each in learners(results)]
    return next((key for k in kinds for key in SWEEPABLE if SWEEPABLE[key][0] is k), USUAL_OPTION)


def against_option(results: Results) -> Sweep:
    data, (kind, option) = results.data, SWEEPABLE[swept(results)]
    assert option.span
    rule = learner(results, kind.name, learners(results))
    now = unfitted(rule.spec, data).get_params()[option.name]
    spec = replace(rule.spec, options=rule.spec.options.without(option.name))
    rule = replace(rule, spec=spec, title=kind.title)
    size = affordable(len(data.training), data)
    whole, (low, high) = option.kind == "integer", option.span
    # Of many whole numbers, such as k, the first few matter most.
    logarithmic = option.logarithmic or (whole and 0 < 20 * low < high)
    values = spaced(low, high, 11, logarithmic, whole)
    if whole:
        axis = counting_axis(option.label, low, high, logarithmic)
    elif logarithmic:
        axis = Axis(option.label, low / 1.08, high * 1.08, "log")
    else:
        axis = Axis(option.label, low, high).widened((high - low) * 1.04)
    arguments = source_of(data), option.name, values, size
    return Sweep(
        f"{kind.title}, learning from {size:,} points",
        axis,
        values,
        _jobs(results, [rule], (option.name, size), curves.option_steps, *arguments),
        _floor(results, [data.dimension] * len(values)),
        (now, "now") if now is not None and low <= now <= high else None,
        "The value with the least training error is seldom the best one.",
    )


def _jobs(
    results: Results,
    rules: list[Learner],
    key: Hashable,
    steps: Callable[..., Iterator[Curve]],
    *arguments: object,
) -> dict[Learner, Job[Curve]]:
    draws, seed = DRAWS.of(results.scenario), results.scenario.seed

    def job(rule: Learner) -> Job[Curve]:
        classifier = model_of(rule.spec, results.data)
        return results.job(
            ("curve", rule.spec, key, draws, seed),
            lambda: steps(classifier, *arguments, draws, seed, loss_of(results.data)),
        )

    return {rule: job(rule) for rule in rules}


def _floor(results: Results, counts: list[int]) -> Job[Vector]:
    """The Bayes risk with each of these numbers of features."""
    if (problem := results.data.problem) is None:
        return NOTHING

    def steps() -> Iterator[Vector]:
        errors = np.full(len(counts), np.nan)
        for count in sorted(set(counts)):
            # With every feature, it is the figure that the results have as well.
            whole = count == problem.dimension
            seen, tolerance = (problem, None) if whole else (problem.marginal(range(count)), 4e-3)
            for result in bayes_risk_steps(seen, tolerance):
                errors = np.where(np.equal(counts, count), result.value, errors)
                yield errors

    return results.job(("floor", *counts), steps)
