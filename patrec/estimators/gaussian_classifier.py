"""What LDA, QDA and naive Bayes share."""

from typing import Any

from numpy.typing import ArrayLike, NDArray

from patrec.estimators.classifier import PosteriorClassifier
from patrec.estimators.leave_one_out import left_out
from patrec.estimators.moments import SHRINKAGE, UNBIASED, MomentClassifier
from patrec.work import Work


class GaussianClassifier(PosteriorClassifier, MomentClassifier):
    """The settings that the three share."""

    group = "Bayes rules"
    options = (SHRINKAGE, UNBIASED)

    shrinkage: float = 0.0
    unbiased: bool = False


class FullCovarianceClassifier(GaussianClassifier):
    """LDA and QDA, whose leave-one-out predictions have a closed form."""

    def leave_one_out(self, X: ArrayLike, y: ArrayLike) -> NDArray[Any] | None:
        """Each row's label by the rule fitted to the others; None if that takes refitting."""
        sample = self._sample(X, y)
        if self.shrinkage:
            return None
        chosen = left_out(sample, self.name == "lda", self.unbiased, self.priors is not None)
        return None if chosen is None else sample.task.classes[chosen]

    def leaving_one_out(self, X: ArrayLike, y: ArrayLike) -> Work[NDArray[Any] | None]:
        yield from ()
        return self.leave_one_out(X, y)
