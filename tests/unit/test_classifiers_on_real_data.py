"""Error counts on public data sets, with maximum-likelihood covariances and no penalty."""

import pytest

import patrec as pr
from patrec.estimators.registry import parse
from tests.public_data import each_known, shared_data


@each_known
def test_error_counts_are_the_known_ones(known):
    seen = pr.read_table(shared_data(known.training))
    unseen = pr.read_table(shared_data(known.test), like=seen) if known.test else seen
    rules = {name: parse(name).fit(seen.X, seen.y) for name in known.errors}
    assert {n: (r.predict(unseen.X) != unseen.y).sum() for n, r in rules.items()} == known.errors


def test_two_components_reach_the_known_likelihood_of_old_faithful():
    X = pr.read_table(shared_data("faithful.dat")).X
    assert pr.Mixture.fit(X, 2).logpdf(X).sum() == pytest.approx(-1130.264, abs=1e-3)
