"""What theory promises, on seeded random problems, against optimisers and other libraries."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, spatial, stats
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KernelDensity, KNeighborsClassifier

import patrec as pr
from patrec.distributions.em import em_steps
from patrec.estimators.registry import catalogue
from patrec.theory.linear import criteria, linear_error

seeds = pytest.mark.parametrize("seed", range(4))


def random_problem(seed, classes=2, d=3, loss=None):
    rng = np.random.default_rng(seed)
    roots = rng.normal(size=(classes, d, d))
    parts = [pr.Gaussian(rng.normal(size=d), A @ A.T + 0.2 * np.eye(d)) for A in roots]
    return pr.Problem(parts, rng.uniform(0.3, 1, classes), loss)


def least(function, size):
    starts = np.random.default_rng(0).normal(size=(3, size))
    return min(optimize.minimize(function, start).fun for start in starts)


@seeds
def test_closed_forms_match_a_numerical_optimiser(seed):
    problem = random_problem(seed)
    for kind, value in [
        (pr.Fisher, lambda V: -criteria(V, problem).fisher),
        (pr.PriorWeighted, lambda V: -criteria(V, problem).prior_weighted),
        (pr.LeastSquares, lambda V: criteria(V, problem).mse),
    ]:
        assert value(kind().design(problem).coef_[0]) == pytest.approx(least(value, 3), abs=1e-6)


@seeds
@pytest.mark.parametrize("priors", [(1, 1), (1, 12)])
def test_no_optimiser_beats_the_minimum_error_line(seed, priors):
    problem = pr.Problem(random_problem(seed).distributions, priors)
    rule = pr.MinimumError().design(problem)
    found = least(lambda w: linear_error(w[:3], w[3], problem), 4)
    assert linear_error(rule.coef_, rule.intercept_[0], problem) <= found + 1e-9


@pytest.mark.parametrize(
    "kind",
    [pr.LDA, pr.QDA, pr.Mahalanobis, pr.Fisher, pr.LeastSquares, pr.MinimumError, pr.Logistic],
)
def test_an_affine_map_changes_no_decision(kind):
    X, y = random_problem(1).sample(200)
    moved = X @ np.array([[2, 1, 0], [0, 1, 3], [1, 0, 1]]) * [1e-6, 1, 1e6] + [1, 100, 0]
    assert (kind().fit(X, y).predict(X) == kind().fit(moved, y).predict(moved)).all()


@pytest.mark.parametrize("kind", [kind for kind in catalogue().values() if kind.can_fit])
def test_maps_polynomials_and_posteriors_agree_with_the_scores(kind):
    X, y = random_problem(2, 2 if kind.two_class else 3, 2).sample(200)
    rule, xs, ys = kind().fit(np.abs(X), y), np.linspace(-1, 60, 41), np.linspace(-1, 4, 23)
    points = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    mapped = rule.grid_scores(xs, ys).reshape(-1, len(points)).T
    if kind is pr.KNN:
        assert (mapped.argmax(axis=1) == rule.predict(points)).all()
    else:
        assert_allclose(mapped, rule.scores(points), 1e-8, 1e-9)
    if (g := rule.rule_.quadratic()) is not None:
        assert (g.scores(points).argmax(axis=1) == rule.predict(points)).all()
    if hasattr(rule, "predict_proba"):
        assert_allclose(rule.predict_proba(points).sum(axis=1), 1)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("seed", range(8))
def test_bayes_takes_the_least_expected_loss_whatever_the_loss(seed, classes):
    problem = random_problem(seed, classes, loss=pr.Stream(seed).uniform(classes, classes))
    X, rule = problem.sample(300)[0], pr.Bayes().design(problem)
    risks = problem.posterior(X) @ problem.loss
    assert (rule.predict(X) == risks.argmin(axis=1)).all()
    if classes == 2:
        assert (rule.rule_.quadratic().scores(X).argmax(axis=1) == risks.argmin(axis=1)).all()
    assert ((pr.Reject(rule, 0.4).predict(X) == -1) == (risks.min(axis=1) > 0.4)).all()


@seeds
@pytest.mark.parametrize("covariance", ["full", "diagonal", "spherical"])
def test_the_likelihood_never_falls_in_em(seed, covariance):
    X = random_problem(seed, 3).sample(40)[0].round()
    history = [step.log_likelihood for step in em_steps(X, 5, covariance, seed=seed)]
    assert np.diff(history).min() > -1e-7


@pytest.mark.parametrize("kind", [pr.LDA, pr.QDA])
@pytest.mark.parametrize("settings", [{}, {"unbiased": True, "priors": [1, 2, 3]}])
def test_leave_one_out_equals_refitting(kind, settings):
    X, y = random_problem(3, 3).sample(45)
    refits = [kind(**settings).fit(np.delete(X, i, 0), np.delete(y, i)) for i in range(45)]
    expected = [rule.predict([x])[0] for rule, x in zip(refits, X, strict=True)]
    assert kind(**settings).leave_one_out(X, y).tolist() == expected


@pytest.mark.parametrize("rate", [0.3, 0.01, 1e-6])
def test_neyman_pearson_meets_its_rate(rate):
    problem = pr.Problem([pr.Gaussian(np.zeros(3), s * np.eye(3)) for s in (1, 4)])
    rule = pr.NeymanPearson(rate).design(problem)
    assert rule.threshold_ == pytest.approx(
        3 / 8 * stats.chi2.isf(rate, 3) - 3 * np.log(2), abs=1e-6
    )


def test_neyman_pearson_stays_within_its_rate_on_other_families():
    lumps = pr.Mixture([pr.Gaussian(-2, 1), pr.Gaussian(2, 1)])
    for classes in ([lumps, pr.Gaussian(0, 1)], [pr.Bernoulli([0.2] * 5), pr.Bernoulli([0.7] * 5)]):
        rule = pr.NeymanPearson(0.1).design(pr.Problem(classes))
        assert 0.05 < rule.predict(classes[0].sample(200_000)).mean() <= 0.1


@pytest.mark.parametrize(("d", "k"), [(1, 1), (2, 5), (3, 40), (20, 3)])
def test_neighbours_are_exact(d, k):
    problem = random_problem(d, 3, d)
    (X, y), Q = problem.sample(1500), problem.sample(1200, stream=1)[0]
    expected = KNeighborsClassifier(k).fit(X, y).predict_proba(Q)
    assert_allclose(pr.KNN(k).fit(X, y).predict_proba(Q), expected, atol=1e-8)


def test_estimated_densities_match_other_libraries():
    X, Q = pr.Stream(0).normal(200, 2), pr.Stream(1).normal(50, 2)
    assert_allclose(
        pr.ParzenDensity(X, 0.4).logpdf(Q), KernelDensity(bandwidth=0.4).fit(X).score_samples(Q)
    )
    radius = spatial.KDTree(X).query(Q, 7)[0][:, -1]
    assert_allclose(pr.KNNDensity(X, 7).pdf(Q), 7 / (200 * np.pi * radius**2))
    heights, edges = np.histogram(X[:, 0], 9, density=True)
    assert_allclose(pr.HistogramDensity(X[:, 0], 9).pdf((edges[1:] + edges[:-1]) / 2), heights)


@pytest.mark.parametrize("penalty", [0, 5])
def test_logistic_matches_scikit_learn(penalty):
    X, y = random_problem(0, 3).sample(200)
    weights = np.full(200, 1 / (penalty or 1e-15))  # against its own penalty, which is 1
    oracle = LogisticRegression(tol=1e-12, max_iter=10**5).fit(X, y, sample_weight=weights)
    assert_allclose(
        pr.Logistic(penalty).fit(X, y).predict_proba(X), oracle.predict_proba(X), atol=1e-5
    )


@pytest.mark.parametrize("mode", ["online", "batch"])
def test_the_perceptron_separates_or_keeps_its_best(mode):
    apart = pr.Problem([pr.Gaussian(m, np.eye(2)) for m in ([0, 0], [9, 0], [0, 9])])
    assert pr.Perceptron(mode).fit(*apart.sample(90)).score(*apart.sample(90)) == 1
    X, y = random_problem(2).sample(90)
    rule = pr.Perceptron(mode, updates=50).fit(X, y)
    assert (rule.predict(X) != y).sum() == min(len(step.wrong) for step in rule.steps(X, y))
    assert "Stopped" in rule.notes_[0]


@pytest.mark.parametrize(("classes", "d", "updates"), [(2, 2, 300), (4, 3, 300), (3, 120, 500)])
def test_the_perceptron_is_the_textbook_loop_with_a_pocket(classes, d, updates):
    X, y = pr.Stream(d).normal(600, d), np.arange(600) % classes
    Z = np.c_[(X - X.mean(axis=0)) / X.std(axis=0), np.ones(600)]
    W, history, i = np.zeros((classes, d + 1)), [], 0
    while len(history) <= updates:
        if (winner := (W @ Z[i]).argmax()) != y[i]:
            history.append(Z @ W.T)
            W[y[i]] += Z[i]
            W[winner] -= Z[i]
        i = (i + 1) % 600
    best = max(history, key=lambda scores: (scores.argmax(axis=1) == y).sum())
    assert_allclose(pr.Perceptron(updates=updates).fit(X, y).scores(X), best, atol=1e-9)
    last = pr.Perceptron(pocket=False, updates=updates).fit(X, y)
    assert_allclose(last.scores(X), history[-1], atol=1e-9)


def test_a_larger_sample_extends_a_smaller_and_follows_the_priors():
    problem = random_problem(0, 4)
    X, y = problem.sample(1000)
    assert_allclose(problem.sample(333)[0], X[:333], rtol=1e-12)
    assert np.abs(np.bincount(y) - 1000 * problem.priors).max() < 1
    assert stats.kstest(pr.Stream(5).normal(5000, 4).ravel(), "norm").pvalue > 0.01
