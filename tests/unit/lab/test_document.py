import json
import random

import pytest

from patrec.errors import PatrecError
from patrec.lab import Lab, dumps, loads
from patrec.lab.scenario.examples import EXAMPLES, example

JUNK = [None, True, -1, 0, 2, 10**400, 1e308, -0.5, 1e-320, "", "lda", "\ud800", [], [[]], {}, [1]]


def changed(name, path, value):
    document = node = json.loads(dumps(example(name)))
    for step in path[:-1]:
        node = node[step]
    node[path[-1]] = value
    return json.dumps(document)


def paths(node, path=()):
    children = node.items() if isinstance(node, dict) else enumerate(node)
    for step, child in children:
        yield (*path, step)
        if isinstance(child, dict | list):
            yield from paths(child, (*path, step))


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_scenario_comes_back_whole(name):
    assert loads(dumps(example(name))) == example(name)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("version",), 99, "newer patrec"),
        (("source", "kind"), "film", "source.kind must be one of simulation, tables"),
        (("set_aside",), json.loads(dumps(example("xor")))["source"], "set_aside must be left out"),
        (("clustering",), [{"name": "lda"}], r"clustering\[0\]: There is no clustering method"),
        (("seed",), "1", "seed must be a whole number"),
        (("sede",), 1, "“sede” is not a known field"),
        (
            (
                "source",
                "training_size",
            ),
            10**9,
            "Training points must be",
        ),
        (
            ("source", "classes", 1, "distribution", "mean", 0),
            None,
            r"classes\[1\].distribution.mean\[0\]",
        ),
        (
            ("source", "classes", 0, "distribution", "cov", 0, 1),
            9,
            r"classes\[0\].distribution: .*symmetric",
        ),
        (
            ("source", "classes", 0, "distribution", "family"),
            "cauchy",
            "family must be one of gaussian",
        ),
        (("source", "classes", 0, "prior"), float("nan"), r"classes\[0\].prior must be a number"),
        (("rules", 1, "name"), "os.system", r"rules\[1\]: There is no classifier"),
        (("rules", 1, "options"), {"shrinkage": 7}, r"rules\[1\]: Shrinkage must be"),
        (("settings",), {"colour": 1}, "no option “colour”"),
        (("view",), "x", "view must be one of"),
    ],
)
def test_a_bad_field_is_named(path, value, message):
    with pytest.raises(PatrecError, match=message):
        loads(changed("opening", path, value))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[" * 100_000, "nested"),
        ("a,b\n1,2", "not JSON"),
        ("[]", "version"),
        (b"\xff\xfe\x00", "JSON"),
    ],
    ids=["nested", "csv", "list", "binary"],
)
def test_what_is_no_scenario_is_refused(text, message):
    with pytest.raises(PatrecError, match=message):
        loads(text)


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_scenario_is_refused_or_else_renders_and_comes_back_whole(seed):
    generator, accepted = random.Random(seed), 0
    for _ in range(150):
        name = generator.choice(list(EXAMPLES))
        path = generator.choice(list(paths(json.loads(dumps(example(name))))))
        try:
            scenario = loads(changed(name, path, generator.choice(JUNK)))
        except PatrecError:
            continue
        assert loads(dumps(scenario)) == scenario
        assert next(Lab().render(scenario)).results
        accepted += 1
    assert 0 < accepted < 75
