"""What people try next: data frames, NumPy scalars, other libraries' tools, and slips."""

import io
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import discriminant_analysis, linear_model, model_selection, pipeline, preprocessing

import patrec as pr
from patrec import features
from patrec.estimators.registry import catalogue
from patrec.evaluation.roc import empirical_roc, true_roc
from patrec.evaluation.splits import k_fold

FIRST = pr.Gaussian([6, 7], np.eye(2))
PROBLEM = pr.Problem([FIRST, pr.Gaussian([8, 8], [[2, 0.3], [0.3, 1]])])
X, Y = PROBLEM.sample(60)
FRAME, WORDS = pd.DataFrame(X, columns=["a", "b"]), np.array(["u", "v"])[Y]
FITTED = [kind for kind in catalogue().values() if kind.can_fit]
STEPS = list(features.catalogue().values())


def test_figures_tables_and_features_need_no_import_of_their_own(monkeypatch):
    for name in ("plot", "tables", "features"):
        monkeypatch.delattr(pr, name, raising=False)
        assert getattr(pr, name).__name__ == f"patrec.{name}"


@pytest.mark.parametrize("kind", FITTED + STEPS)
def test_settings_may_be_numpy_scalars(kind):
    def result(settings):
        made = kind(**settings).fit(X, Y)
        return made.transform(X) if kind in STEPS else made.scores(X)

    plain = {k: v for k, v in kind().get_params().items() if v is not None}
    assert result({k: np.array([v])[0] for k, v in plain.items()}) == pytest.approx(result(plain))


@pytest.mark.parametrize("kind", STEPS)
def test_steps_and_pipelines_refuse_a_frame_with_its_columns_swapped(kind):
    step, model = kind().fit(FRAME, WORDS), pr.Pipeline([kind()], pr.LDA()).fit(FRAME, WORDS)
    assert model.predict(FRAME).tolist() == model.predict(X).tolist()
    for method in (step.transform, model.transform, model.predict, model.predict_proba):
        with pytest.raises(pr.PatrecError, match="same order"):
            method(FRAME[["b", "a"]])


def test_a_frames_columns_name_the_features():
    flat = FRAME.assign(flat=1.0)
    assert "“flat”" in pr.LDA().fit(flat, WORDS).notes_[0]
    assert "“flat”" in pr.cross_validate(pr.LDA(), flat, WORDS).notes[0]
    assert set(pr.Pipeline([pr.Rank(2)], pr.LDA()).fit(flat, WORDS).feature_names_) == {"a", "b"}


@pytest.mark.parametrize("kind", STEPS)
def test_steps_work_in_scikit_learns_tools(kind):
    grid = {f"step__{name}": [value] for name, value in kind().get_params().items()}
    theirs = pipeline.Pipeline([("step", kind()), ("rule", pr.LDA())])
    search = model_selection.GridSearchCV(theirs, grid, cv=2, error_score="raise").fit(X, Y)
    ours = pr.Pipeline([kind()], pr.LDA()).fit(X, Y)
    assert search.predict(X).tolist() == ours.predict(X).tolist()
    assert pipeline.make_pipeline(kind()).fit(X, Y).transform(X) == pytest.approx(ours.transform(X))


def test_a_grid_search_reaches_the_classifier_in_a_pipeline():
    def means(model, name):
        search = model_selection.GridSearchCV(model, {name: np.arange(1, 12, 5)}, cv=2)
        return search.fit(FRAME, WORDS).cv_results_["mean_test_score"]

    ours = means(pr.Pipeline([pr.Standardise()], pr.KNN()), "classifier__k")
    theirs = means(pipeline.make_pipeline(preprocessing.StandardScaler(), pr.KNN()), "knn__k")
    assert ours == pytest.approx(theirs)
    assert len(set(ours)) > 1


def test_a_pipeline_has_posteriors_only_if_its_classifier_does():
    assert not hasattr(pr.Pipeline([pr.PCA()], pr.Fisher()), "predict_proba")


def test_a_pipeline_declares_what_its_classifier_can_do():
    model = pr.Pipeline([pr.PCA()], pr.Fisher())
    assert (model.can_fit, model.can_design, model.two_class) == (True, False, True)


def test_another_librarys_classifier_can_be_cross_validated():
    theirs = pr.cross_validate(discriminant_analysis.LinearDiscriminantAnalysis(), X, WORDS, 5)
    ours = pr.cross_validate(pr.LDA(), X, WORDS, k_fold(WORDS, 5))
    assert theirs.decisions.tolist() == ours.decisions.tolist()
    biased = linear_model.LogisticRegression(class_weight={1: 1e4, 2: 1})  # by the user's labels
    assert pr.cross_validate(biased, X, Y + 1, 2).confusion[0].tolist() == [30, 0, 0]


def test_results_can_be_pickled_and_formatted():
    rule = pr.QDA().fit(X, Y)
    for curve in (true_roc(rule, PROBLEM), empirical_roc(Y, rule.decision_function(X))):
        assert pickle.loads(pickle.dumps(curve)).point() == curve.point()
    error = pr.bayes_error(pr.Problem([pr.Gaussian(0, 1), pr.Gaussian(2, 1)]))
    assert f"{error:.1%}" == "15.9%"


def test_independent_features_are_fitted_by_their_means():
    assert pr.Bernoulli.fit([[0, 1], [1, 1]]).p.tolist() == [0.5, 1]
    assert pr.Exponential.fit([1, 2, 6]).scale.tolist() == [3]


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda: pr.LDA().fit(X, ["u", np.nan] * 30), "missing"),
        (lambda: pr.Rank().fit(X, pd.Series(["u", None] * 30)), "missing"),
        (lambda: empirical_roc([0, 0, np.nan], [1, 2, 3]), "missing"),
        (lambda: k_fold([0, 1, np.nan], 2), "missing"),
        (lambda: pr.LDA().fit(X, Y).score(X[:2], [0, np.nan]), "missing"),
        (lambda: pr.LDA().fit(X, [[1, 2], [3]] * 30), "one label for each row"),
        (lambda: pr.LDA().fit(X, WORDS).score(X, Y), "text for both"),
        (lambda: pr.Linear(V=np.array(1.0)).fit(X, Y), "list of numbers"),
        (lambda: pr.LDA().fit(np.array([["2020"], ["NaT"]], "M8[D]"), [0, 1]), "turn dates"),
        (lambda: pr.LDA().fit([[0, 1], [2, np.nan]], [0, 1]), r"\(NaN\) in row 2, column 2"),
        (lambda: pr.LDA().fit([[0], [-np.inf]], [0, 1]), "an infinity in row 2"),
        (lambda: pr.LDA().fit([[0], [2e200]], [0, 1]), r"2e\+200 in row 2.*too large.*units"),
        (lambda: pr.LDA(priors=pd.Series(list("vvu")).value_counts()).fit(X, WORDS), "of order"),
        (lambda: pr.LDA(priors=[[1], [2, 3]]).fit(X, Y, class_names=["u", "v"]), "equal rows"),
        (lambda: pr.Mixture.fit(X, 1, start=pr.Mixture([pr.Bernoulli([0.5] * 2)])), "no density"),
        (lambda: pr.Mixture.fit(X, 1, start=[FIRST]), "The start must be"),
        (lambda: pr.Problem(FIRST), "in a list"),
        (lambda: pr.Mixture(FIRST), "in a list"),
        (lambda: pr.chernoff(FIRST), "give a Problem"),
        (lambda: pr.Bernoulli.fit([0.5]), "0 or 1"),
        (lambda: pr.Exponential.fit([-1, 3]), "never negative"),
        (lambda: pr.Pipeline(pr.PCA(), pr.LDA()), "list of patrec's steps"),
        (lambda: pr.Pipeline([pr.PCA], pr.LDA), "list of patrec's steps"),
        (lambda: pr.Pipeline([], pr.LDA()).transform(X), "Call fit"),
        (lambda: pr.Pipeline([], pr.LDA()).design(PROBLEM), "Feature steps learn from a sample"),
        (lambda: pr.cross_validate(pr.LDA, X, Y), r"such as LDA\(\)"),
        (lambda: pr.cross_validate(linear_model.Ridge(), X, Y), "Use a classifier"),
        (lambda: pr.read_table("iris", header="no"), "True or False"),
        (lambda: pr.read_table("iris", sheet=1), "must be text"),
        (lambda: pr.read_table("iris", sep=";"), "no option “sep”.*delimiter"),
        (lambda: pr.read_table(FRAME), "file's name"),
        (lambda: pr.read_table(io.StringIO("1,a")), "file's name"),
    ],
)
def test_a_slip_is_refused_with_its_cause(slip, cause):
    with pytest.raises(pr.PatrecError, match=cause):
        slip()
