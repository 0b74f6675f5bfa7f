"""How a program works out a view's figures for itself, with the package's public calls."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from patrec.errors import PatrecError
from patrec.estimators.registry import catalogue
from patrec.lab import views
from patrec.lab.drawing.plane import Plane
from patrec.lab.export import calls
from patrec.lab.export.source import Call, Code, assign
from patrec.lab.results import validation
from patrec.lab.results.learners import (
    affordable,
    loss_of,
    measure_of,
    unseen_kind,
)
from patrec.lab.results.results import Results
from patrec.lab.scenario.methods import MethodSpec, RuleSpec
from patrec.lab.views.learning import VARY, sweeps
from patrec.lab.views.projection.turning import stage_of
from patrec.lab.views.roc import operating
from patrec.lab.views.training import STEP, learnt_from, played
from patrec.lab.views.training.runs import MOST_STEPS

_TRUE_ROC = """\
for name, rule in rules.items():UNWRAP
    roc = true_roc(rule, problem)
    counted = empirical_roc(y_test, rule.decision_function(X_test))
    area = Estimate(roc.auc, roc.auc_tolerance, wanted=-4)
    alarms, detections = (Estimate.share(rate, roc.tolerance, 1) for rate in roc.point())
    print(f"{name}: true AUC {area}, test AUC {counted.auc:.4f}")
    print(f"    false alarms {alarms}, detections {detections}")"""
_FOLDED_ROC = """\
for name, rule in rules.items():UNWRAP
    labels, scores = [], []
    for fold in range(len(split)):  # Each row is scored by a rule that has not seen it.
        learnt, tested = split.rows(fold)
        fitted = copy(rule).fit(X_ROWS[learnt], y_ROWS[learnt])
        labels.extend(y_ROWS[tested])
        scores.extend(fitted.decision_function(X_ROWS[tested]))
    roc = empirical_roc(labels, scores)
    alarms, detections = roc.point()
    print(f"{name}: test AUC {roc.auc:.4f}")
    print(f"    false alarms {alarms:.1%}, detections {detections:.1%}")"""
_UNWRAP = "\n    rule = rule.classifier if isinstance(rule, pr.Reject) else rule"
_CRITERIA = """\
for method in methods:
    V = method.design(problem).coef_[0]
    J, truth = criteria(V, problem), pr.true_error(method, problem)
    print(f"{method.title}: angle {angle_of(V):.1f}, true error {truth.written(best)}")
    print(f"    Fisher {J.fisher:#.4g}, prior-weighted {J.prior_weighted:#.4g}, MSE {J.mse:#.4g}")\
"""
_CURVES = """\
for name, model in models.items():
    CURVE
    _, mean, _ = curve.band(curve.unseen)
    if np.isnan(mean).all():
        print(f"{name}: {curve.refusal}")
        continue
    best = np.nanargmin(mean)
    doubt = curve.band(curve.tolerance)[1, best]
    print(f"{name}: least MEASURE {Estimate.FORM(mean[best], doubt)} at {values[best]:,g}")"""
_RUN = """\
run = list(islice(filter(None, work), MOST))  # None is a pause between steps.
last = len(run) - 1
for number in (min(SHOWN, last), last):
    print(f"Step {number:,} of {last:,}. {run[number].caption}")
    for name, value in run[number].measures.items():
        print(f"    {name}: {value:.5g}")"""


@dataclass(frozen=True)
class Recipe:
    heading: str
    code: str
    imports: tuple[str, ...] = ()
    specs: tuple[MethodSpec, ...] = ()
    """The methods that it makes, which the scenario need not have."""


def recipe(results: Results) -> Recipe | None:
    """For the view on screen, where a few calls give its figures."""
    write = _WRITERS.get(views.current(results).name)
    try:
        return write(results) if write else None
    except PatrecError:  # The view refuses too.
        return None


def _roc(results: Results) -> Recipe | None:
    data = results.data
    if data.test:
        tested = data.test.y
    else:
        rows, split = validation.experiment(results)
        tested = rows.y[split.fold >= 0]
    # A curve needs both classes in every sample, and a free mistake makes every score infinite.
    both = min(data.training.counts(2)) > 1 and len(np.unique(tested)) == 2
    if not (both and all(operating.costs(data))):
        return None
    code, imports = _TRUE_ROC, ["from patrec.evaluation.roc import empirical_roc, true_roc"]
    if data.problem is None:
        code = _FOLDED_ROC.replace("_ROWS", "_all" if data.test else "")
        imports = ["from copy import copy", "from patrec.evaluation.roc import empirical_roc"]
    code = code.replace("UNWRAP", _UNWRAP * (results.scenario.reject_cost is not None))
    return Recipe("Their ROC curves", code, tuple(imports))


def _projection(results: Results) -> Recipe | None:
    """Elsewhere V turns in a plane of the lab's own choosing."""
    stage = stage_of(results.data)
    if not (results.data.problem and stage.methods and np.array_equal(stage.B, np.eye(2))):
        return None
    imports = (
        "from patrec.evaluation.directions import angle_of",
        "from patrec.theory.linear import criteria",
    )
    specs = tuple(RuleSpec(name) for name, kind in catalogue().items() if kind.criterion)
    methods = assign("methods", [*map(calls.made, specs)])
    return Recipe("The three criteria", f"{methods}\n{_CRITERIA}", imports, specs)


def _learning(results: Results) -> Recipe | None:
    scenario, data, varied = results.scenario, results.data, VARY.of(results.scenario)
    source: object = Code("problem" if data.problem else "(X, y, names)")
    values, rows = Code("values"), len(data.training)
    if varied == "size":
        sweep = sweeps.against_size(results)
        function, arguments = "learning_steps", [source, values]
    elif varied == "dimension":
        sweep = sweeps.against_dimension(results)
        if noise := int(sweep.values[-1]) - data.dimension:
            source = Call("curves.with_noise", source, noise)
        size = affordable(rows, data)
        function, arguments = "dimension_steps", [source, values, size]
    elif varied == "option":
        sweep, (_, option) = sweeps.against_option(results), sweeps.SWEEPABLE[sweeps.swept(results)]
        size = affordable(rows, data)
        function, arguments = "option_steps", [source, option.name, values, size]
    else:
        return None
    risk = loss_of(data) is not None
    draws = {"repeats": sweeps.DRAWS.of(scenario), "seed": scenario.seed}
    curve = Call(
        f"curves.{function}",
        Code("model"),
        *arguments,
        **draws,
        loss=Code("loss") if risk else None,
    )
    loop = _CURVES.replace("CURVE", assign("*_, curve", curve).replace("\n", "\n    "))
    loop = loop.replace("MEASURE", f"{unseen_kind(data)} {measure_of(data)}")
    models = {each.title: calls.model(results, each.spec) for each in sweep.jobs}
    lines = assign("values", sweep.values), assign("models", models)
    return Recipe(
        "The lowest point of each curve",
        "\n".join([*lines, loop.replace("FORM", "number" if risk else "share")]),
        ("from patrec.evaluation import curves",),
        tuple(each.spec for each in sweep.jobs),
    )


def _training(results: Results) -> Recipe:
    scenario, spec = results.scenario, played(results)
    data = learnt_from(results, spec)
    X = "X" if data is results.data else f"X[:, {[*Plane.of(results).features]}]"
    y, names = ("y", Code("names")) if data.names else ("np.zeros(len(X), int)", data.groups)
    work = Call("method.fitting", Code(X), Code(y), class_names=names, feature_names=data.features)
    loop = _RUN.replace("MOST", str(MOST_STEPS + 1)).replace("SHOWN", str(STEP.of(scenario)))
    lines = assign("method", calls.unfitted(scenario, spec)), assign("work", work), loop
    heading = "The step on screen, and the end of the run"
    return Recipe(heading, "\n".join(lines), ("from itertools import islice",), (spec,))


_WRITERS: dict[str, Callable[[Results], Recipe | None]] = {
    "roc": _roc,
    "projection": _projection,
    "learning": _learning,
    "training": _training,
}
