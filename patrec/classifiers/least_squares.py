"""The least-squares linear discriminant."""

from patrec.estimators.description import Fitted, per_class
from patrec.estimators.moments import MomentClassifier, Moments
from patrec.estimators.rules import LinearRule, Rule


class LeastSquares(MomentClassifier):
    """The regression of each class's 0-1 indicator on x:  g_k = P_k + P_k (m_k - m)' T^-1 (x - m),
    with T the total covariance. For two classes h = g_2 - g_1 fits the targets -1 and +1."""

    name = "least-squares"
    title = "Least squares"
    group = "Linear discriminants"
    position = 3
    criterion = "mse"
    summary = "Fits a linear function to the class labels with the least mean squared error."

    def _rule(self, moments: Moments) -> Rule:
        P, m = moments.priors, moments.centre
        gaps = moments.means - m
        T = moments.average(P) + (P * gaps.T) @ gaps  # within the classes, and between them
        T_inv = moments.inverse(T, "Give every class a prior above zero")
        b = (P[:, None] * gaps) @ T_inv
        return LinearRule(b, P, m).explained(
            r"g_k = P_k + P_k (m_k - m)^\top T^{-1} (x - m)",
            [*per_class("P", P), *per_class("m", moments.means), Fitted("m", m), Fitted("T", T)],
        )
