"""A scenario as a short program that uses the public API."""

import re
from dataclasses import asdict, replace
from typing import Any

from patrec.errors import PatrecError
from patrec.lab import views
from patrec.lab.export import calls
from patrec.lab.export.recipes import Recipe, recipe
from patrec.lab.export.source import Call, Code, assign
from patrec.lab.lab import Lab
from patrec.lab.results import validation
from patrec.lab.results.results import Entry, Results
from patrec.lab.results.trained import from_truth
from patrec.lab.scenario import flat
from patrec.lab.scenario.examples import BEST, latest_simulation
from patrec.lab.scenario.families import DistributionSpec, GaussianSpec, MixtureSpec
from patrec.lab.scenario.scenario import File, Scenario, Simulation, Tables

_ERRORS = """\
def errors(rule, X, y):
    chosen = rule.predict(X){empty}
    return f"{{np.sum({wrong})}} of {{len(y)}}"

"""
_SIMULATED = """
best, least_risk = pr.bayes_error(problem), pr.bayes_risk(problem)
for name, rule in rules.items():
    truth = LEASTpr.true_error(rule, problem)
    print(f"{name}: training {errors(rule, X, y)}, test {errors(rule, X_test, y_test)}")
    print(f"    true error {truth.written(best)}")RISK
print(f"Best possible: error {best.written(best)}")"""
_REJECTED = """
    doubt = problem.priors @ truth.confusion_tolerance[:, -1] if truth.rejected else 0
    print(f"    rejects {Estimate.share(truth.rejected, doubt, 1)}")"""
_RISK = """
    print(f"    risk {truth.written(least_risk, risk=True)}")"""
_LEAST_RISK = """
print(f"    risk {least_risk.written(least_risk, risk=True)}")"""
_VALIDATED = """
for name, rule in rules.items():
    score = SCORE
    print(f"{name}: training {errors(rule, X, y)}, test {score.errors} of {score.tested}")"""
_SHOWN = """
print_view(view)
figure = plot.figure(view, into=plt.figure())
figure.savefig("patrec-figure.png", dpi=200)
plt.show()"""


def sections(lab: Lab, scenario: Scenario) -> list[tuple[str, str]]:
    """Headings, which hold no text of the user's, each with its code."""
    results = lab.results(scenario)
    if results.doubt:
        raise PatrecError(f"The table must be understood first. {results.doubt}")
    match source := scenario.source:
        case Simulation():
            parts = [_problem(source, scenario.seed)]
        case Tables():
            parts = [_table(results, source)]
    if results.data.problem or validation.applies(results):
        parts += [("The rules", _rules(results)), ("Their errors", _errors(results))]
    drawn = _drawn(lab, results)
    if own := recipe(lab.results(drawn)) if drawn else None:
        parts.append((own.heading, own.code))
    if drawn:
        parts.append(("The lab's view: its figures and its picture", _view(drawn)))
    imports = _imports(results, own, estimates=any("Estimate" in code for _, code in parts))
    return [("From the patrec lab. It needs patrec and matplotlib.", imports), *parts]


def paths(scenario: Scenario) -> dict[File, str]:
    """Each file's own name, unless that is taken or would lead out of the program's folder."""
    names: dict[File, str] = {}
    for file in dict.fromkeys(scenario.files):
        name = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", file.name).strip(". ") or "data"
        while name in names.values():
            name = f"other-{name}"
        names[file] = name
    return names


def _imports(results: Results, own: Recipe | None, estimates: bool) -> str:
    scenario, source = results.scenario, results.scenario.source
    lines = [*calls.imports((*scenario.rules, *scenario.steps, *(own.specs if own else ())))]
    lines += ["from patrec import plot", "from patrec.lab.composing import compute_view"]
    lines += ["from patrec.lab.scene.text import print_view", *(own.imports if own else ())]
    lines += ["from patrec.evaluation import splits"] * validation.applies(results)
    lines += ["from patrec.estimates import Estimate  # prints no doubtful digit"] * estimates
    if isinstance(source, Tables) and source.builtin:
        lines += ["from patrec.tables import builtin, to_dataset"]
    libraries = ["import matplotlib.pyplot as plt", "import numpy as np", "", "import patrec as pr"]
    return "\n".join(libraries + sorted(lines))


def _problem(source: Simulation, seed: int) -> tuple[str, str]:
    classes = source.classes
    problem = Call(
        "pr.Problem",
        [_distribution(each.distribution) for each in classes],
        priors=[each.prior for each in classes],
        loss=source.loss and Code("loss"),
        names=Code("names"),
    )
    lines = [assign("names", [each.name for each in classes])]
    lines += [assign("loss", source.loss)] * bool(source.loss) + [assign("problem", problem)]
    if painting := source.painting:
        lines += [assign("X", Call("np.array", painting.points))]
        lines += [assign("y", Call("np.array", painting.labels))]
    else:
        lines += [assign("X, y", Call("problem.sample", source.training_size, seed=seed))]
    test = Call("problem.sample", source.test_size, seed=seed, stream=1)
    return "The true distributions, and samples", "\n".join(
        [*lines, assign("X_test, y_test", test)]
    )


def _distribution(spec: DistributionSpec) -> Call:
    if isinstance(spec, GaussianSpec):
        return Call("pr.Gaussian", spec.mean, spec.cov)
    if isinstance(spec, MixtureSpec):
        return Call("pr.Mixture", [*map(_distribution, spec.components)], spec.weights)
    return Call(f"pr.{spec.family.title()}", spec.p if spec.family == "bernoulli" else spec.scale)


def _table(results: Results, source: Tables) -> tuple[str, str]:
    names, layout = paths(results.scenario), asdict(source.layout)
    roles: dict[str, Any] = {"label": source.label or None, "ignore": source.ignore or None}
    roles |= {"keep": source.keep or None, "labelled": False if source.label == "" else None}
    if source.builtin:
        table = Code(f'builtin.CATALOGUE["{source.builtin}"].table()')
        lines = [assign("data", Call("to_dataset", [table], **roles))]
    else:
        files = [names[file] for file in source.files]
        lines = [assign("data", Call("pr.read_table", files, **roles, **layout))]
    if source.test:
        test = Call("pr.read_table", names[source.test], like=Code("data"), **layout)
        lines += [assign("test", test)]
    lines += [f"X, y, names = data.X, data.y, {'test' if source.test else 'data'}.classes"]
    lines += [assign("loss", source.loss)] * bool(source.loss)
    where = ". Put the files in the folder where this runs: File > Data files has them."
    return "The data" + where * bool(names), "\n".join(lines)


def _rule(results: Results, entry: Entry) -> Call:
    scenario, data, spec = results.scenario, results.data, entry.spec
    rule = calls.model(results, spec)
    if from_truth(spec, data):
        rule = rule.then(Call("design", Code("problem")))
    else:
        names = None if all(data.training.counts(len(data.names))) else Code("names")
        rule = rule.then(Call("fit", Code("X"), Code("y"), class_names=names))
    if scenario.reject_cost is not None and entry.rule and entry.rule.has_posteriors:
        return Call("pr.Reject", rule, Code("reject_cost"))
    return rule


def _rules(results: Results) -> str:
    scenario = results.scenario
    lines = [assign("steps", [*map(calls.made, scenario.steps)])] * bool(scenario.steps)
    lines += [assign("reject_cost", scenario.reject_cost)] * (scenario.reject_cost is not None)
    reasons = {
        e.title: e.refusal or validation.validated(results, e).refusal for e in results.entries
    }
    rules = {
        entry.title: _rule(results, entry) for entry in results.entries if not reasons[entry.title]
    }
    lines += [assign("rules", rules)]
    if refused := {title: reason for title, reason in reasons.items() if reason}:
        lines += [assign("refused", refused), 'print("These rules were refused:", refused)']
    return "\n".join(lines)


def _errors(results: Results) -> str:
    scenario, rejects = results.scenario, results.scenario.reject_cost is not None
    weighs = bool(calls.loss(scenario)) or rejects
    wrong = "(chosen != y) & (chosen != -1)" if rejects else "chosen != y"
    text = _ERRORS.format(wrong=wrong, empty="" if results.data.training else " if len(y) else y")
    if results.data.problem:
        risk = _REJECTED * rejects + _RISK * weighs
        # The lab finds the figures of Bayes' rule once, as those of the least risk.
        least = f"pr.bayes_risk(problem) if isinstance(rule, {calls.name_of(BEST.kind)}) else "
        loop = _SIMULATED.replace("RISK", risk).replace("LEAST", least * (weighs and not rejects))
        return text + loop + _LEAST_RISK * weighs
    plan, rows = scenario.validation, "X, y"
    split = {
        "k-fold": Call("splits.k_fold", Code("y"), folds=plan.folds, seed=plan.seed),
        "leave-one-out": Call("splits.leave_one_out", Code("y")),
        "hold-out": Call("splits.hold_out", Code("y"), test_share=plan.test_share, seed=plan.seed),
    }[plan.method]
    if results.data.test:
        text += "\nX_all, y_all = np.vstack([X, test.X]), np.concatenate([y, test.y])"
        split, rows = Call("splits.given_test", Code("len(y)"), Code("len(test.y)")), "X_all, y_all"
    model = "model" if rejects else "rule"
    keywords = ", loss=loss" * bool(calls.loss(scenario)) + ", reject_cost=reject_cost" * rejects
    score = f"score = pr.cross_validate({model}, {rows}, split, class_names=names{keywords})"
    if rejects:
        score = f"model = rule.classifier if isinstance(rule, pr.Reject) else rule\n    {score}"
    risk = '\n    print(f"    rejects {score.rejected}, risk {score.risk:.4g}")' * weighs
    return f"{text}\n{assign('split', split)}{_VALIDATED.replace('score = SCORE', score)}{risk}"


def _drawn(lab: Lab, results: Results) -> Scenario | None:
    """With the view on screen or, if that has no plot, with the map."""
    for name in (views.current(results).name, "map"):
        picture = next(lab.render(scenario := replace(results.scenario, view=name))).picture
        if picture.plots or picture.progress is not None:
            return scenario
    return None


def _view(scenario: Scenario) -> str:
    """The fields that differ from their defaults, with the program's variables for the source."""
    source, shown = scenario.source, replace(scenario, set_aside=None)
    plain = flat.fields_of(Scenario(Simulation(latest_simulation(shown).classes), rules=(BEST,)))
    fields = {k: v for k, v in flat.fields_of(shown).items() if v != plain.get(k)}
    fields = {"view": scenario.view, **fields, "loss": None}
    for family in ("rules", "steps", "clustering"):
        for spec in fields.get(family, ()):
            for name in [name for name, value in spec.items() if value in ("sample", {})]:
                del spec[name]
    problem = []
    match source:
        case Simulation():
            problem = [Code("problem")]
            fields["painting"] = source.painting and {"points": Code("X"), "labels": Code("y")}
        case Tables():
            names = paths(scenario)
            data = fields["data"] | {"files": [names[file] for file in source.files]}
            data |= {"test": source.test and names[source.test], "loss": calls.loss(scenario)}
            fields["data"] = {k: v for k, v in data.items() if v not in (None, [], {})}
    return assign("view", Call("compute_view", *problem, **fields)) + _SHOWN
