"""patrec's own lessons. Loading one also checks each of its claims."""

import json
import math
import re
from dataclasses import replace

import pytest
from scipy import stats

from patrec.cli import main
from patrec.course import publish
from patrec.course.files import catalogue
from patrec.course.lesson import load
from patrec.lab import Lab, loads
from patrec.lab.quiz.marking import mark
from patrec.lab.scenario.codec import Settings
from patrec.lab.scenario.examples import OPENING
from patrec.lab.scene.blocks import Group, Note
from patrec.lab.views import sums

LESSONS = catalogue()


def refusals(blocks):
    for block in blocks:
        if isinstance(block, Group):
            yield from refusals(block.blocks)
        elif isinstance(block, Note) and block.tone == "refusal":
            yield block.text


@pytest.mark.parametrize("name", LESSONS)
def test_every_step_renders_and_every_question_can_be_answered(name):
    lesson = load(LESSONS[name], lab := Lab())
    assert any(step.title.startswith("Where it fails") for step in lesson.steps)
    assert set(re.findall(r"\?lesson=([\w-]+)", LESSONS[name].read_text("utf-8"))) <= set(LESSONS)
    for step in lesson.steps:
        scene = lab.finished(step.scenario)
        assert scene.picture.plots or step.scenario.view == "table"
        assert list(refusals((*scene.picture.caption, *scene.results, *scene.setup))) == []
        for question in step.questions:
            goal = question.key.kind == "goal"
            results = lab.results(loads(question.solution) if goal else step.scenario)
            assert mark(question.key, question.solution, results).right
            assert question.hints


def test_a_stored_lesson_is_made_again_only_when_it_or_the_code_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(publish, "catalogue", lambda folders: {"distances": LESSONS["distances"]})
    first = publish.course_files((), tmp_path)
    stub = {"lesson.json": json.dumps({"name": "", "title": "", "summary": "", "steps": []})}
    monkeypatch.setattr(publish, "_made", lambda path: stub)
    assert publish.course_files((), tmp_path) == first
    monkeypatch.setattr(publish, "_code_digest", lambda: b"edited")
    assert publish.course_files((), tmp_path) != first


def test_the_figure_command_draws_a_lesson_or_one_of_its_steps(tmp_path, capsys):
    out = tmp_path / "figure.svg"
    assert main(["figure", "gaussian", "-o", str(out)]) == 0
    assert "standard Gaussian" not in out.read_text("utf-8")
    assert main(["figure", str(LESSONS["gaussian"]), "--step", "3", "-o", str(out)]) == 0
    assert "standard Gaussian" in out.read_text("utf-8")
    assert main(["figure", "gaussian", "--step", "9", "-o", str(out)]) != 0
    assert "steps 1 to 5" in capsys.readouterr().err
    assert main(["figure", "gausian", "-o", str(out)]) != 0
    assert "a lesson (gaussian, covariance" in capsys.readouterr().err
    assert main(["figure", "bayes", "--view", "patterns", "-o", str(out)]) != 0
    assert "does not suit" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("source", "terms", "law"),
    [
        ("flat", 2, stats.triang(0.5, -math.sqrt(6), 2 * math.sqrt(6))),
        ("two humps", 1, stats.arcsine(-math.sqrt(2), 2 * math.sqrt(2))),
        ("lopsided", 9, stats.gamma(9, -3, 1 / 3)),
        ("Cauchy", 16, stats.cauchy(0, 4)),
    ],
)
def test_sums_follow_their_exact_laws(source, terms, law):
    settings = Settings({"sum_of": source, "sum_terms": terms})
    values = sums.standardised(replace(OPENING, settings=settings))
    assert stats.kstest(values, law.cdf).pvalue > 0.001
    assert sums.gap(values) == pytest.approx(stats.kstest(values, "norm").statistic)
