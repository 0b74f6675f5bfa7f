"""Steps that make a few new features out of all the old ones."""

import numpy as np

from patrec.arrays import Matrix, Vector
from patrec.distributions.covariance import independent_features
from patrec.errors import PatrecError
from patrec.estimators.moments import SHRINKAGE, estimate, whitener_of
from patrec.estimators.sample import Sample
from patrec.features.base import FeatureStep, at_most
from patrec.features.transforms import Affine, Transform, numbered
from patrec.options import Option
from patrec.work import Work

COMPONENTS = Option(
    "components",
    "Components",
    "integer",
    "How many new features to keep.",
    low=1,
    automatic=True,
    span=(1, 10),
)
VARIANCE = Option(
    "variance",
    "Variance kept",
    "number",
    "With automatic components, keep the fewest that hold this share of the variance.",
    low=0,
    high=1,
    span=(0.5, 1),
)


class ProjectionStep(FeatureStep):
    """After `fit`, `eigenvalues_` holds all the eigenvalues, largest first: the scree plot."""

    group = "Projection"

    components: int | None = None

    @property
    def shares_(self) -> Vector:
        """Each eigenvalue's share of their sum."""
        return self.eigenvalues_ / (float(self.eigenvalues_.sum()) or 1.0)

    def _keep(self, eigenvalues: Vector) -> None:
        self.eigenvalues_ = eigenvalues


class PCA(ProjectionStep):
    """The eigenvectors of the covariance that have the largest eigenvalues."""

    name = "pca"
    title = "PCA"
    position = 1
    summary = "Keeps the directions of most variance, whether or not they separate the classes."
    options = (COMPONENTS, VARIANCE)

    variance: float = 0.95

    def _fit(self, sample: Sample) -> Work[Transform]:
        moments = yield from estimate(sample)
        values, vectors = _principal_axes(moments.pooled)
        rank = len(values)
        self._keep(np.pad(values, (0, sample.task.dimension - rank)))
        enough = int(np.searchsorted(self.shares_.cumsum(), self.variance - 1e-12)) + 1
        count = at_most(self.components or min(enough, rank), rank, sample.task)
        if values[count - 1] < 1e-21 * values[0]:
            widest = sample.task.features([int(moments.pooled.diagonal().argmax())])
            raise PatrecError(
                f"The units of {widest} are so large that rounding hides component {count}. "
                "Put standard scaling before PCA, or keep fewer components."
            )
        return Affine(numbered("PC", count), _upright(vectors[:count]), moments.centre)


class FisherProjection(ProjectionStep):
    """The v that maximise v'Sb v / v'Sw v: the leading eigenvectors of Sw^-1 Sb.

    Once Sw is whitened to I, they are the principal axes of the class means. K classes span at
    most K - 1 of them, and each has variance 1 within the classes.
    """

    name = "fisher"
    title = "Fisher projection"
    position = 2
    summary = "Keeps the directions in which the class means lie furthest apart for their spread."
    options = (COMPONENTS, SHRINKAGE)
    supervised = True

    shrinkage: float = 0.0

    def _fit(self, sample: Sample) -> Work[Transform]:
        moments = yield from estimate(sample)
        kept, W = moments.whitener(moments.shrunk(moments.pooled, self.shrinkage))
        most = min(len(kept), len(moments.means) - 1)
        count = at_most(self.components or most, most, sample.task)
        spokes = np.sqrt(moments.priors)[:, None] * (moments.means - moments.centre) @ W.T
        _, lengths, axes = np.linalg.svd(spokes, full_matrices=False)
        self._keep(lengths[:most] ** 2)
        return Affine(numbered("Fisher", count), _upright(axes[:count] @ W), moments.centre)


def _principal_axes(S: Matrix) -> tuple[Vector, Matrix]:
    """The eigenvalues above zero, largest first, and a row for each one's eigenvector.

    They are found from a factor F with F'F = S, with the widest features first. From S itself,
    rounding in a feature such as a timestamp would swamp every narrower one.
    """
    order = np.argsort(-S.diagonal(), kind="stable")
    S = S[np.ix_(order, order)]
    F = whitener_of(S, independent_features(S)) @ S
    _, lengths, axes = np.linalg.svd(np.triu(F), full_matrices=False)
    return lengths**2, axes[:, np.argsort(order)]


def _upright(axes: Matrix) -> Matrix:
    """An eigenvector's sign is arbitrary. Making its largest entry positive keeps plots steady."""
    largest = axes[np.arange(len(axes)), np.abs(axes).argmax(axis=1)]
    signed: Matrix = axes * np.sign(largest)[:, None]
    return signed
