"""The geometric views on awkward problems, and on paper."""

import io
from dataclasses import replace

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from patrec import plot
from patrec.lab.scenario.codec import Settings
from patrec.lab.scenario.examples import example
from patrec.lab.scenario.scenario import Painting
from patrec.lab.worker import wire
from tests.scenarios import varied

AWKWARD = {
    "one class": lambda lab: lab.use("Remove class 2"),
    "zero prior": lambda lab: lab.use("Prior of class 1", "0"),
    "one point": lambda lab: lab.use("Training points", "1"),
    "rejection": lambda lab: lab.use("Allow rejection", "true"),
    "exponential": lambda lab: lab.use("Distribution of class 1", "exponential"),
    "mixture": lambda lab: lab.use("Distribution of class 2", "mixture"),
    "binary": lambda lab: lab.use("Distribution of class 1", "bernoulli"),
    "far": lambda lab: lab.use("Mean vector of class 1", "1e9\t0\t0"),
    "thin": lambda lab: lab.use("Covariance of class 1", "1e-20 0 0; 0 1 0; 0 0 1e12"),
    "no rules": lambda lab: setattr(lab, "scenario", replace(lab.scenario, rules=())),
    "no points": lambda lab: setattr(
        lab, "scenario", varied(lab.scenario, painting=Painting((), ()))
    ),
}
VIEWS = [
    ("map", {}),
    ("space", {"close_up": True}),
    ("panels", {}),
    ("panels", {"panel_for": "class"}),
    *(
        ("densities", {"density_estimate": m})
        for m in ("none", "histogram", "Parzen", "k-NN", "EM")
    ),
]


def assert_drawn(lab):
    for view, settings in VIEWS:
        scenario = replace(lab.scenario, view=view, settings=Settings(settings))
        for _, scene in zip(range(12), lab.lab.render(scenario), strict=False):
            wire.pack(scene)  # It refuses NaN and infinity.
        assert scene.picture.plots or "Tick some classifiers" in scene.picture.caption[0].text
        assert all(a.low < a.high for each in scene.picture.plots for a in (each.x, each.y))


@pytest.mark.parametrize("case", AWKWARD)
def test_an_awkward_problem_has_a_picture_in_every_view(drive, case):
    lab = drive().use("Features", "3").use("Training points", "40").use("QDA", "true")
    AWKWARD[case](lab)
    assert_drawn(lab)


@pytest.mark.parametrize("row", ["{k},7,{j}e6,c{j}", "{third},1,0,c{j}", "{k},{j},{k},c{many}"])
def test_a_table_has_a_picture_in_every_view(drive, row):
    rows = (
        row.format(k=k * 37 % 101 / 8, j=k % 2, third=int(k % 3 == 0), many=k % 20)
        for k in range(60)
    )
    text = "\n".join(["a,b,c,class", *rows])
    lab = drive().use("Open data", files=[("t.csv", text.encode())])
    assert (lab.results.doubt, lab.results.data.problem) == ("", None)
    assert_drawn(lab)


@pytest.mark.parametrize(
    ("name", "panels", "words"),
    [
        ("loss", 2, {"P(i) p(x | i)", "P(i | x)", "x₁", "Shaded: Bayes errs 26.49%"}),
        ("estimates", 2, {"class 1, Parzen", "class 1, true"}),
        ("mahalanobis", 2, {"x₁", "x₂", "x₃", "probe", "Mahalanobis (truth): class 2"}),
        ("covariances", 8, {"class 8", "S = [2 0; 0 0.2]"}),
        ("xor", 4, {"QDA", "x₂"}),
        ("bernoulli", 2, {"101", "P(i) P(x | i)"}),
        ("outlier", 1, {"probe", "class 2"}),
    ],
)
def test_matplotlib_draws_the_view_in_colour_with_its_words(name, panels, words):
    figure = plot.figure(example(name))
    figure.savefig(io.BytesIO(), format="svg")
    texts = {text.get_text() for text in figure.findobj(lambda a: hasattr(a, "get_text"))}
    assert len(figure.axes) == panels
    assert words <= texts
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    pixels = np.asarray(canvas.buffer_rgba()).astype(int)
    for axes in figure.axes:
        left, bottom, right, top = axes.bbox.extents.astype(int)
        inside = pixels[::-1][bottom:top, left:right, :3]
        assert (np.ptp(inside, axis=2) > 40).mean() > 0.002
