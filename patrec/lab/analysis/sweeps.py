"""Error curves over repeated draws: against sample size, dimension, or a classifier's option."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from patrec.arrays import Vector
from patrec.classifiers.registry import catalogue
from patrec.evaluation import curves
from patrec.evaluation.curves import Curve, spaced
from patrec.evaluation.truth import bayes_risk_steps
from patrec.lab.analysis.charts import counting_axis
from patrec.lab.analysis.learners import Learner, affordable, learner, learners, loss_of, source_of
from patrec.lab.jobs import NOTHING, Job
from patrec.lab.scenes.marks import Axis
from patrec.lab.scenes.settings import Setting
from patrec.lab.state import limits
from patrec.lab.studies.study import Study
from patrec.lab.studies.trained import model_of, unfitted
from patrec.options import Option
from patrec.theory.components import components

SWEEPABLE = {
    f"{kind.name}.{option.name}": (kind, option)
    for kind in catalogue().values()
    for option in kind.options
    if kind.can_fit and kind.name != "linear" and option.span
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


def against_size(study: Study) -> Sweep:
    world, rules, now = study.world, learners(study), len(study.world.training)
    largest = affordable(max(now, 1000), world, [each.spec for each in rules])
    smallest = min(3 * len(world.names), largest)
    sizes = spaced(smallest, largest, 12, logarithmic=True, whole=True)
    return Sweep(
        "",
        counting_axis("Training points", smallest, largest, logarithmic=True),
        sizes,
        _jobs(study, rules, ("size", *sizes), curves.learning_steps, source_of(world), sizes),
        _floor(study, [world.dimension] * len(sizes)),
        (now, "your sample") if smallest <= now <= largest else None,
        "Tick a more flexible rule: it needs more points, but may end lower.",
    )


def can_add_noise(study: Study) -> bool:
    distributions = study.world.problem.distributions if study.world.problem else ()
    return len({type(part) for each in distributions for _, part in components(each)}) == 1


def against_dimension(study: Study) -> Sweep:
    world, rules, own = study.world, learners(study), study.world.dimension
    source, noise = source_of(world), 0
    if world.problem and can_add_noise(study):
        noise = min(NOISE.of(study.scenario), int(limits.DIMENSION.high) - own)
        source = curves.with_noise(world.problem, noise)
    most = own + noise
    counts = sorted({*spaced(1, most, 10, logarithmic=False, whole=True), min(2, most), own})
    size = affordable(len(world.training), world, [each.spec for each in rules], most)
    key = "dimension", size, *counts
    return Sweep(
        f"Learning from {size:,} points",
        counting_axis("Features used, from the first", 1, most),
        counts,
        _jobs(study, rules, key, curves.dimension_steps, source, counts, size),
        _floor(study, [min(count, own) for count in counts]),
        (own, "noise from here") if noise else None,
        "Lower the number of training points: spare features then do more harm.",
    )


def swept(study: Study) -> str:
    """The chosen option; until one is chosen, the first that a ticked rule has."""
    if (chosen := SWEPT.of(study.scenario)) != "auto":
        return chosen
    names = [each.spec.name for each in learners(study)] + ["knn", "lda"]
    return next(key for name in names for key in SWEEPABLE if SWEEPABLE[key][0].name == name)


def against_option(study: Study) -> Sweep:
    world, (kind, option) = study.world, SWEEPABLE[swept(study)]
    assert option.span
    rule = learner(study, kind.name, learners(study))
    now = unfitted(rule.spec, world).get_params()[option.name]
    spec = replace(rule.spec, options=rule.spec.options.without(option.name))
    rule = replace(rule, spec=spec, title=kind.title)
    size = affordable(len(world.training), world, [spec])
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
    arguments = source_of(world), option.name, values, size
    return Sweep(
        f"{kind.title}, learning from {size:,} points",
        axis,
        values,
        _jobs(study, [rule], (option.name, size), curves.option_steps, *arguments),
        _floor(study, [world.dimension] * len(values)),
        (now, "now") if now is not None and low <= now <= high else None,
        "The value with the least training error is seldom the best one.",
    )


def _jobs(
    study: Study,
    rules: list[Learner],
    key: Hashable,
    steps: Callable[..., Iterator[Curve]],
    *arguments: object,
) -> dict[Learner, Job[Curve]]:
    draws, seed = DRAWS.of(study.scenario), study.scenario.seed

    def job(rule: Learner) -> Job[Curve]:
        classifier = model_of(rule.spec, study.world)
        return study.job(
            ("curve", rule.spec, key, draws, seed),
            lambda: steps(classifier, *arguments, draws, seed, loss_of(study.world)),
        )

    return {rule: job(rule) for rule in rules}


def _floor(study: Study, counts: list[int]) -> Job[Vector]:
    """The Bayes risk with each of these numbers of features."""
    if (problem := study.world.problem) is None:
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

    return study.job(("floor", *counts), steps)
