"""Entries of Recent work can be told apart."""

import json
from dataclasses import replace

import pytest

from patrec.lab import dumps, example
from patrec.lab.scenario.codec import put
from patrec.lab.scenario.scenario import Painting, Tables
from patrec.lab.worker.bridge import Bridge
from tests.scenarios import varied

XOR, BAYES = example("xor"), example("bayes")
IRIS = varied(BAYES, source=Tables(builtin="iris"), probe=None)


def told(*texts):
    return json.loads(Bridge().contrast(json.dumps(texts)))["contrasts"]


@pytest.mark.parametrize(
    ("scenario", "path", "value", "words"),
    [
        (
            BAYES,
            ("source", "classes", 1, "distribution", "mean"),
            (3.0, 0.12345),
            "class 2 mean (3, 0.123)",
        ),
        (BAYES, ("source", "classes", 0, "name"), "cod", "classes cod, class 2"),
        (BAYES, ("reject_cost",), 0.2, "reject cost 0.2"),
        (
            BAYES,
            (
                "source",
                "painting",
            ),
            Painting(((1.0, 2.0),), (0,)),
            "painting points ((1, 2))",
        ),
        (XOR, ("rules", 3, "options", "k"), 9, "k-NN k 9"),
        (IRIS, ("source", "ignore"), ("a", "b"), "ignore (a, b)"),
    ],
)
def test_the_value_that_differs_is_named(scenario, path, value, words):
    first, second = told(dumps(scenario), dumps(put(scenario, path, value)))
    assert second == words
    assert first not in ("", second)


def test_a_scenario_from_a_newer_release_is_left_out():
    texts = dumps(BAYES), '{"version":99}', dumps(replace(BAYES, seed=4))
    assert told(*texts) == ["seed 0", "", "seed 4"]
