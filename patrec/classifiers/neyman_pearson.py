"""The Neyman-Pearson test."""

from patrec.classifiers.likelihood_ratio import RatioTest
from patrec.distributions import Distribution
from patrec.estimators.false_alarm import alarm_threshold
from patrec.estimators.moments import SHRINKAGE
from patrec.estimators.rules import Rule
from patrec.estimators.sample import Task
from patrec.options import Option


class NeymanPearson(RatioTest):
    """The lowest threshold t with P(h > t | class 1) <= false_alarm. Class 2 is the alarm."""

    name = "neyman-pearson"
    title = "Neyman-Pearson"
    position = 8
    threshold_option = "false_alarm"
    summary = "Detects the second class as often as it can at a chosen rate of false alarms."
    options = (
        Option(
            "false_alarm",
            "False-alarm rate",
            "number",
            "The share of the first class that may be taken for the second.",
            low=1e-12,
            high=0.999999,
            span=(0.001, 0.5),
            logarithmic=True,
        ),
        SHRINKAGE,
    )

    false_alarm: float = 0.05
    shrinkage: float = 0.0

    def _threshold(self, ratio: Rule, first: Distribution, task: Task) -> float:
        return alarm_threshold(ratio, first, self.false_alarm, task.notes)
