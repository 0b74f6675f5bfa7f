"""What the lab drops is freed at once. The browser's Python collects cycles far too seldom."""

import gc
import json
from dataclasses import replace
from itertools import islice

import pytest

from patrec.lab import dumps, example
from patrec.lab.scenario.methods import RuleSpec, StepSpec
from patrec.lab.scenario.scenario import Tables
from patrec.lab.views import VIEWS
from patrec.lab.worker.bridge import Bridge
from tests.scenarios import varied


@pytest.fixture
def cycles():
    """A function that names patrec's objects which only the collector has freed."""

    def collected():
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        return {type(x).__name__ for x in gc.garbage if type(x).__module__.startswith("patrec")}

    gc.collect()
    gc.disable()
    yield collected
    gc.set_debug(0)
    gc.garbage.clear()
    gc.enable()


def visit(bridge, scenario, action=None):
    """Most work is left half done."""
    assert "refusal" not in json.loads(bridge.request(dumps(scenario), action, 1.3))
    assert list(islice(iter(lambda: bridge.step(0), None), 8))


def test_a_tour_of_problems_tables_and_views_leaves_no_cycles(cycles):
    bridge, rules = Bridge(), tuple(map(RuleSpec, ("bayes", "lda", "knn", "fisher")))
    table = varied(example("opening"), source=Tables(builtin="iris"), steps=(StepSpec("pca"),))
    for start in (table, *map(example, ("mahalanobis", "loss", "bernoulli", "xor"))):
        for view in VIEWS:
            visit(bridge, replace(start, view=view, rules=rules))
    for x in range(5):
        visit(bridge, example("opening"), json.dumps({"id": "mean.0", "numbers": [x, 0]}))
    assert cycles() == set()
