"""Every method by its name. A new file in its family's folder is found without being listed."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Any, Literal, overload

from patrec.estimators.classifier import Classifier
from patrec.estimators.estimator import Estimator
from patrec.options import parse_named

Family = Literal["classifiers", "features", "clustering"]
GROUPS = (
    *("Bayes rules", "Minimum distance", "Linear discriminants", "Estimated densities"),
    *("Scaling", "Projection", "Selection"),
)
"""The menus' headings, in order. Any other heading comes after them."""


@overload
def catalogue() -> dict[str, type[Classifier]]: ...
@overload
def catalogue(family: Family) -> dict[str, Any]: ...
def catalogue(family: Family = "classifiers") -> dict[str, Any]:
    """The methods that declare a name, in the order of the menu. The family is imported now."""
    return _found(family)


@cache
def _found(family: Family) -> dict[str, Any]:
    package = import_module(f"patrec.{family}")
    modules = (f"{package.__name__}.{each.name}" for each in pkgutil.iter_modules(package.__path__))
    found = {
        value
        for module in map(import_module, modules)
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Estimator) and "name" in vars(value)
        if value.__module__ == module.__name__
    }

    def place(kind: Any) -> tuple[int, str, int, str]:
        return (*GROUPS, kind.group).index(kind.group), kind.group, kind.position, kind.name

    return {kind.name: kind for kind in sorted(found, key=place)}


def parse(text: str) -> Classifier:
    """An unfitted classifier from its name and settings, as in "lda:shrinkage=0.1:unbiased=yes".

    >>> parse("naive-bayes:shrinkage=1/4")
    NaiveBayes(shrinkage=0.25)
    """
    return parse_named(text, catalogue(), "classifier")
