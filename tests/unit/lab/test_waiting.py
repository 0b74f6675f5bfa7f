"""A slow fit holds nothing up: it shows its progress, and an edit does not wait for it."""

import json
from dataclasses import replace

import numpy as np
import pytest

from patrec.lab import cache, dumps, example, lab
from patrec.lab.scenario.methods import RuleSpec, StepSpec
from patrec.lab.scene.blocks import Table, flattened
from patrec.lab.worker import bridge

SLOW = replace(example("opening"), rules=(RuleSpec("bayes"), RuleSpec("perceptron")), focus=1)


def errors(scene):
    table = next(block for block in flattened(scene.results) if isinstance(block, Table))
    return [[cell.text for cell in row[1:]] for row in table.rows]


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(lab, "PATIENCE_SECONDS", -1)
    monkeypatch.setattr(lab, "QUIET_SECONDS", -1)
    monkeypatch.setattr(bridge, "PATIENCE_SECONDS", -1)
    monkeypatch.setattr("patrec.lab.jobs.PIECE_SECONDS", 1e-3)


def test_a_fit_that_is_not_waited_for_shows_progress_and_ends_in_the_same_scene(drive, request):
    expected = errors(drive(SLOW).scene)
    request.getfixturevalue("impatient")
    first, *_, last = scenes = list(drive().lab.render(SLOW))
    assert errors(first)[1] == ["…"] * 3
    assert errors(first)[0] == expected[0]
    assert any(0 < (scene.picture.progress or 0) < 1 for scene in scenes)
    assert (errors(last), last.picture.progress, last.final) == (expected, None, True)


def test_a_rule_that_is_still_being_fitted_can_be_edited(drive, impatient):
    driver = drive(SLOW).use("Most updates of Perceptron", "7")
    assert driver.scenario.rules[1].options["updates"] == 7


def test_logistic_regression_takes_seven_thousand_rows_of_ten_classes(drive):
    y = np.arange(7000) % 10
    X = np.random.default_rng(0).normal(size=(7000, 64)) + np.eye(10, 64)[y] * 3
    text = "\n".join(",".join([*map(str, x), f"c{k}"]) for x, k in zip(X.round(3), y, strict=True))
    driver = drive().use("Open data", files=[("t.csv", text.encode())]).use("Logistic", "true")
    assert 0.85 < driver.results.focus.rule.classifier.score(X, y) < 0.95


class Bytes(bytes):
    def to_bytes(self):
        return bytes(self)


def classifying(line):
    def ask(text, id, name=""):
        files = [{"name": name, "digest": line.store(Bytes(b"x,class\n0,a\n1,a\n5,b\n7,b\n"))}]
        return json.loads(line.request(text, json.dumps({"id": id, "files": files})))

    text = ask(dumps(example("opening")), "data.open", "t.csv")["scenario"]
    list(iter(lambda: line.step(0), None))
    assert ask(text, "data.classify", "new.csv")["scenario"] == text
    return text


def test_a_long_download_comes_after_its_progress(impatient):
    classifying(line := bridge.Bridge())
    assert line.downloaded() is None
    list(iter(lambda: line.step(0), None))
    assert json.loads(line.downloaded())["download"]["text"].split()[-1] == "5,b"
    assert line.downloaded() is None


def test_an_edit_stops_a_long_download_and_says_so(impatient):
    text = classifying(line := bridge.Bridge())
    answer = json.loads(line.request(text, json.dumps({"id": "classifier.qda", "text": "true"})))
    assert "stopped the download" in answer["notice"]
    list(iter(lambda: line.step(0), None))
    assert line.downloaded() is None


def test_the_cache_drops_the_oldest_values_but_none_that_is_in_use():
    kept, made = cache.Cache(), []

    def ask(key, share):
        kept(key, lambda: made.append(key), lambda _: share * cache.BUDGET)

    for key in "abac":
        ask(key, 0.4)
        kept.trim()
    made.clear()
    for key, share in ("a", 0.4), ("c", 0.4), ("b", 0.4), ("huge", 5):
        ask(key, share)
    kept.trim()
    ask("huge", 5)
    assert made == ["b", "huge"]


def test_a_drag_in_roc_does_not_turn_to_another_rule_while_its_own_is_fitted(drive, impatient):
    rules = RuleSpec("bayes"), RuleSpec("neyman-pearson")
    start = replace(example("opening"), rules=rules, focus=1, view="roc")
    assert drive(start).drag("operating", 0.3, 0.9).scenario == start


def test_steps_that_are_still_being_fitted_show_progress_in_features(drive, impatient):
    scenario = replace(example("same-mean"), steps=(StepSpec("forward"),), view="features")
    first, *_, last = drive().lab.render(scenario)
    assert (first.picture.plots, first.picture.progress) == ((), 0)
    assert (len(last.picture.plots), last.picture.progress) == (4, None)
