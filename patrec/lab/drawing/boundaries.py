"""Every rule's boundary in a plane: the jobs that trace them, and their marks."""

from collections.abc import Hashable

from patrec.arrays import Vector
from patrec.lab.drawing.plane import Plane
from patrec.lab.drawing.regions import FINE_CELLS, GridScores, Regions, sliced, traced
from patrec.lab.jobs import Job
from patrec.lab.results.results import Entry, Results
from patrec.lab.results.trained import Trained
from patrec.lab.scenario.families import Numbers
from patrec.lab.scene.marks import Mark, Path
from patrec.lab.scene.scene import Quality


def tracing(
    results: Results,
    rule: Trained,
    window: Numbers,
    shape: float = 1,
    scores: GridScores | None = None,
    cut: Hashable = None,
) -> Job[Regions]:
    """The work of `traced`. `cut` must tell one plane of `scores` from another."""
    size = 8 * FINE_CELLS * (len(rule.outcomes) + 1)
    key = rule, window, shape, cut
    return results.data.memo(key, lambda: Job(traced(rule, window, shape, scores)), size)


def tracings(
    results: Results, plane: Plane, quality: Quality, through: Vector | None = None
) -> dict[Entry, Job[Regions]]:
    """For rules on the plane's two features or, given a point to cut `through`, on all."""
    left, right, bottom, top = window = plane.visible(quality)
    shape = (right - left) / (top - bottom) if plane.equal else 1.3

    def job(rule: Trained) -> Job[Regions]:
        if through is None:
            return tracing(results, rule, window, shape)
        # Moving the point within the plane does not move the plane.
        cut = plane.features, plane.placed(through, (0, 0))
        return tracing(results, rule, window, shape, sliced(rule, plane.features, through), cut)

    return {entry: job(entry.rule) for entry in results.entries if entry.rule}


def boundaries(results: Results, jobs: dict[Entry, Job[Regions]]) -> list[Mark]:
    """The regions of the rule in focus, and every rule's boundary."""
    areas: list[Mark] = []
    lines: list[Mark] = []
    for entry, job in jobs.items():
        if job.latest:
            lines.append(Path(job.latest.boundary, entry.style, entry.title))
            if results.focus and entry.index == results.focus.index:
                areas += job.latest.areas(len(results.data.names))
    return areas + lines
