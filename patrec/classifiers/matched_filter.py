"""The matched filter."""

from patrec.estimators.description import Fitted, per_class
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
    needs = "means"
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
        m, C, origin = moments.means, self.threshold, moments.centre
        b = m - m[0]  # Each class is compared with the first.
        c = b @ origin  # So b_k'(x - origin) + c_k is b_k'x.
        c[1:] -= C
        return LinearRule(b, c, origin).explained(
            r"g_k = m_k^\top x, \text{ plus } C \text{ for } k = 1",
            [*per_class("m", m), Fitted("C", C)],
        )
