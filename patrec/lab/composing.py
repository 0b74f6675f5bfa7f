"""A scenario from a program's own objects: a Problem, files on disk, and plain values."""

import json
from pathlib import Path
from typing import Any

from patrec import distributions
from patrec.errors import PatrecError
from patrec.lab import document, views
from patrec.lab.data.library import Library
from patrec.lab.lab import Lab
from patrec.lab.scenario import codec
from patrec.lab.scenario.examples import OPENING
from patrec.lab.scenario.scenario import Scenario
from patrec.lab.scene.scene import Quality, Scene
from patrec.problem import Problem

PAPER_ASPECT = 1.35
"""The shape of a matplotlib figure's plot."""
ON_PAPER = Quality(PAPER_ASPECT)


def compute_view(problem: Problem | None = None, **fields: Any) -> Scene:
    """One of the lab's views, worked out once, for `plot.figure` and `print_view`.

    The keywords are a scenario's fields, as for `plot.view`.
    """
    lab = Lab()
    scenario = composed(problem, fields, lab.library)
    results = lab.results(scenario)
    if results.doubt or scenario.view != "map":  # The default stands for the first plot that suits.
        views.check_suits(results)
    return lab.finished(scenario, ON_PAPER)


def composed(problem: Problem | None, fields: dict[str, Any], library: Library) -> Scenario:
    """`fields` are those of the flat form, except that files are paths, which are read here."""
    if problem is None and not fields.get("data"):
        raise PatrecError("Give a problem, or data, to draw.")
    whole: dict[str, Any] = {"version": 1, "classes": OPENING.simulation.classes}
    if problem is not None:
        parts = zip(problem.names, problem.priors, problem.distributions, strict=True)
        whole["classes"] = [{"name": n, "prior": P, "distribution": _spec(p)} for n, P, p in parts]
        whole["loss"] = problem.loss
    whole |= fields
    if data := fields.get("data"):
        if not isinstance(data, dict) or isinstance(data.get("files"), str | Path):
            raise PatrecError('Give data as {"files": ["fish.csv"]} or {"builtin": "iris"}.')
        whole["data"] = data | {"files": [_file(path, library) for path in data.get("files", ())]}
        whole["data"]["test"] = data.get("test") and _file(data["test"], library)
    return document.loads(json.dumps(whole, default=_plain))


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else codec.encode(value)


def _file(path: str | Path, library: Library) -> dict[str, str]:
    return {"name": Path(path).name, "digest": library.add(Path(path).read_bytes())}


def _spec(p: object) -> dict[str, Any]:
    match p:
        case distributions.Gaussian():
            return {"family": "gaussian", "mean": p.mean, "cov": p.cov}
        case distributions.Mixture():
            components = [_spec(component) for component in p.components]
            return {"family": "mixture", "components": components, "weights": p.weights}
        case distributions.Bernoulli():
            return {"family": "bernoulli", "p": p.p}
        case distributions.Exponential():
            return {"family": "exponential", "scale": p.scale}
    raise PatrecError(f"The lab's views cannot show a {type(p).__name__}. Use plot.regions.")
