"""Every combination, and long runs of random use, give a picture or a helpful message."""

import random
import re
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from patrec.errors import PatrecError
from patrec.estimators.registry import catalogue
from patrec.lab import Lab, Quality, Scenario, dumps, loads
from patrec.lab.scenario.codec import Settings
from patrec.lab.scenario.examples import OPENING
from patrec.lab.scenario.methods import RuleSpec
from patrec.lab.scenario.scenario import File, Tables
from patrec.lab.scene.blocks import Action, Note, controls_in
from patrec.lab.scene.marks import Handle, Path, Points
from patrec.lab.views import VIEWS
from patrec.lab.worker import wire
from tests.scenarios import varied

TYPED = ["0", "1", "2", "3", "7", "-1", "0.5", "1/6", "1e-9", "1e9", "", "x", "auto", "1 2", "40"]


def check(scene):
    text = wire.pack(scene)  # refuses NaN and infinity outside of paths
    assert not re.search(rb"\b(nan|inf)\b", text[8 : 8 + int.from_bytes(text[:8], "little")])
    picture = scene.picture
    assert picture.plots or picture.caption or picture.progress is not None
    for plot in picture.plots:
        assert plot.summary
        assert plot.x.low < plot.x.high
        assert plot.y.low < plot.y.high
        for mark in plot.marks:
            if isinstance(mark, Points):
                assert np.isfinite(mark.xy).all()
            if isinstance(mark, Path | Points):
                assert mark.xy.shape[1:] == (2,)
    for note in (block for block in picture.caption if isinstance(block, Note)):
        assert note.tone != "refusal" or len(note.text.split()) > 5
        assert "Call fit" not in note.text  # a programmer's mistake, not the user's


REFUSALS = {
    ("exponential-bayes", "Gaussian"): "Negative values",
    ("exponential-bayes", "Mixture"): "Negative values",
}
"""By classifier and family. Every other pair must give a rule."""


def expected_views(family, dimension):
    views = {"roc", "learning", "training", "features"}
    views |= {"projection"} if dimension > 1 else set()
    if family == "Bernoulli":
        return views | {"patterns"}
    fewest_features = {"densities": 1, "map": 2, "panels": 2, "space": 3}
    return views | {view for view, fewest in fewest_features.items() if dimension >= fewest}


@pytest.mark.parametrize("dimension", [1, 2, 3, 12])
@pytest.mark.parametrize("family", ["Gaussian", "Mixture", "Bernoulli", "Exponential"])
def test_every_classifier_in_every_view_is_drawn_unless_it_is_listed_as_refusing(
    drive, family, dimension
):
    driver = drive().use("Features", str(dimension)).use("Training points", "40")
    driver.use("Test points", "20")
    for k in (1, 2):
        driver.use(f"Distribution of class {k}", family)
    views = [name for name, view in VIEWS.items() if view.suits(driver.results)]
    assert set(views) >= expected_views(family, dimension)
    for name in catalogue():
        scenario = replace(driver.scenario, rules=(RuleSpec(name),), focus=0)
        (entry,) = driver.lab.results(scenario).entries
        if refusal := REFUSALS.get((name, family)):
            assert refusal in entry.refusal, name
        else:
            assert entry.rule, (name, entry.refusal)
        for view in views:
            *_, scene = islice(driver.lab.render(replace(scenario, view=view), Quality(1.3)), 2)
            check(scene)
            if not refusal:
                notes = [block for block in scene.picture.caption if isinstance(block, Note)]
                assert [note.text for note in notes if note.tone == "refusal"] == [], (name, view)
                assert scene.picture.plots, (name, view)


def random_action(scene, generator):
    plots = scene.picture.plots
    handles = [(p, mark) for p in plots for mark in p.marks if isinstance(mark, Handle)]

    def point(plot):
        return tuple(generator.uniform(axis.low, axis.high) for axis in (plot.x, plot.y))

    if handles and generator.random() < 0.2:
        plot, handle = generator.choice(handles)
        return Action(handle.id, numbers=point(plot), view=scene.view)
    if (movable := [plot for plot in plots if plot.gesture]) and generator.random() < 0.1:
        plot = generator.choice(movable)
        (a, b), (c, d) = point(plot), point(plot)
        numbers = {"window": (*sorted([a, c]), *sorted([b, d])), "turn": (0.3, -0.2)}
        return Action(
            plot.gesture, numbers=numbers.get(plot.gesture, (a, b, c, d)), view=scene.view
        )
    panels = [scene.menu, scene.views, scene.toolbar, scene.picture.caption, scene.results]
    panels += [scene.views, scene.toolbar, *([block] for block in scene.setup)]
    usable = [[c for c in controls_in(p) if c.kind != "file" and not c.disabled] for p in panels]
    control = generator.choice(generator.choice([controls for controls in usable if controls]))
    if control.choices:
        return Action(
            control.id, generator.choice([value for value, _ in control.choices if value])
        )
    if control.kind == "switch":
        return Action(control.id, "false" if control.text == "true" else "true")
    if control.kind in ("grid", "area"):
        parts = re.split(r"(\t|\n|, )", control.text)
        parts[2 * generator.randrange(len(parts) // 2 + 1)] = generator.choice(TYPED)
        return Action(control.id, "".join(parts))
    return Action(control.id, generator.choice(TYPED))


def walk(seed, steps):
    lab, scenario, generator = Lab(), OPENING, random.Random(seed)
    scene = seen = next(lab.render(scenario))
    accepted = 0
    for _ in range(steps):
        # While Python is busy or loading, the user goes on acting on an older picture.
        seen = seen if generator.random() < 0.5 else scene
        try:
            changed = lab.edit(scenario, random_action(seen, generator))
            if not isinstance(changed, Scenario):
                continue
            scenes = lab.render(changed, Quality(1.3))
        except PatrecError:
            continue
        scenario, accepted = changed, accepted + 1
        assert loads(dumps(scenario)) == scenario
        for scene in islice(scenes, generator.choice([1, 1, 3, 12])):
            check(scene)
    return accepted


@pytest.mark.parametrize("seed", range(2))
def test_a_random_walk_over_the_controls_never_breaks_the_lab(seed):
    assert walk(seed, 250) > 125


def table(seed, rows):
    generator = np.random.default_rng(seed)
    y = generator.integers(0, 2, rows)
    X = generator.normal(size=(rows, 4)) + y[:, None]
    lines = (",".join([*map(str, x.round(3)), "ab"[k]]) for x, k in zip(X, y, strict=True))
    return "\n".join(["p,q,r,s,class", *lines]).encode()


TABLES = {"train.csv": table(0, 60), "test.csv": table(1, 30)}


def new_lab():
    lab = Lab()
    return lab, [File(name, lab.library.add(data)) for name, data in TABLES.items()]


def final(lab, scenario):
    """The last scene, unless it is very long in coming."""
    return next((s for s in islice(lab.render(scenario, Quality(1.3)), 40) if s.final), None)


def compare_with_fresh_labs(start, seed, steps):
    """Some scenes are left half done and some edits are undone, as they are in the page."""
    (lab, (training, test)), generator = new_lab(), random.Random(seed)
    data = {"table": Tables((training,)), "test file": Tables((training,), test=test)}.get(start)
    rules = tuple(map(RuleSpec, ("bayes", "lda", "knn" if data else "qda")))
    settings = Settings({"learning_draws": 1})
    history = [varied(varied(OPENING, training_size=60), data, rules=rules, settings=settings)]
    scene, compared = next(lab.render(history[0])), 0
    for _ in range(steps):
        try:
            action = random_action(scene, generator)
            scenario = lab.edit(history[-1], action)
            if generator.random() < 0.15 or action.id in ("example", "data.close", "rule.adopt"):
                scenario = generator.choice(history[-4:])
            if not isinstance(scenario, Scenario):
                continue
            *_, scene = islice(lab.render(scenario, Quality(1.3)), 3)
        except PatrecError:
            continue
        history.append(scenario)
        if generator.random() < 0.5 and (fresh := final(new_lab()[0], scenario)):
            check(fresh)
            assert wire.pack(final(lab, scenario)) == wire.pack(fresh), dumps(scenario)
            compared += 1
    return compared


@pytest.mark.parametrize("start", ["simulation", "table", "test file"])
def test_a_lab_that_remembers_shows_exactly_what_a_fresh_one_does(start):
    assert compare_with_fresh_labs(start, seed=0, steps=60) > 5
