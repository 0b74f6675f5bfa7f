"""Feature steps against scikit-learn, closed forms and exhaustive search."""

import json
from itertools import combinations

import numpy as np
import pytest
from scipy import linalg
from sklearn import decomposition, metrics, preprocessing

from patrec import LDA, QDA, Euclidean, PatrecError, cross_validate, features
from patrec.cli import main
from patrec.estimators import registry
from patrec.features import (
    PCA,
    Backward,
    Chain,
    FeatureStep,
    FisherProjection,
    Floating,
    Forward,
    MinMax,
    Pipeline,
    Rank,
    Standardise,
    Transform,
    Whiten,
)
from patrec.tables import builtin

WINE = builtin.load("wine")
X, y = WINE.X, WINE.y


def scatters(X, y):
    within = sum(np.mean(y == k) * np.cov(X[y == k].T, bias=True) for k in set(y))
    return np.atleast_2d(within), np.atleast_2d(np.cov(X.T, bias=True) - within)


@pytest.mark.parametrize(
    ("step", "oracle"),
    [
        (Standardise(), preprocessing.StandardScaler()),
        (MinMax(), preprocessing.MinMaxScaler()),
        (PCA(3), decomposition.PCA(3, svd_solver="full")),
        (PCA(variance=0.9999), decomposition.PCA(0.9999, svd_solver="full")),
    ],
)
def test_new_rows_are_transformed_as_scikit_learn_does(step, oracle):
    ours, theirs = step.fit(X[::2]).transform(X[1::2]), oracle.fit(X[::2]).transform(X[1::2])
    np.testing.assert_allclose(ours, theirs, atol=1e-7)


def test_the_scree_plot_has_every_share():
    expected = decomposition.PCA(svd_solver="full").fit(X).explained_variance_ratio_
    np.testing.assert_allclose(PCA(1).fit(X).shares_, expected, atol=1e-12)


def test_whitening_gives_the_identity_and_drops_a_copy():
    step = Whiten()
    Z = step.fit_transform(np.column_stack([X, 2 * X[:, 0]]))
    np.testing.assert_allclose(np.cov(Z.T, bias=True), np.eye(13), atol=1e-9)
    assert "feature 14" in step.notes_[0]


def test_fisher_directions_are_the_generalised_eigenvectors():
    within, between = scatters(X, y)
    values, vectors = linalg.eigh(between, within)
    step = FisherProjection().fit(X, y)
    np.testing.assert_allclose(step.eigenvalues_, values[:-3:-1])
    np.testing.assert_allclose(np.abs(step.result_.matrix), np.abs(vectors.T[:-3:-1]), rtol=1e-6)
    assert "offers 2" in FisherProjection(5).fit(X, y).notes_[0]


def test_the_measures_have_their_closed_forms():
    # Means 1 and 6, variances 1 and 4; then a feature with ties, one constant, one without spread.
    table, labels = [[0, 1, 7, 0], [2, 2, 7, 0], [4, 2, 7, 1], [8, 3, 7, 1]], [0, 0, 1, 1]
    fisher, auc, distance = (
        Rank(by=by).fit(table, labels).scores_ for by in ("fisher", "auc", "bhattacharyya")
    )
    assert fisher[:3] == pytest.approx([5, 2, 0])
    assert auc.tolist() == [1, 0.875, 0.5, 1]
    assert distance[[0, 2]] == pytest.approx([25 / 20 + np.log(5 / 4) / 2, 0])
    assert fisher.argmax() == distance.argmax() == 3


def test_auc_of_several_classes_is_the_mean_over_pairs():
    pairs = [np.isin(y, pair) for pair in combinations(range(3), 2)]
    areas = np.array([[metrics.roc_auc_score(y[rows], x[rows]) for x in X.T] for rows in pairs])
    expected = np.maximum(areas, 1 - areas).mean(axis=0)
    np.testing.assert_allclose(Rank(by="auc").fit(X, y).scores_, expected)


def test_floating_and_backward_search_find_the_pair_that_forward_search_misses():
    rng = np.random.default_rng(0)
    labels, (shared, a, b, c) = np.arange(400) % 2, rng.normal(size=(4, 400))
    table = np.column_stack([labels + a, 5 * shared + labels, 5 * shared + 0.1 * b, c + labels / 2])

    def trace(pair):
        return np.trace(np.linalg.solve(*scatters(table[:, pair], labels)))

    assert max(combinations(range(4), 2), key=trace) == (1, 2)
    for by in ("scatter", "bhattacharyya"):
        found = [
            set(kind(2, by).fit(table, labels).selected_) for kind in (Forward, Backward, Floating)
        ]
        assert found == [{0, 3}, {1, 2}, {1, 2}]


def test_bhattacharyya_sees_a_difference_in_spread_that_scatter_cannot():
    rng = np.random.default_rng(1)
    labels, noise = np.arange(600) % 2, rng.normal(size=(600, 2))
    table = np.column_stack([noise[:, 0] + 0.5 * labels, noise[:, 1] * (1 + 4 * labels)])
    assert Forward(1).fit(table, labels).selected_ == (0,)
    assert Forward(1, "bhattacharyya").fit(table, labels).selected_ == (1,)


@pytest.mark.parametrize("name", [name for name in features.catalogue() if name != "pca"])
def test_units_offsets_and_constant_columns_change_no_decision(name):
    changed = np.column_stack([(X + 1e6) * np.logspace(-8, 8, 13), np.full(len(X), 0.1)])
    plain, hard = (Pipeline([features.parse(name)], Euclidean()).fit(Z, y) for Z in (X, changed))
    if hasattr(step := plain.chain_.steps[0], "selected_"):
        assert hard.chain_.steps[0].selected_ == step.selected_
    else:
        np.testing.assert_array_equal(hard.predict(changed), plain.predict(X))


def test_a_chain_is_one_affine_map_and_names_its_outputs():
    steps = [Standardise(), Rank(5), MinMax(), PCA(2)]
    chain = Chain.fit(steps, X, y, feature_names=WINE.feature_names)
    np.testing.assert_allclose(chain.affine(X), chain.transform(X), atol=1e-12)
    assert chain.feature_names == ("PC 1", "PC 2")
    assert chain.steps[2].feature_names_[0] == "flavanoids"
    assert not hasattr(steps[0], "result_")


@pytest.mark.parametrize("classifier", [LDA(), QDA(), Euclidean()])
def test_a_pipeline_s_rule_is_a_polynomial_in_the_original_features(classifier):
    model = Pipeline([MinMax(), PCA(3)], classifier).fit(X, y)
    np.testing.assert_array_equal(model.predict(X), model.classifier_.predict(model.transform(X)))
    gap = model.rule_.quadratic().scores(X) - model.scores(X)
    np.testing.assert_allclose(gap - gap[:, :1], 0, atol=1e-8)


class Squares(Transform):
    names = ("square 1", "square 2")

    def __call__(self, X):
        return X**2


class Square(FeatureStep):
    name, title = "square", "Squares"

    def _fit(self, sample):
        return Squares()


def rings():
    labels, angles = np.arange(60) % 2, np.arange(60)
    return (1 + labels + angles % 3 / 9)[:, None] * np.c_[np.cos(angles), np.sin(angles)], labels


def test_a_nonlinear_step_lets_a_line_separate_rings_in_every_fold():
    model = Pipeline([Square(), Standardise()], LDA())
    assert cross_validate(LDA(), *rings(), 5).error > 0.3
    assert cross_validate(model, *rings(), 5).error == 0
    assert model.fit(*rings()).chain_.affine is None
    assert model.rule_.quadratic() is None
    assert model.get_feature_names_out(["a", "b"]).tolist() == ["square 1", "square 2"]


def test_the_command_takes_a_nonlinear_step(monkeypatch, tmp_path, capsys):
    monkeypatch.setitem(registry.catalogue("features"), "square", Square)
    rows = (f"{a},{b},{'ab'[k]}\n" for (a, b), k in zip(*rings(), strict=True))
    (file := tmp_path / "rings.csv").write_text("u,v,class\n" + "".join(rows))
    assert main(["evaluate", str(file), "--steps", "square", "--classifiers", "lda", "--json"]) == 0
    assert [each["errors"] for each in json.loads(capsys.readouterr().out)["results"]] == [0]


def test_the_menu_runs_from_scaling_to_selection():
    names = "standard min-max whiten pca fisher rank forward backward floating"
    assert list(features.catalogue()) == names.split()


@pytest.mark.parametrize(("kind", "first"), [(Forward, 1), (Backward, 13), (Floating, 1)])
def test_each_round_of_a_search_gives_its_set_and_its_criterion(kind, first):
    search = kind(3)
    steps = [*filter(None, search.fitting(X, y, feature_names=WINE.feature_names))]
    for step in steps:
        trace = np.trace(np.linalg.solve(*scatters(step.result(X), y)))
        assert step.measures == {"Scatter criterion": pytest.approx(trace)}
    assert len(steps[0].result.names) == first
    assert ", ".join(search.feature_names_) in steps[-1].caption


def test_a_pipeline_pauses_within_a_long_round():
    table = np.random.default_rng(0).normal(size=(200, 80))
    work = (Pipeline([Backward(n)], LDA()).fitting(table, np.arange(200) % 2) for n in (80, 79))
    no_round, one_round = (list(each).count(None) for each in work)
    assert one_round - no_round > 5


def test_lda_loses_nothing_by_the_fisher_projection():
    projected = Pipeline([FisherProjection()], LDA()).fit(X, y).predict_proba(X)
    np.testing.assert_allclose(projected, LDA().fit(X, y).predict_proba(X), atol=1e-9)


@pytest.mark.parametrize("kind", features.catalogue().values())
def test_every_setting_is_declared_and_its_default_can_be_typed(kind):
    step = kind()
    assert {option.name for option in kind.options} == set(step.get_params())
    settings = "".join(f":{o.name}={o.write(getattr(step, o.name))}" for o in kind.options)
    assert features.parse(kind.name + settings).get_params() == step.get_params()


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda: features.parse("pcb"), "no step “pcb”"),
        (lambda: features.parse("pca:k=2"), "takes components="),
        (lambda: Rank(0).fit(X, y), "at least 1"),
        (lambda: Rank().fit(X), "two classes"),
        (lambda: PCA().fit(np.ones((5, 2))), "constant"),
        (lambda: PCA().transform(X), "fit first"),
        (lambda: PCA().fit(X).transform(X[:, :2]), "2 features"),
    ],
)
def test_mistakes_are_named(action, cause):
    with pytest.raises(PatrecError, match=cause):
        action()
