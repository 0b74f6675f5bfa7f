"""The built-in goals, attempted through the lab's own controls."""

from functools import cache

import pytest

from patrec.course.files import catalogue
from patrec.course.lesson import load
from patrec.lab import Lab
from patrec.lab.quiz.marking import mark
from patrec.lab.scene.blocks import Action

LAB = Lab()


@cache
def lesson(name):
    return load(catalogue()[name], LAB)


def attempt(name, step, *edits):
    """The verdict on the step's goal, and whether its comparison holds."""
    step = lesson(name).steps[step - 1]
    scenario = step.scenario
    for edit in edits:
        action = edit if isinstance(edit, Action) else Action(*edit.split("="))
        scenario = LAB.edit(scenario, action)
    (key,) = (question.key for question in step.questions if question.key.goal)
    return mark(key, "", LAB.results(scenario)), key.goal.holds(LAB.results(scenario))


@pytest.mark.parametrize(
    ("name", "step", "edits", "given"),
    [
        ("overfitting", 1, ["rule.1.source=truth"], "“Made from” of QDA"),
        ("overfitting", 4, ["rule.1.copy=", "rule.2.source=truth"], "“Made from” of QDA"),
        ("choosing-features", 4, ["rule.1.source=truth"], "“Made from” of LDA"),
        ("overfitting", 1, ["class.1.mean=30\t0"], "the class distributions"),
        ("choosing-features", 1, ["rule.1.source=truth"], "“Made from” of LDA"),
        ("overfitting", 4, ["training_size=2000"], "the number of training points"),
        ("overfitting", 4, ["step.add=", "step.0=rank", "step.0.count=1"], "the feature steps"),
        ("bayes-rule", 2, ["class.0.prior=0.001"], "the priors"),
    ],
)
def test_a_goal_is_not_reached_by_other_means_than_the_questions(name, step, edits, given):
    verdict, holds = attempt(name, step, *edits)
    assert holds
    assert not verdict.right
    assert f"{given} alone" in verdict.message


@pytest.mark.parametrize(
    ("name", "step", "edits"),
    [
        ("overfitting", 1, ["training_size=5000", "seed=7", "classifier.lda=true"]),
        ("overfitting", 4, ["rule.1.copy=", "rule.2.shrinkage=1"]),
        ("loss-and-roc", 3, [Action("operating", numbers=(0.65, 0.96))]),
        (
            "line-criteria",
            1,
            [Action("angle", numbers=(14, 0)), Action("threshold", numbers=(2, 0.5))],
        ),
        ("bayes-rule", 2, ["class.0.mean=-4\t-4", "training_size=50", "class.0.name=mine"]),
    ],
)
def test_other_changes_do_no_harm_if_the_goal_holds_without_them(name, step, edits):
    assert attempt(name, step, *edits)[0].right
