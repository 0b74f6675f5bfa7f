"""patrec: statistical pattern recognition, with the truth to compare against.

A `Problem` holds the true distributions of the classes. A `Classifier` makes its rule from them
(`design`) or from a sample (`fit`). `true_error` measures a rule on the problem, and
`cross_validate` measures a classifier on a table, such as one from `read_table`.

>>> import patrec as pr
>>> problem = pr.Problem([pr.Gaussian([0], [[1]]), pr.Gaussian([2], [[1]])])
>>> rule = pr.LDA().design(problem)
>>> print(f"{pr.true_error(rule, problem).value:.4f}")
0.1587
"""

# The public names are listed in __init__.pyi. Each is imported on first use, so that the page loads
# only what it needs.

import re
from functools import cache
from importlib import import_module
from pathlib import Path


@cache
def _homes() -> dict[str, str]:
    """The module of each public name."""
    listing = Path(__file__).with_suffix(".pyi").read_text("utf-8")
    return {name: module for module, name in re.findall(r"from (\S+) import \(?\s*(\w+)", listing)}


def __getattr__(name: str) -> object:
    if name == "__all__":
        return [each for each, module in _homes().items() if module != __name__]
    if name not in _homes():
        raise AttributeError(f"module 'patrec' has no attribute {name!r}")
    if _homes()[name] == __name__:
        return import_module(f"patrec.{name}")
    globals()[name] = value = getattr(import_module(_homes()[name]), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *_homes()})
