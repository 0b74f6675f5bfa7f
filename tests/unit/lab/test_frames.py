"""What keeps a drag quick, and its memory bounded, changes no result."""

import json
import math
import weakref
from dataclasses import replace

import pytest
from numpy.testing import assert_array_equal

import patrec as pr
from patrec.lab import Lab, Settings, cache, dumps, example
from patrec.lab.scenario.methods import RuleSpec
from patrec.lab.worker import bridge


def kinds_of_frames(text, action):
    """Whether each answer is a whole "Scene", or the "Picture" alone."""
    line = bridge.Bridge()
    line.request(text)
    line.step(0)
    assert "refusal" not in json.loads(line.request(text, json.dumps(action)))
    frames = iter(lambda: line.step(0), None)
    return [json.loads(f[8 : 8 + int.from_bytes(f[:8], "little")])["type"] for f in frames]


@pytest.mark.parametrize(
    ("name", "text", "first"), [("Training points", "77", "Picture"), ("Seed", "77", "Scene")]
)
def test_only_a_slider_is_sketched_and_its_text_follows(drive, monkeypatch, name, text, first):
    monkeypatch.setattr(bridge, "TEXT_SECONDS", math.inf)
    lab = drive()
    kinds = kinds_of_frames(dumps(lab.scenario), {"id": lab.control(name).id, "text": text})
    assert (kinds[0], set(kinds[1:])) == (first, {"Scene"})


def test_sliding_k_keeps_the_last_few_rules_only_and_the_rules_beside_it(monkeypatch):
    monkeypatch.setattr(cache, "BUDGET", 0)
    lab, rules, beside = Lab(), [], set()
    for k in range(1, 20):
        specs = RuleSpec("qda"), RuleSpec("knn", options=Settings({"k": k}))
        scenario = replace(example("opening"), rules=specs)
        next(lab.render(scenario))
        qda, knn = lab.results(scenario).entries
        beside.add(qda.rule)
        rules.append(weakref.ref(knn.rule))
    assert [k for k, rule in enumerate(rules, start=1) if rule()] == [18, 19]
    assert len(beside) == 1


def test_changing_a_sample_does_not_change_the_next_one_drawn():
    problem = example("moons").source.problem
    X, y = problem.sample(50)
    z = pr.Stream(3).normal(5, 2)
    before = X.copy(), y.copy(), z.copy()
    X[:], y[:], z[:] = 0, 0, 0
    for again, first in zip((*problem.sample(50), pr.Stream(3).normal(5, 2)), before, strict=True):
        assert_array_equal(again, first)
