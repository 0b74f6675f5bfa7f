"""The least-squares linear discriminant."""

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
        within, gaps = moments.average(moments.priors), moments.means - moments.centre
        weighted = moments.priors[:, None] * gaps
        T = within + weighted.T @ gaps
        _, W = moments.whitener(T, "Give every class a prior above zero")
        return LinearRule(weighted @ W.T @ W, moments.priors, moments.centre)
