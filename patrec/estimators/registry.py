"""Every classifier by its name. A new file in this package is found without being listed."""

import pkgutil
from functools import cache
from importlib import import_module

from patrec.estimators.classifier import GROUPS, Classifier
from patrec.options import parse_named


@cache
def catalogue() -> dict[str, type[Classifier]]:
    """The classifiers that declare a name, in the order of the menu."""
    classifiers = import_module("patrec.classifiers")
    found = {
        value
        for module in pkgutil.iter_modules(classifiers.__path__)
        for value in vars(import_module(f"{classifiers.__name__}.{module.name}")).values()
        if isinstance(value, type) and issubclass(value, Classifier) and "name" in vars(value)
    }

    def place(kind: type[Classifier]) -> tuple[int, str, int, str]:
        return (*GROUPS, kind.group).index(kind.group), kind.group, kind.position, kind.name

    return {kind.name: kind for kind in sorted(found, key=place)}


def parse(text: str) -> Classifier:
    """An unfitted classifier from its name and settings, as in "lda:shrinkage=0.1:unbiased=yes".

    >>> parse("naive-bayes:shrinkage=1/4")
    NaiveBayes(shrinkage=0.25)
    """
    return parse_named(text, catalogue(), "classifier")
