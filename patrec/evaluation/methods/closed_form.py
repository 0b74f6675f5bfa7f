"""A rule that compares two polynomials: their difference is a quadratic form, in any dimension."""

import numpy as np

from patrec.distributions import Gaussian
from patrec.evaluation.decider import Polynomials
from patrec.evaluation.methods.task import Choices, ErrorTask
from patrec.theory.quadratic import tails


def closed_form(task: ErrorTask, rule: Polynomials) -> Choices | None:
    """The exact table, or None if the difference has no known law on this problem."""
    table = np.zeros((len(task.parts), task.rule.choices))
    if len(rule.classes) == 1:
        table[:, rule.classes[0]] = 1
        return Choices("exact, as the rule is constant", table, np.zeros(len(table)))
    forms = rule.differences(task.parts)
    if forms is None:
        return None
    below, above, tolerance = tails(forms)
    table[:, rule.classes] = np.hstack([below, above])
    if rule.A is None and task.all_parts_are(Gaussian):
        return Choices("closed form", table, tolerance[:, 0])
    return Choices("distribution of a quadratic form", table, tolerance[:, 0])
