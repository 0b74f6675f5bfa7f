"""Every classifier that can be fitted is a scikit-learn estimator."""

import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn.metrics import RocCurveDisplay, roc_auc_score
from sklearn.model_selection import GridSearchCV, TunedThresholdClassifierCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.utils.estimator_checks import (
    check_estimator,
    check_transformer_get_feature_names_out,
    check_transformer_get_feature_names_out_pandas,
)

import patrec as pr
from patrec import features
from patrec.estimators.registry import catalogue

CLASSIFIERS = [kind for kind in catalogue().values() if kind.can_fit]
FITTED = pytest.mark.parametrize("kind", CLASSIFIERS)
TRANSFORMERS = [
    *(kind() for kind in features.catalogue().values()),
    pr.Pipeline([pr.Standardise()], pr.LDA()),
    pr.Pipeline([pr.PCA()], pr.Euclidean()),
]
EXCEPTIONS = {"check_estimators_unfitted": "it wants scikit-learn's own exception class"}
OWN = {
    pr.BernoulliBayes: {"check_classifiers_train": "real-valued blobs do not survive binarizing"},
    pr.ExponentialBayes: {"check_decision_proba_consistency": "it fits on negative values"},
    pr.Pipeline: {
        "check_do_not_raise_errors_in_init_or_set_params": "it checks its parts at once",
        "check_no_attributes_set_in_init": "it takes its classifier's title",
    },
}


@pytest.mark.parametrize("model", [*(kind() for kind in CLASSIFIERS), *TRANSFORMERS], ids=repr)
@pytest.mark.filterwarnings("always:A column-vector y")
@pytest.mark.filterwarnings("ignore:Estimator .* does not inherit")
@pytest.mark.filterwarnings("ignore:PatrecError occurred during set_params .* on Pipeline")
def test_check_estimator_passes(model):
    expected = EXCEPTIONS | OWN.get(type(model), {})
    results = check_estimator(model, expected_failed_checks=expected, on_skip=None, on_fail=None)
    assert len(results) > 40
    assert not {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}


@FITTED
def test_a_grid_search_over_a_pipeline_finds_a_good_rule(kind):
    X, y = pr.Problem([pr.Exponential([9, 0.1]), pr.Exponential([0.1, 9])]).sample(90)
    step = kind.__name__.lower()
    grid = {f"{step}__{name}": [value] for name, value in kind().get_params().items()}
    search = GridSearchCV(make_pipeline(MinMaxScaler(), kind()), grid, cv=2, error_score="raise")
    assert search.fit(X, y).best_score_ > 0.55


def test_a_data_frame_with_its_columns_swapped_is_refused():
    frame = pd.DataFrame({"a": [0, 1, 5, 6], "b": [1, 0, 0, 1]})
    rule = pr.Euclidean().fit(frame, [0, 0, 1, 1])
    assert rule.predict(frame).tolist() == [0, 0, 1, 1]
    with pytest.raises(pr.PatrecError, match="same order"):
        rule.predict(frame[["b", "a"]])


@pytest.mark.parametrize("classifier", [pr.LDA(), pr.Euclidean()], ids=repr)
def test_a_pipeline_has_an_roc_curve_and_a_tuned_threshold(classifier):
    X, y = pr.Problem([pr.Gaussian([m, 0], [[1, 0], [0, 9]]) for m in (0, 2)]).sample(200)
    model = pr.Pipeline([pr.Standardise()], classifier).fit(X, y)
    shown = RocCurveDisplay.from_estimator(model, X, y, ax=Figure().subplots())
    assert shown.roc_auc == pytest.approx(roc_auc_score(y, model.decision_function(X)))
    assert TunedThresholdClassifierCV(model, cv=2).fit(X, y).score(X, y) > 0.75


@pytest.mark.parametrize("model", TRANSFORMERS, ids=repr)
def test_output_features_are_named_as_scikit_learn_asks(model):
    check_transformer_get_feature_names_out(type(model).__name__, model)
    check_transformer_get_feature_names_out_pandas(type(model).__name__, model)


def test_a_frames_column_names_follow_its_features_through_every_step():
    frame, y = pd.DataFrame({"noise": [1, 0, 0, 1], "size": [0, 1, 5, 6]}), [0, 0, 1, 1]
    ours = pr.Pipeline([pr.Standardise(), pr.Rank(count=1)], pr.LDA()).fit(frame, y)
    theirs = make_pipeline(MinMaxScaler(), pr.Rank(count=1)).fit(frame, y)
    assert list(ours.get_feature_names_out()) == list(theirs.get_feature_names_out()) == ["size"]
    for model in (ours, pr.Reject(ours, 0.1), pr.KNN(k=1).fit(frame, y), pr.PCA().fit(frame)):
        assert model.feature_names_in_.tolist() == ["noise", "size"]
    assert not hasattr(ours.fit(frame.to_numpy(), y), "feature_names_in_")
    assert ours.get_feature_names_out(["a", "b"]).tolist() == ["b"]
