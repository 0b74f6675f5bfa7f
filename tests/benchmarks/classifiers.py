"""Fit + predict beside scikit-learn at its fastest ordinary settings, and leave-one-out.

Arguments, if any, choose the classifiers whose titles hold them.
"""

import sys
import warnings
from functools import cache, partial
from itertools import islice

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, Perceptron, RidgeClassifier
from sklearn.mixture import GaussianMixture
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.naive_bayes import BernoulliNB, GaussianNB
from sklearn.neighbors import KernelDensity, KNeighborsClassifier, NearestCentroid

import patrec as pr
from patrec.distributions.em import em_steps
from patrec.evaluation.splits import leave_one_out
from tests.benchmarks._report import Row, report
from tests.benchmarks._timing import one_core, race, sample

SIZES = (300, 2), (5_000, 50), (200_000, 2), (200_000, 50)
BANDWIDTH = 0.5
cached_sample = cache(sample)


class KernelBayes:
    """Parzen's rule from scikit-learn's parts. One leaf is fastest, and in many dimensions only
    that is exact."""

    def fit(self, X, y):
        density = partial(KernelDensity, bandwidth=BANDWIDTH, leaf_size=len(X), breadth_first=False)
        self.parts = [(density().fit(X[y == k]), np.mean(y == k)) for k in np.unique(y)]
        return self

    def predict(self, X):
        return np.argmax([p.score_samples(X) + np.log(prior) for p, prior in self.parts], axis=0)


# Ours, and the baselines of which the fastest counts.
LDA = pr.LDA(), [LinearDiscriminantAnalysis(solver="lsqr")]
QDA = pr.QDA(), [QuadraticDiscriminantAnalysis(solver="eigen", tol=0)]
SAME_RULE = [
    LDA,
    QDA,
    (pr.NaiveBayes(), [GaussianNB(var_smoothing=0)]),
    (pr.BernoulliBayes(binarize=0), [BernoulliNB()]),
    (pr.Euclidean(), [NearestCentroid()]),
    (pr.LeastSquares(), [RidgeClassifier(alpha=0, solver="cholesky")]),
    (pr.Logistic(), [LogisticRegression(C=np.inf, solver=s) for s in ("lbfgs", "newton-cholesky")]),
    (pr.KNN(5), [KNeighborsClassifier(5)]),
    (pr.Parzen(BANDWIDTH), [KernelBayes()]),
]


def queries(ours, rows, features):
    """As many new points as training rows; fewer where each meets every training row."""
    if isinstance(ours, pr.Parzen):
        return min(rows, 10**7 // rows)
    return min(rows, 2 * 10**8 // rows) if isinstance(ours, pr.KNN) and features > 2 else rows


def fit_and_predict(model, X, y, Q):
    return lambda: model.fit(X, y).predict(Q)


def same_rule(ours, baselines, rows, features):
    X, y = cached_sample(rows, features)
    Q = cached_sample(rows, features, stream=1)[0][: queries(ours, rows, features)]
    runs = (fit_and_predict(model, X, y, Q) for model in (ours, *baselines))
    # Long enough for several turns: the first ones pay for memory that the system has yet to map.
    times, (chosen, *expected) = race(*runs, seconds=0.4 + X.size / 3e6)
    clear = slice(None)
    if isinstance(ours, pr.KNN):  # the two break a tied vote differently
        clear = ours.predict_proba(Q).max(axis=1) > 0.5
    if isinstance(ours, pr.Logistic):  # scikit-learn stops early, so ours must be no worse
        mine, *others = (np.log(m.predict_proba(X)[range(rows), y]) for m in (ours, *baselines))
        assert all(mine.mean() >= other.mean() - 1e-9 for other in others)
    allowed = 0.01 if isinstance(ours, pr.Logistic) else 0
    assert all(np.mean((chosen != other)[clear]) <= allowed for other in expected), ours
    path = f"{ours.title}, {rows:,} × {features}" + f", {len(Q):,} queries" * (len(Q) != rows)
    return Row(path, times[0], min(times[1:]), at_least=1 if isinstance(ours, pr.KNN) else 2)


def perceptron(rows, features):
    """Two different methods, each with its defaults: ours counts the errors after each update."""
    X, y = cached_sample(rows, features, 2)
    times, answers = race(*(fit_and_predict(m, X, y, X) for m in (pr.Perceptron(), Perceptron())))
    ours, theirs = (np.mean(chosen != y) for chosen in answers)
    assert ours <= theirs + 0.05
    return Row(f"Perceptron, {rows:,} × {features}, errs {ours:.0%} against {theirs:.0%}", *times)


def em(rows, features):
    """The same iterations from the same start, and then each point's component."""
    X, y = cached_sample(rows, features)
    start = pr.Mixture([pr.Gaussian.fit(X[y == k] * 1.5) for k in range(3)])
    iterations = 20 if X.size < 10**6 else 3
    theirs = GaussianMixture(
        3,
        tol=0,
        reg_covar=0,
        max_iter=iterations,
        init_params="random_from_data",
        weights_init=start.weights,
        means_init=[part.mean for part in start.components],
        precisions_init=[np.linalg.inv(part.cov) for part in start.components],
    )

    def ours():
        steps = em_steps(X, 3, start=start, iterations=iterations, tolerance=-np.inf)
        return next(islice(steps, iterations, None)).responsibilities.argmax(axis=1)

    times, answers = race(ours, lambda: theirs.fit_predict(X))
    assert np.mean(answers[0] != answers[1]) < 1e-4
    return Row(f"EM, {rows:,} × {features}, {iterations} iterations", *times, at_least=2)


def left_out(ours, baselines):
    X, y = sample(2000, 10)
    times, answers = race(
        lambda: pr.cross_validate(ours, X, y, leave_one_out(y)).decisions,
        lambda: cross_val_predict(baselines[0], X, y, cv=LeaveOneOut()),
    )
    assert (answers[0] == answers[1]).all()
    return Row(f"Leave-one-out, {ours.title}, 2,000 × 10", *times, at_least=20)


def measure(words):
    cases = {pair[0].title: partial(same_rule, *pair) for pair in SAME_RULE}
    for title, case in (cases | {"Perceptron": perceptron, "EM": em}).items():
        if not words or any(word in title for word in words):
            yield from (case(*size) for size in SIZES)
    if not words:
        yield from (left_out(*pair) for pair in (LDA, QDA))


if __name__ == "__main__":
    warnings.simplefilter("ignore", ConvergenceWarning)
    with one_core():
        report("Fit + predict, three classes, beside scikit-learn", measure(sys.argv[1:]))
