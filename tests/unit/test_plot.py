import io
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager, get_data_path
from matplotlib.backends.backend_agg import FigureCanvasAgg

import patrec as pr
from patrec import plot
from patrec.cli import main
from patrec.lab import dumps
from patrec.lab.scenario.codec import put
from patrec.lab.scenario.examples import example
from patrec.lab.scenario.scenario import Tables
from tests.scenarios import varied


def colour_at(figure, x, y):
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    column, row = figure.axes[0].transData.transform((x, y)).astype(int)
    return np.asarray(canvas.buffer_rgba())[-row, column, :3].astype(int)


def test_a_scenario_is_drawn_with_labelled_equal_axes_a_legend_and_shaded_regions():
    figure = plot.figure(varied(example("bayes"), training_size=10))
    (axes,) = figure.axes
    assert (axes.get_xlabel(), axes.get_ylabel(), axes.get_aspect()) == ("x₁", "x₂", 1)
    assert {"class 1", "class 2", "Bayes"} <= {t.get_text() for t in figure.legends[0].get_texts()}
    (red1, _, blue1), (red2, _, blue2) = colour_at(figure, -1.2, -0.5), colour_at(figure, 5.2, 4.5)
    assert blue1 > red1
    assert red2 > blue2


def test_a_class_keeps_its_colour_whatever_its_label():
    X = np.array([[0, 0], [0, 1], [4, 0], [4, 1], [8, 0], [8, 1]])
    y = np.array([-1, -1, 7, 7, 100, 100])
    all_three = plot.regions(pr.Euclidean().fit(X, y), X=X, y=y)
    without_first = plot.regions(pr.Euclidean().fit(X[2:], y[2:]), X=X, y=y)
    for x in (5, 7):
        assert (colour_at(all_three, x, 0.5) == colour_at(without_first, x, 0.5)).all()
    assert (colour_at(all_three, 5, 0.5) != colour_at(all_three, 7, 0.5)).any()


@pytest.mark.parametrize("name", [r"$\frac$", "_hidden", "<b>&"])
def test_a_name_stays_text(name):
    figure = plot.figure(put(example("opening"), ("source", "classes", 0, "name"), name))
    figure.savefig(io.BytesIO(), format="svg")
    assert name in [text.get_text() for text in figure.legends[0].get_texts()]


@pytest.mark.parametrize(
    ("suffix", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF"), ("svg", b"<?x")]
)
def test_the_figure_command_draws_a_scenario_file(tmp_path, suffix, start):
    (tmp_path / "s.json").write_text(dumps(example("three-classes")))
    assert main(["figure", str(tmp_path / "s.json"), "-o", str(tmp_path / f"f.{suffix}")]) == 0
    assert (tmp_path / f"f.{suffix}").read_bytes().startswith(start)


def draw(folder, suffix, name, view="map"):
    """Run `patrec figure` on a problem of three features, whose first class has this name."""
    scenario = put(
        replace(example("mahalanobis"), view=view), ("source", "classes", 0, "name"), name
    )
    (folder / "s.json").write_text(dumps(scenario))
    assert main(["figure", str(folder / "s.json"), "-o", str(folder / f"f.{suffix}")]) == 0
    return (folder / f"f.{suffix}").read_bytes()


@pytest.mark.parametrize("view", ["map", "space", "roc"])  # in a legend, a plot and an axis label
def test_a_control_character_in_a_name_is_a_space_in_a_well_formed_svg(tmp_path, view):
    svg = draw(tmp_path, "svg", "a\x01b\x0bc\uffffd", view)
    assert ElementTree.fromstring(svg).tag.endswith("svg")
    assert b"a b c d" in svg


@pytest.fixture
def installed(monkeypatch):
    """The paths of this computer's fonts: none, until the test adds one."""
    manager, paths = font_manager.fontManager, []
    own = [font for font in manager.ttflist if font.fname.startswith(get_data_path())]
    monkeypatch.setattr(manager, "ttflist", own)
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: paths)
    return paths


def font_of_triangles(path, characters):
    pen, builder = TTGlyphPen(None), FontBuilder(1000)
    pen.moveTo((0, 0))
    pen.lineTo((500, 800))
    pen.lineTo((1000, 0))
    pen.closePath()
    glyphs = dict.fromkeys([".notdef", "triangle"], pen.glyph())
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(dict.fromkeys(map(ord, characters), "triangle"))
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable(
        {"familyName": "Triangles", "styleName": "Regular", "psName": "Triangles"}
    )
    builder.setupOS2()
    builder.setupPost()
    builder.save(path)
    return str(path)


def test_japanese_is_drawn_with_an_installed_font_that_has_it(tmp_path, installed, capsys):
    installed.append(font_of_triangles(tmp_path / "triangles.ttf", "さけ"))
    assert b"Triangles" in draw(tmp_path, "pdf", "さけ")
    assert b'xlink:href="#Triangles-' in draw(tmp_path, "svg", "さけ")
    assert capsys.readouterr().err == ""


@pytest.mark.usefixtures("installed")
def test_with_no_font_japanese_is_text_in_svg_and_gets_one_sentence_in_png(tmp_path, capsys):
    root = ElementTree.fromstring(draw(tmp_path, "svg", "さけ", "roc"))
    assert any("さけ" in (text.text or "") for text in root.findall(".//{*}text"))
    assert capsys.readouterr().err == ""
    draw(tmp_path, "png", "さけ")
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("patrec: No installed font has “けさ”")


@pytest.mark.parametrize("view", ["map", "space"])
def test_the_title_of_a_plot_that_fills_the_figure_is_not_clipped(view):
    figure = plot.figure(varied(example("opening"), source=Tables(builtin="iris"), view=view))
    FigureCanvasAgg(figure).draw()
    title = figure.axes[0].title
    assert "refitted" in title.get_text()
    assert title.get_window_extent().y1 < figure.bbox.y1 - 2


def test_a_view_that_does_not_suit_is_refused_and_the_default_finds_one_that_does():
    with pytest.raises(pr.PatrecError, match=r"“roc” does not suit.* one of .*map, space"):
        plot.view(data={"builtin": "iris"}, view="roc")
    line = pr.Problem([pr.Gaussian([0], [[1]]), pr.Gaussian([2], [[1]])])
    assert plot.view(line).axes[0].get_ylabel() == "P(i) p(x | i)"


def test_a_table_in_doubt_says_what_to_settle(tmp_path):
    rows = "red,1.5,big\nblue,2.5,big\nred,4.5,wee\n"
    (tmp_path / "t.csv").write_text("colour,u,size\n" + rows * 4)
    with pytest.raises(pr.PatrecError, match="option “label”"):
        plot.view(data={"files": [tmp_path / "t.csv"]})


class Disc:
    def predict(self, X):
        return np.where(np.hypot(*X.T) < 1, "in", "out")


def test_any_object_with_predict_is_drawn_with_its_boundary_in_the_right_place():
    X, y = [[0, 0], [-2, -2], [2, 2]], ["in", "out", "out"]
    figure = plot.regions(Disc(), X=X, y=y)
    assert [text.get_text() for text in figure.legends[0].get_texts()] == ["Disc", "in", "out"]
    inside, outside, boundary = (patch.get_path().vertices for patch in figure.axes[0].patches)
    for outline in (inside, boundary):
        assert np.hypot(*outline.T) == pytest.approx(1, abs=1e-3)  # A grid cell is 0.05 wide.
    assert np.abs(outside).max() > 2
