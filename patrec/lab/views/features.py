"""The features of the training sample, as measured or as the feature steps leave them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from patrec.arrays import Vector
from patrec.errors import PatrecError
from patrec.estimators.sample import Sample
from patrec.lab.data.samples import Data
from patrec.lab.drawing import cloud, summaries
from patrec.lab.drawing.boundaries import boundaries, tracings
from patrec.lab.drawing.plane import Plane
from patrec.lab.drawing.stepping import refined
from patrec.lab.results.results import Results
from patrec.lab.results.trained import takes_steps
from patrec.lab.scenario.examples import NEXT_STEP
from patrec.lab.scene.blocks import Block, Note
from patrec.lab.scene.scene import Picture, Quality
from patrec.lab.scene.settings import Setting
from patrec.lab.views.base import View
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

    def toolbar(self, results: Results) -> tuple[Block, ...]:
        scenario, plot = results.scenario, _plot(results)
        offered = _PLOTS if _transforms(results) else _PLOTS[:-1]
        titles = {name: name for name in offered}
        controls = [PLOT.chooser(scenario, titles, plot, "segments", captioned=False)]
        if scenario.steps:
            controls.append(replace(SPACE.control(scenario), caption=""))
        if plot == "ranking":
            controls.append(MEASURE.chooser(scenario, _MEASURES))
        if _is_waiting(results):
            return tuple(controls)
        try:
            data = _data(results)
        except PatrecError:  # The picture gives the reason.
            return tuple(controls)
        if (spare := data.dimension - _AT_ONCE.get(plot, data.dimension)) > 0:
            starts = dict(enumerate(data.features[: spare + 1], start=1))
            controls.append(FIRST.chooser(scenario, starts, _shown(results, data)[0] + 1))
        return tuple(controls)

    def draw(self, results: Results, quality: Quality) -> Iterator[Picture]:
        if _is_waiting(results):
            yield Picture(caption=(Note("The feature steps are being fitted."),), progress=0)
            return
        data, plot = _data(results), _plot(results)
        if not len(data.training):
            raise PatrecError("There are no training points to show.")
        if plot == "scree":
            yield _scree(results)
        elif plot == "ranking":
            yield from _ranking(results, data)
        elif plot == "regions":
            yield from _regions(results, data, quality)
        else:
            yield _samples(data, plot, _shown(results, data))


def _samples(data: Data, plot: str, shown: range) -> Picture:
    hint = (
        f"{len(shown)} of the {data.dimension} features are shown. "
        if len(shown) < data.dimension
        else ""
    )
    if plot == "histograms":
        return Picture(tuple(summaries.histogram(data, j) for j in shown), hint=hint)
    plots = data.memo(("scatter", shown), lambda: summaries.scatter_matrix(data, shown))
    if len(shown) > 1:
        hint += cloud.subsample_note(len(data.training), summaries.points_per_panel(len(shown)))
    return Picture(tuple(plots), columns=len(shown), hint=hint)


def _transforms(results: Results) -> bool:
    return bool(results.scenario.steps) and SPACE.of(results.scenario) == "transformed"


def _plot(results: Results) -> str:
    plot = PLOT.of(results.scenario)
    return "scatter" if plot == "regions" and not _transforms(results) else plot


def _data(results: Results) -> Data:
    return results.data.transformed() if _transforms(results) else results.data


def _is_waiting(results: Results) -> bool:
    """Whether the steps are still being fitted."""
    job = _transforms(results) and results.patience.awaited(results.data.fitting_steps())
    return job in results.pending


def _shown(results: Results, data: Data) -> range:
    count = min(_AT_ONCE[_plot(results)], data.dimension)
    first = min(FIRST.of(results.scenario) - 1, data.dimension - count)
    return range(first, first + count)


def _scree(results: Results) -> Picture:
    """Of the last step that projects or, if none does, of a PCA of the features shown."""
    from patrec.features.base import FeatureStep
    from patrec.features.projection import ProjectionStep

    data, steps = _data(results), results.data.chain().steps if _transforms(results) else ()
    own: tuple[FeatureStep, ...] = tuple(step for step in steps if isinstance(step, ProjectionStep))
    chain = own or data.memo("PCA", lambda: replace(data, steps=(NEXT_STEP,)).chain().steps)
    step = chain[-1]
    assert isinstance(step, ProjectionStep)
    kept = len(step.feature_names_ if own else step.shares_)
    plot = summaries.scree(
        step.shares_, kept, "the separation" if step.supervised else "the variance"
    )
    hint = "Variance depends on units. Add standard scaling as a feature step to even them out."
    return Picture((replace(plot, title=step.title),), hint="" if steps else hint)


def _ranking(results: Results, data: Data) -> Iterator[Picture]:
    if len(np.unique(data.training.y)) < 2:
        raise PatrecError("Features are ranked by how well they part classes, so two are needed.")
    by = MEASURE.of(results.scenario)
    for merits in results.job(("ranking", data, by), lambda: _merits(data, by)):
        assert merits is not None
        order = np.argsort(-merits, kind="stable")[:_MOST_BARS]
        names = [data.features[j] for j in order]
        plot = summaries.ranking(names, merits[order], _MEASURES[by], floor=0.5 * (by == "auc"))
        some = len(order) < data.dimension
        hint = f"The best {len(order)} of {data.dimension}." if some else ""
        note = Note(
            "Each feature is judged alone, on all the training rows. To keep only the best, add "
            "ranking as a feature step: picking them by eye from this plot would let the test rows "
            "of a cross-validation take part in the choice.",
            "quiet",
        )
        done = len(merits) / data.dimension
        yield Picture((plot,), (note,), hint=hint, progress=done if done < 1 else None)


def _merits(data: Data, by: str) -> Iterator[Vector]:
    """The measure of more and more of the features."""
    from patrec.features.selection import MEASURES
    from patrec.features.separability import Separability

    X, y, merits = data.training.X, data.training.y, np.empty(0)
    stride = 100_000 // len(X) + 1
    for start in range(0, data.dimension, stride):
        sample = Sample.of(X[:, start : start + stride], y, None, None, None, None)
        yield (merits := np.append(merits, MEASURES[by](Separability(sample))))


def _regions(results: Results, data: Data, quality: Quality) -> Iterator[Picture]:
    """The map of the first two new features, with the rules that come after the steps."""
    if (count := data.dimension) < 2:
        raise PatrecError(
            "The steps leave one feature, and regions are drawn in two. See its histogram."
        )
    flat = results.moved_to(data.restricted((0, 1)))
    plane = Plane.through(flat.data, 0, 1)
    jobs = {
        entry: job
        for entry, job in tracings(flat, plane, quality).items()
        if takes_steps(entry.spec, results.data)
    }
    markers = cloud.training_markers(flat.data)
    title = f"Boundaries: refitted on the first two of {count} features" if count > 2 else ""

    def picture() -> Picture:
        summary = f"Regions in {plane.x.label} and {plane.y.label}."
        plot = plane.plot((*boundaries(flat, jobs), *markers), summary, title)
        return Picture((replace(plot, gesture=""),), hint=cloud.subsample_note(len(data.training)))

    yield from refined(picture, [*jobs.values()])
