"""The prior-weighted linear discriminant."""

from patrec.estimators.moments import SHRINKAGE, UNBIASED, MomentClassifier, Moments
from patrec.estimators.rules import LinearRule, Rule


class PriorWeighted(MomentClassifier):
    """V = Sw^-1 (m2 - m1) and v0 = -V'm. With h centred, this V maximises
    (P1 e1^2 + P2 e2^2) / (P1 s1^2 + P2 s2^2)."""

    name = "prior-weighted"
    title = "Prior-weighted"
    group = "Linear discriminants"
    position = 2
    summary = "Like Fisher, but weighs each class by its prior and cuts at the overall mean."
    two_class = True
    criterion = "prior_weighted"
    options = (SHRINKAGE, UNBIASED)

    shrinkage: float = 0.0
    unbiased: bool = False

    def _rule(self, moments: Moments) -> Rule:
        (P1, P2), (m1, m2) = moments.priors, moments.means
        S1, S2 = moments.shrunk(moments.covariances, self.shrinkage)
        V = moments.inverse(P1 * S1 + P2 * S2) @ (m2 - m1)
        rule = LinearRule.between(V, 0, moments.centre)  # h(x) = V'(x - m)
        symbols = "V = (P_1 S_1 + P_2 S_2)^{-1} (m_2 - m_1)"
        return rule.explained(symbols, moments.fitted(self.shrinkage))
