"""Each kind of hard input, for every method that it touches."""

import mpmath
import numpy as np
import pytest

import patrec as pr
from patrec import features
from patrec.estimators.registry import catalogue
from patrec.evaluation.roc import true_roc


def problem(scale=1.0, offset=0.0):
    means = np.array([[10, 10, 10], [11, 12, 10]]) * scale + offset
    covariances = np.array([np.eye(3), [[2, 0.5, 0], [0.5, 1, 0], [0, 0, 0.5]]]) * scale**2
    return pr.Problem(list(map(pr.Gaussian, means, covariances)), [0.4, 0.6])


(X, Y), (QUERIES, _) = problem().sample(80), problem().sample(200, stream=1)
MODELS = {name: kind() for name, kind in catalogue().items() if kind.can_fit}
MODELS |= {f"{name} step": pr.Pipeline([k()], pr.LDA()) for name, k in features.catalogue().items()}
DESIGNED = [n for n, kind in catalogue().items() if kind.can_design and n != "bernoulli-bayes"]
NEED_AN_ORIGIN = {"bernoulli-bayes", "exponential-bayes", "matched-filter"}
COUNT_COPIES = {"naive-bayes", "euclidean", "linear", "perceptron", "knn", "parzen", "pca step"}
NEED_ONE_UNIT = {"euclidean", "linear", "knn", "parzen", "pca step"}
CHANGES = {
    "tiny units": (lambda A: A * 1e-8, {"bernoulli-bayes"}),
    "huge units": (lambda A: A * 1e12, {"bernoulli-bayes"}),
    "the tiniest units": (lambda A: A * 1e-40, {"bernoulli-bayes"}),
    "the hugest units": (lambda A: A * 1e38, {"bernoulli-bayes"}),
    "both at once": (lambda A: A * [1e-40, 1e38, 1], NEED_ONE_UNIT | NEED_AN_ORIGIN),
    "nanoseconds": (lambda A: A * 1e9 + 1.7e18, NEED_AN_ORIGIN),
    "mixed units": (lambda A: A * [1e-8, 1e8, 1], NEED_ONE_UNIT | NEED_AN_ORIGIN),
    "offset": (lambda A: A + 1e9, NEED_AN_ORIGIN),
    "constant": (lambda A: np.c_[A * 1e-8, np.full(len(A), 1e9 + 0.1)], {"bernoulli-bayes"}),
    "copy": (lambda A: np.c_[A, 2 * A[:, 0]], COUNT_COPIES | NEED_AN_ORIGIN | {"mixture-bayes"}),
}


@pytest.mark.parametrize("name", MODELS)
def test_what_theory_says_does_not_matter_changes_no_decision(name):
    expected = MODELS[name].fit(X, Y).predict(QUERIES).tolist()
    for title, (change, exempt) in CHANGES.items():
        if name not in exempt:
            assert MODELS[name].fit(change(X), Y).predict(change(QUERIES)).tolist() == expected, (
                title
            )


BEYOND_FLOATS = [
    (X[:, 1] * 1e-170, "too small.*units"),
    (X[:, 1] * 1e-60, "too small.*units"),
    (X[:, 1] * 1e60, "too large.*units"),
    (np.where(np.arange(80) == 37, -1e60, X[:, 1]), "too large.*units"),
    (np.where(np.arange(80) == 37, 1e-170, 0), "too small.*units"),
    (X[:, 1] * 1000 + 1.7e18, "rounding.*offset"),
    (np.arange(80) + 1_700_000_000_000_000_000, "rounding.*offset"),
    (np.where(Y == 0, 0.3, 0.1 + 0.2), "rounding.*leave it out"),
]


@pytest.mark.parametrize("name", MODELS)
def test_a_feature_that_floats_cannot_handle_is_refused_by_name(name):
    for column, cause in BEYOND_FLOATS:
        with pytest.raises(pr.PatrecError, match=f"^Feature “t” runs from .*{cause}"):
            MODELS[name].fit(np.c_[X, column], Y, feature_names=list("abct"))


@pytest.mark.parametrize("estimate", [pr.Gaussian.fit, pr.Mixture.fit])
def test_densities_refuse_such_a_feature_too(estimate):
    for column, cause in BEYOND_FLOATS:
        with pytest.raises(pr.PatrecError, match=f"^Feature 4 runs from .*{cause}"):
            estimate(np.c_[X, column])


@pytest.mark.parametrize("kind", [pr.Parzen, pr.MixtureBayes, pr.Euclidean])
def test_only_the_whole_table_needs_a_span_not_each_class(kind):
    rule = kind().fit([[0.3], [0.1 + 0.2], [0.3], [5], [6], [7]], list("AAABBB"))
    assert rule.predict([[0.3], [6]]).tolist() == ["A", "B"]


@pytest.mark.parametrize("steps", [[], [pr.Rank()], [pr.Forward(), pr.Standardise()], [pr.PCA()]])
def test_a_pipelines_true_error_ignores_an_offset(steps):
    def error(truth):
        return pr.true_error(pr.Pipeline(steps, pr.QDA()).fit(*truth.sample(80)), truth).value

    assert error(problem(1, 1e9)) == pytest.approx(error(problem()), abs=1e-6)


def test_pca_refuses_components_that_rounding_would_hide():
    table = pr.Stream(0).normal(200, 3) * [1, 1e18, 1]
    assert pr.PCA().fit(table).result_.matrix == pytest.approx(np.array([[0, 1, 0]]))
    with pytest.raises(pr.PatrecError, match=r"feature 2.*standard scaling"):
        pr.PCA(2).fit(table)


@pytest.mark.parametrize(("d", "unit"), [(4, 1e9), (30, 1e7)])
def test_pca_finds_the_small_components_beside_a_feature_in_huge_units(d, unit):
    table = pr.Stream(0).normal(200, d) @ pr.Stream(1).normal(d, d)
    table[:, 2] *= unit
    with mpmath.workdps(90):
        exact = mpmath.eigsy(mpmath.matrix(np.cov(table.T, bias=True)), eigvals_only=True)
    step = pr.PCA(d).fit(table)
    assert step.eigenvalues_ == pytest.approx([float(value) for value in exact][::-1], rel=1e-6)
    assert np.corrcoef(step.transform(table).T) == pytest.approx(np.eye(d), abs=1e-6)


@pytest.mark.parametrize("scale", [1, 1e-40])
@pytest.mark.parametrize("name", MODELS)
def test_far_queries_have_finite_scores(name, scale):
    far = np.outer([100, 1e18, -1e100], np.ones(3))
    model = MODELS[name].fit(X * scale, Y)
    assert np.isfinite(model.decision_function(far)).all()
    if hasattr(model, "predict_proba"):
        assert model.predict_proba(far).sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("name", sorted(MODELS.keys() - NEED_AN_ORIGIN))
def test_no_spread_is_split_in_the_middle_or_refused_with_a_remedy(name):
    model = pr.KNN(3) if name == "knn" else MODELS[name]
    try:
        outcome = model.fit([[3, 0], [3, 2], [8, 0], [8, 2]], list("AABB"))
    except pr.PatrecError as error:
        outcome = str(error)
    if isinstance(outcome, str):
        assert "shrinkage" in outcome
    else:
        assert model.predict([[5.4, 1], [5.6, 1]]).tolist() == ["A", "B"]


@pytest.mark.parametrize("name", DESIGNED)
def test_true_errors_and_roc_curves_ignore_units(name):
    def figures(truth):
        rule = catalogue()[name]().design(truth)
        return pr.true_error(rule, truth).value, true_roc(rule, truth).auc

    assert figures(problem(1e-8)) == pytest.approx(figures(problem()), abs=1e-6)
    if name not in NEED_AN_ORIGIN:
        assert figures(problem(1, 1e9)) == pytest.approx(figures(problem()), abs=1e-6)


@pytest.mark.parametrize(
    "estimate",
    [pr.Gaussian.fit, pr.Mixture.fit, pr.ParzenDensity, pr.KNNDensity, pr.HistogramDensity],
)
@pytest.mark.parametrize(("scale", "offset"), [(1e-8, 0), (1e30, 0), (1, 1e9)])
def test_a_density_follows_a_change_of_units(estimate, scale, offset):
    moved = X * scale + offset
    expected = estimate(X).logpdf(X) - 3 * np.log(scale)
    assert estimate(moved).logpdf(moved) == pytest.approx(expected, abs=1e-5)
