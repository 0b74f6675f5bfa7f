from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import patrec as pr
from patrec import LDA, QDA, Bayes, Bernoulli, Exponential, Gaussian, PatrecError, Problem
from patrec.estimators.registry import catalogue
from patrec.evaluation.truth import bayes_error, bayes_risk, error_steps, true_error
from tests.unit.error_oracles import SEEDS, BlackBox, random_problem

Q1 = stats.norm.sf(1)


def rule_of(predict):
    return SimpleNamespace(predict=predict)


def round_classes(*means):
    return [Gaussian(mean, np.eye(len(mean))) for mean in means]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("classes", "d"), [(2, 1), (2, 2), (2, 5), (3, 2)])
def test_no_rule_beats_the_bayes_error_or_the_bayes_risk(seed, classes, d):
    plain = random_problem("plain", seed, classes, d)
    loss = np.random.default_rng(seed).uniform(0.2, 3, (classes, classes)) * (1 - np.eye(classes))
    problem = Problem(plain.distributions, plain.priors, loss)
    least_error, least_risk = bayes_error(problem), bayes_risk(problem)
    X, y = problem.sample(120, seed)
    tried = 0
    for kind in catalogue().values():
        for make in (lambda c: c.design(problem)), (lambda c: c.fit(X, y)):
            try:
                rule = make(kind())
            except PatrecError:
                continue
            found = true_error(rule, problem, 0.01)
            assert found.error >= least_error.value - found.tolerance - least_error.tolerance
            assert found.risk >= least_risk.value - found.risk_tolerance - least_risk.tolerance
            np.testing.assert_allclose(found.confusion.sum(axis=1), 1)
            tried += 1
    assert tried >= 10


@pytest.mark.parametrize(
    ("means", "priors", "expected"),
    [
        ([(-1, -1), (-1, 1), (1, -1), (1, 1)], None, 1 - (1 - Q1) ** 2),
        ([(-2, 0), (0, 0), (2, 0)], None, 4 * Q1 / 3),
        (
            [(-2, 0), (0, 0), (2, 0)],
            [1, np.exp(-2), 1],
            (2 * stats.norm.sf(2) + np.exp(-2)) / (2 + np.exp(-2)),
        ),
        ([(0, 0), (0, 0), (0, 2)], None, (1 + 2 * Q1) / 3),
        ([(0, 0), (0, 0), (0, 0)], None, 2 / 3),
        ([(0, 0), (0, 0)], None, 1 / 2),
        ([(0, 0), (1, 5), (2, 0)], [1, 0, 1], Q1),
        ([(0, 0), (2, 0)], [0, 1], 0),
        ([(0, 0)], None, 0),
        ([(0, 0), (1e6, 0), (0, 1e6)], None, 0),
        ([(2 * i, 2 * j) for i in range(3) for j in range(3)], None, 1 - (1 - 4 * Q1 / 3) ** 2),
        ([(2 * i, 2 * j) for i in range(4) for j in range(4)], None, 1 - (1 - 3 * Q1 / 2) ** 2),
    ],
)
def test_symmetric_and_degenerate_layouts_have_their_closed_forms(means, priors, expected):
    problem = Problem(round_classes(*means), priors)
    found = bayes_error(problem)
    assert abs(found.value - expected) <= found.tolerance
    assert found.tolerance <= (1e-6 if len(means) < 10 else 1e-4)


def test_rings_about_one_centre_have_their_closed_form():
    problem = Problem([Gaussian([0, 0], v * np.eye(2)) for v in (1, 4, 16)])
    inner = np.log(4) * 4 / 3  # Half the squared radius of the first boundary.
    expected = 2 * (np.exp(-inner) + 1 - np.exp(-inner / 4)) / 3
    for rule in Bayes().design(problem), BlackBox(Bayes().design(problem)):
        found = true_error(rule, problem)
        assert abs(found.value - expected) <= found.tolerance <= 1e-4


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(("units", "offset"), [([1e-8, 1e-8], 0), ([1e-8, 1e8], 0), ([1, 1], 1e9)])
def test_units_and_offsets_change_nothing(classes, units, offset):
    problem = random_problem("plain", 0, classes, 2)
    moved = Problem(
        [
            Gaussian(g.mean * units + offset, g.cov * np.outer(units, units))
            for g in problem.distributions
        ],
        problem.priors,
    )
    expected = bayes_error(problem).value
    assert bayes_error(moved).value == pytest.approx(expected, abs=1e-6)
    assert true_error(BlackBox(Bayes().design(moved)), moved).value == pytest.approx(
        expected, abs=1e-4
    )


@pytest.mark.parametrize("wrap", [lambda rule: rule, BlackBox])
def test_a_class_missing_from_the_sample_is_always_mistaken(wrap):
    problem = Problem(round_classes((0, 0), (0, 9), (2, 0)))
    X = [[0, 1], [0, -1], [2, 1], [2, -1]]
    found = true_error(wrap(pr.Euclidean().fit(X, [0, 0, 2, 2])), problem)
    expected = [[1 - Q1, 0, Q1], [1 - Q1, 0, Q1], [Q1, 0, 1 - Q1]]
    np.testing.assert_allclose(found.confusion, expected, atol=1e-5)


def test_another_librarys_rule_and_named_labels_work():
    problem = random_problem("plain", 0, 3, 2)
    X, y = problem.sample(300)
    expected = true_error(LDA().fit(X, y), problem).value
    named = np.array(problem.names)[y]
    assert true_error(LDA().fit(X, named), problem).value == pytest.approx(expected)
    for labels in y, y.astype(float), named:
        found = true_error(LinearDiscriminantAnalysis().fit(X, labels), problem, 1e-3)
        assert abs(found.value - expected) <= found.tolerance <= 1e-3


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("d", [1, 2])
def test_a_strip_too_narrow_to_resolve_is_owned_up_to(seed, d):
    rng = np.random.default_rng(seed)
    start, width = rng.uniform(-2, 2), 10 ** rng.uniform(-5, -2)
    problem = Problem(round_classes([0] * d, [0] * d), [1, 0])
    found = true_error(rule_of(lambda X: np.abs(X[:, 0] - start - width / 2) < width / 2), problem)
    assert abs(found.value - np.diff(stats.norm.cdf([start, start + width]))[0]) <= found.tolerance


@pytest.mark.parametrize("d", [1, 2])
def test_a_rule_that_guesses_is_wrong_half_of_the_time(d):
    rng = np.random.default_rng(0)
    found = true_error(
        rule_of(lambda X: rng.integers(0, 2, len(X))), Problem(round_classes([0] * d, [3] * d))
    )
    assert abs(found.value - 0.5) <= found.tolerance <= 0.01


def test_a_gaussian_class_beside_an_exponential_one():
    found = true_error(
        rule_of(lambda X: X[:, 1] > 1), Problem([*round_classes((0, 0)), Exponential([1, 2])])
    )
    assert abs(found.value - (Q1 + 1 - np.exp(-0.5)) / 2) <= found.tolerance <= 1e-4


@pytest.mark.parametrize(("d", "method"), [(15, "sum over every pattern"), (17, "simulation")])
def test_a_majority_vote_of_binary_features_errs_as_the_binomial_says(d, method):
    found = bayes_error(Problem([Bernoulli([0.3] * d), Bernoulli([0.7] * d)]), 5e-3)
    assert found.method.startswith(method)
    assert abs(found.value - stats.binom.sf(d // 2, d, 0.3)) <= found.tolerance + 1e-15


def test_a_sum_of_many_exponential_features_errs_as_the_gamma_law_says():
    found = bayes_error(Problem([Exponential([1] * 30), Exponential([9] * 30)]))
    cut = 30 * np.log(9) * 9 / 8
    expected = (stats.gamma.sf(cut, 30) + stats.gamma.cdf(cut / 9, 30)) / 2
    assert found.value == pytest.approx(expected, rel=1e-9, abs=0)


@pytest.mark.parametrize(("d", "tolerance"), [(2, 1e-12), (4, 1e-5)])
def test_steps_tighten_and_stop_even_when_the_tolerance_is_out_of_reach(d, tolerance):
    problem, sizes = random_problem("plain", 0, 3, d), []
    rule = QDA().design(problem)
    watched = rule_of(lambda X: sizes.append(len(X)) or rule.predict(X))
    steps = list(error_steps(watched, problem, tolerance))
    tolerances = [step.tolerance for step in steps]
    assert 5 < len(steps) <= 401
    assert tolerances == sorted(tolerances, reverse=True)
    assert max(sizes) < 50_000
    assert all(
        abs(step.value - steps[-1].value) <= step.tolerance + tolerances[-1] for step in steps
    )


@pytest.mark.parametrize(
    ("rule", "tolerance", "cause"),
    [
        (QDA(), None, "fit or design first"),
        (QDA, None, "fitted classifier"),
        ("qda", None, "fitted classifier"),
        (LDA().fit([[0], [1], [4], [5]], [0, 0, 1, 1]), None, "1 features, but the problem has 2"),
        (pr.Euclidean().fit([[0, 0], [1, 1]], [1, 2]), None, "label “2”"),
        (rule_of(lambda X: np.sign(X[:, 0])), None, "label “-1.0”"),
        (rule_of(lambda X: X[:, 0] * np.nan), None, "label “nan”"),
        (rule_of(lambda X: X), None, "one label for each row"),
        (rule_of(lambda X: X[:, 0] > 0), 0, "tolerance must be"),
        (rule_of(lambda X: X[:, 0] > 0), np.nan, "tolerance must be"),
    ],
)
def test_a_refusal_names_its_cause(rule, tolerance, cause):
    with pytest.raises(PatrecError, match=cause):
        true_error(rule, Problem(round_classes((0, 0), (1, 1))), tolerance)


@pytest.mark.parametrize(("d", "within"), [(1, 1e-4), (2, 1e-4), (3, 1e-3)])
@pytest.mark.parametrize("cost", [0.05, 0.499, 0.6])
def test_rejections_have_their_own_column_and_cost(d, within, cost):
    problem = Problem(round_classes(np.zeros(d), np.full(d, 2 / d**0.5)))
    found = true_error(pr.Reject(Bayes().design(problem), cost), problem)
    band = max(np.log((1 - cost) / cost) / 2, 0)  # How far from the middle it starts to answer.
    wrong, right = stats.norm.sf(1 + band), stats.norm.cdf(1 - band)
    rejected = 1 - wrong - right
    assert abs(found.error - wrong) <= found.tolerance <= within
    assert abs(found.risk - wrong - cost * rejected) <= found.risk_tolerance
    assert found.rejected == pytest.approx(rejected, abs=within)
    expected = [[right, wrong, rejected], [wrong, right, rejected]]
    np.testing.assert_allclose(found.confusion, expected, atol=2 * within)


@pytest.mark.parametrize("rows", [20, 3000])
def test_one_nearest_neighbour_on_a_line_errs_as_its_cells_say(rows):
    problem = Problem(round_classes([0], [2]))
    X, y = problem.sample(rows)
    order = X[:, 0].argsort()
    edges = np.array([-np.inf, *np.convolve(X[order, 0], [0.5, 0.5], "valid"), np.inf])
    expected = sum(np.diff(stats.norm.cdf(edges, 2 * k))[y[order] != k].sum() for k in (0, 1)) / 2
    found = true_error(pr.KNN(k=1).fit(X, y), problem)
    assert abs(found.value - expected) <= found.tolerance <= 5e-3


@pytest.mark.parametrize("kind", ["plain", "thin"])
def test_fitted_logistic_and_mixture_rules_reach_four_decimals(kind):
    problem = random_problem(kind, 1, 3, 2)
    X, y = problem.sample(300)
    logistic = pr.Logistic().fit(X, y)
    exact, searched = true_error(logistic, problem), true_error(BlackBox(logistic), problem)
    assert exact.tolerance <= 1e-6
    assert abs(exact.value - searched.value) <= searched.tolerance <= 1e-4
    assert true_error(pr.MixtureBayes(components=2).fit(X, y), problem).tolerance <= 1e-4
