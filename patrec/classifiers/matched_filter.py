"""The matched filter."""

from patrec.estimators.moments import MomentClassifier, Moments
from patrec.estimators.rules import LinearRule, Rule
from patrec.options import Option


class MatchedFilter(MomentClassifier):
    """h(x) = (m2 - m1)'x - C. It is the Euclidean rule when C = (|m2|^2 - |m1|^2) / 2.

    With more classes, each scores m_k'x, and the first has the threshold added.
    """

    name = "matched-filter"
    title = "Matched filter"
    group = "Minimum distance"
    position = 3
    summary = "Chooses the class whose mean has the largest inner product with the point."
    options = (
        Option(
            "threshold",
            "Threshold",
            "number",
            "How far another class's inner product must exceed the first class's.",
            span=(-10, 10),
        ),
    )

    threshold: float = 0.0

    def _rule(self, moments: Moments) -> Rule:
        b = moments.means - moments.means[0]
        c = b @ moments.centre
        c[1:] -= self.threshold
        return LinearRule(b, c, moments.centre)
