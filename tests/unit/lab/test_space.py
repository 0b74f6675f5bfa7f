import numpy as np
import pytest

from patrec.lab.drawing import surfaces
from patrec.lab.drawing.camera import Camera
from patrec.lab.scene.marks import Handle, Path, Points, Text


def rule(lab, title):
    return next(entry.rule for entry in lab.results.entries if entry.title == title)


def test_example_1_4_1_has_the_probe_between_the_planes_in_the_close_up(drive):
    lab = drive("mahalanobis")
    texts = {mark.text for mark in lab.marks(Text, plot=1)}
    assert {"Euclidean (truth): class 1", "Mahalanobis (truth): class 2"} <= texts
    lines = {mark.style: mark.xy for mark in lab.marks(Path, plot=1)}
    x, m = np.array([0.1, 0.5, 0.1]), np.full(3, 0.5)
    cov = np.diag([0.79, 0.19, 0.19]) + 0.01
    feet = []
    for entry, V in zip(lab.results.entries[1:], (m, np.linalg.solve(cov, m)), strict=True):
        line = lines[entry.style][~np.isnan(lines[entry.style][:, 0])]
        normal = np.linalg.lstsq(line, np.ones(len(line)))[0]
        feet.append(normal / (normal @ normal))
        assert np.hypot(*feet[-1]) == pytest.approx(abs(V @ (x - m / 2)) / np.linalg.norm(V))
        assert np.hypot(*feet[-1]) > lab.scene.picture.plots[1].x.high / 8
    assert feet[0] @ feet[1] < 0


def test_a_plane_is_where_the_two_best_scores_tie_and_stays_in_the_box(drive):
    lab = drive("three-classes").use("Features", "3")
    lda = rule(lab, "LDA")
    polygons = surfaces.planes(surfaces.linear(lda), np.full(3, -4.0), np.full(3, 5.0))
    assert len(polygons) == 3
    corners = np.concatenate(polygons)
    scores = np.sort(lda.scores(corners))
    assert scores[:, -1] == pytest.approx(scores[:, -2])
    assert (corners.min(), corners.max()) == pytest.approx((-4, 5))


def test_the_mesh_of_two_round_classes_with_one_mean_is_their_sphere(drive):
    bayes = rule(drive("same-mean").use("Features", "3"), "Bayes")
    *_, mesh = surfaces.meshes(bayes, np.full(3, -4.0), np.full(3, 4.0))
    radius = (8 * np.log(2)) ** 0.5
    assert np.linalg.norm(mesh.quads, axis=2) == pytest.approx(radius, rel=0.01)
    a, b, c, d = np.moveaxis(mesh.quads, 1, 0)
    area = np.linalg.norm(np.cross(c - a, d - b), axis=1).sum() / 2
    assert area == pytest.approx(4 * np.pi * radius**2, rel=0.02)


def test_the_camera_keeps_lengths_and_is_not_a_mirror():
    camera = Camera(np.zeros(3), np.array([4.0, 2, 1]), True, 25, 40)
    assert camera.frame @ camera.frame.T == pytest.approx(np.eye(3))
    assert np.linalg.det(camera.frame) == pytest.approx(1)
    assert len(set(camera.unit)) == 1


def test_a_drag_turns_the_cloud_and_stops_at_straight_down(drive):
    lab = drive("mahalanobis").use("Turn°", "170").use("Tilt°", "0").drag("turn", -0.25, -2.0)
    assert (lab.control("Turn°").text, lab.control("Tilt°").text) == ("-145", "90")
    assert {"x₁", "x₂"} == {mark.text for mark in lab.marks(Text) if mark.text.startswith("x")}


def test_the_probe_goes_where_it_is_dragged(drive):
    (probe,) = drive("mahalanobis").drag("probe", 0.3, -0.2).marks(Handle)
    assert (probe.x, probe.y) == pytest.approx((0.3, -0.2), abs=0.01)


def test_every_point_is_drawn_and_nearer_ones_are_larger(drive):
    marks = [m for m in drive("mahalanobis").marks(Points) if len(m.xy) > 1]
    sizes = [mark.style.size for mark in marks]
    assert sum(len(mark.xy) for mark in marks) == 300
    assert sizes == sorted(sizes)
    assert sizes[0] < sizes[-1]


def test_three_features_of_eight_are_said_to_be_refitted_and_never_repeat(drive):
    lab = drive("same-mean").use("View", "space").use("Height", "1")
    assert [lab.control(name).text for name in ("Length", "Width", "Height")] == ["3", "2", "1"]
    assert "refitted on these three" in lab.scene.picture.plots[0].title
    assert "Not drawn: Bayes" in lab.notes()
    assert lab.table("Errors")["Bayes"]["True"].text == "9.00%"
