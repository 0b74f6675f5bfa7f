"""What the course asks of a two-class linear rule h(x) = V'x + v0."""

import numpy as np

from patrec.arrays import Vector
from patrec.distributions import Gaussian
from patrec.lab.data.samples import Data
from patrec.lab.results.results import Results
from patrec.lab.results.trained import Trained
from patrec.lab.scene import palette
from patrec.lab.scene.blocks import Block, Cell, Group, Note, Table, cells
from patrec.numerals import significant
from patrec.problem import Problem
from patrec.theory.linear import criteria, projected_moments


def line_of(rule: Trained) -> tuple[Vector, float] | None:
    """V and v0, if the rule is one linear function between two classes."""
    classifier = rule.classifier
    if len(classifier.classes_) != 2 or not hasattr(classifier, "coef_"):
        return None
    return classifier.coef_[0], float(classifier.intercept_[0])


def moments_along(V: Vector, data: Data) -> tuple[Vector, Vector]:
    """The mean and variance of V'x in each class: true, or else of the sample."""
    if data.problem:
        return projected_moments(V, data.problem)
    h, y = data.training.X @ V, data.training.y
    return np.array([h[y == k].mean() for k in (0, 1)]), np.array([h[y == k].var() for k in (0, 1)])


def report(results: Results, rule: Trained) -> list[Block]:
    data, line = results.data, line_of(rule)
    if line is None or len(data.names) != 2:
        return []
    if not (rule.is_polynomial or data.is_binary):
        return []  # The rule is linear in bits that it makes itself, not in these features.
    V, v0 = line
    means, variances = data.memo((rule, "along"), lambda: moments_along(V, data))
    along = [Gaussian([m], [[max(v, 1e-100)]]) for m, v in zip(means, variances, strict=True)]
    scores = criteria([1], Problem(along, data.priors))
    rows = tuple(
        (
            Cell(name, swatch=palette.class_points(k)),
            *cells(_six(means[k] + v0), _six(variances[k])),
        )
        for k, name in enumerate(data.names)
    )
    values = cells("This direction", *map(_six, (scores.fisher, scores.prior_weighted, scores.mse)))
    source = "the true distributions" if data.problem else "the training sample"
    blocks = (
        Note(f"V = ({', '.join(map(_six, V))}),  v₀ = {_six(v0)}"),
        Table("Moments of h", cells("h = V′x + v₀", "Mean", "Variance"), rows),
        Table("Criteria", cells("Criterion", "Fisher", "Prior-weighted", "MSE"), (values,)),
        Note(
            f"Under {source}. The first two criteria are better when larger, the second with h "
            "centred; the MSE is better when smaller, at its best scale and offset.",
            "quiet",
        ),
    )
    return [Group("linear", "fold", blocks, "V, v₀ and the three criteria")]


def _six(value: float) -> str:
    return significant(value, 6)
