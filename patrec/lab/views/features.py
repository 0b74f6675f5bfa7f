"""The features of the training sample, as measured or as the feature steps leave them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from patrec.arrays import Vector
from patrec.classifiers.training import Sample
from patrec.errors import PatrecError
from patrec.evaluation.pieces import STEP_OPERATIONS
from patrec.lab.drawing import cloud, summaries
from patrec.lab.drawing.boundaries import boundaries, tracings
from patrec.lab.drawing.plane import Plane
from patrec.lab.drawing.stepping import refined
from patrec.lab.scenes.blocks import Block, Note
from patrec.lab.scenes.scene import Picture, Quality
from patrec.lab.scenes.settings import Setting
from patrec.lab.state.scenario import StepSpec
from patrec.lab.studies.study import Study
from patrec.lab.studies.trained import takes_steps
from patrec.lab.views.base import View
from patrec.lab.worlds.world import World
from patrec.options import Option

_PLOTS = ("scatter", "histograms", "scree", "ranking", "regions")
_MEASURES = {"fisher": "Fisher ratio", "auc": "AUC", "bhattacharyya": "Bhattacharyya distance"}
_AT_ONCE = {"scatter": 4, "histograms": 12}
_MOST_BARS = 20

PLOT = Setting(Option("feature_plot", "Feature plot", "choice", choices=_PLOTS), "scatter")
SPACE = Setting(
    Option(
        "feature_space",
        "Features shown",
        "choice",
        "The features as measured, or as the classifiers get them from the feature steps.",
        choices=("original", "transformed"),
    ),
    "transformed",
)
FIRST = Setting(Option("first_feature", "From", "integer", low=1, high=500), 1)
MEASURE = Setting(Option("rank_by", "Rank by", "choice", choices=tuple(_MEASURES)), "fisher")


class Features(View):
    name = "features"
    title = "Features"
    position = 70
    settings = (PLOT, SPACE, FIRST, MEASURE)

    def toolbar(self, study: Study) -> tuple[Block, ...]:
        scenario, plot = study.scenario, _plot(study)
        offered = _PLOTS if _transforms(study) else _PLOTS[:-1]
        titles = {name: name for name in offered}
        controls = [PLOT.chooser(scenario, titles, plot, "segments", captioned=False)]
        if scenario.steps:
            controls.append(replace(SPACE.control(scenario), caption=""))
        if plot == "ranking":
            controls.append(MEASURE.chooser(scenario, _MEASURES))
        try:
            world = _world(study)
        except PatrecError:  # The picture gives the reason.
            return tuple(controls)
        if (spare := world.dimension - _AT_ONCE.get(plot, world.dimension)) > 0:
            starts = dict(enumerate(world.features[: spare + 1], start=1))
            controls.append(FIRST.chooser(scenario, starts, _shown(study, world)[0] + 1))
        return tuple(controls)

    def draw(self, study: Study, quality: Quality) -> Iterator[Picture]:
        world, plot = _world(study), _plot(study)
        if not len(world.training):
            raise PatrecError("There are no training points to show.")
        if plot == "scree":
            yield _scree(study)
        elif plot == "ranking":
            yield from _ranking(study, world)
        elif plot == "regions":
            yield from _regions(study, world, quality)
        else:
            yield _samples(world, plot, _shown(study, world))


def _samples(world: World, plot: str, shown: range) -> Picture:
    hint = (
        f"{len(shown)} of the {world.dimension} features are shown. "
        if len(shown) < world.dimension
        else ""
    )
    if plot == "histograms":
        return Picture(tuple(summaries.histogram(world, j) for j in shown), hint=hint)
    plots = world.memo(("scatter", shown), lambda: summaries.scatter_matrix(world, shown))
    if len(shown) > 1:
        hint += cloud.subsample_note(len(world.training), summaries.points_per_panel(len(shown)))
    return Picture(tuple(plots), columns=len(shown), hint=hint)


def _transforms(study: Study) -> bool:
    return bool(study.scenario.steps) and SPACE.of(study.scenario) == "transformed"


def _plot(study: Study) -> str:
    plot = PLOT.of(study.scenario)
    return "scatter" if plot == "regions" and not _transforms(study) else plot


def _world(study: Study) -> World:
    return study.world.transformed() if _transforms(study) else study.world


def _shown(study: Study, world: World) -> range:
    count = min(_AT_ONCE[_plot(study)], world.dimension)
    first = min(FIRST.of(study.scenario) - 1, world.dimension - count)
    return range(first, first + count)


def _scree(study: Study) -> Picture:
    """Of the last step that projects or, if none does, of a PCA of the features shown."""
    from patrec.features.base import Step
    from patrec.features.projection import PCA, Projection

    world, steps = _world(study), study.world.chain().steps if _transforms(study) else ()
    own: tuple[Step, ...] = tuple(step for step in steps if isinstance(step, Projection))
    chain = own or world.memo("PCA", lambda: replace(world, steps=(StepSpec("pca"),)).chain().steps)
    step = chain[-1]
    assert isinstance(step, Projection)
    kept = len(step.feature_names_ if own else step.shares_)
    plot = summaries.scree(
        step.shares_, kept, "the variance" if isinstance(step, PCA) else "the separation"
    )
    hint = "Variance depends on units. Add standard scaling as a feature step to even them out."
    return Picture((replace(plot, title=step.title),), hint="" if steps else hint)


def _ranking(study: Study, world: World) -> Iterator[Picture]:
    if len(np.unique(world.training.y)) < 2:
        raise PatrecError("Features are ranked by how well they part classes, so two are needed.")
    by = MEASURE.of(study.scenario)
    for merits in study.job(("ranking", world, by), lambda: _merits(world, by)):
        assert merits is not None
        order = np.argsort(-merits, kind="stable")[:_MOST_BARS]
        names = [world.features[j] for j in order]
        plot = summaries.ranking(names, merits[order], _MEASURES[by], floor=0.5 * (by == "auc"))
        some = len(order) < world.dimension
        hint = f"The best {len(order)} of {world.dimension}." if some else ""
        note = Note(
            "Each feature is judged alone, on all the training rows. To keep only the best, add "
            "ranking as a feature step: picking them by eye from this plot would let the test rows "
            "of a cross-validation take part in the choice.",
            "quiet",
        )
        done = len(merits) / world.dimension
        yield Picture((plot,), (note,), hint=hint, progress=done if done < 1 else None)


def _merits(world: World, by: str) -> Iterator[Vector]:
    """The measure of more and more of the features."""
    from patrec.features import Rank
    from patrec.features.selection import MEASURES
    from patrec.features.separability import Separability

    X, y, merits = world.training.X, world.training.y, np.empty(0)
    stride = max(int(STEP_OPERATIONS / Rank(by=by).cost(len(X), 1, len(world.names), 0)), 1)
    for start in range(0, world.dimension, stride):
        sample = Sample.of(X[:, start : start + stride], y, None, None, None, None)
        yield (merits := np.append(merits, MEASURES[by](Separability(sample))))


def _regions(study: Study, world: World, quality: Quality) -> Iterator[Picture]:
    """The map of the first two new features, with the rules that come after the steps."""
    if (count := world.dimension) < 2:
        raise PatrecError(
            "The steps leave one feature, and regions are drawn in two. See its histogram."
        )
    flat = study.moved_to(world.restricted((0, 1)))
    plane = Plane.through(flat.world, 0, 1)
    jobs = {
        entry: job
        for entry, job in tracings(flat, plane, quality).items()
        if takes_steps(entry.spec, study.world)
    }
    markers = cloud.training_markers(flat.world)
    title = f"Boundaries: refitted on the first two of {count} features" if count > 2 else ""

    def picture() -> Picture:
        summary = f"Regions in {plane.x.label} and {plane.y.label}."
        plot = plane.plot((*boundaries(flat, jobs), *markers), summary, title)
        return Picture((replace(plot, gesture=""),), hint=cloud.subsample_note(len(world.training)))

    yield from refined(picture, [*jobs.values()])
