"""Which modules and names the API reference lists."""

from typing import Any

MODULES = (
    "patrec",
    "patrec.distributions.em",
    "patrec.evaluation.curves",
    "patrec.evaluation.directions",
    "patrec.evaluation.draws",
    "patrec.evaluation.roc",
    "patrec.evaluation.scores",
    "patrec.evaluation.splits",
    "patrec.evaluation.truth",
    "patrec.evaluation.validation",
    "patrec.features",
    "patrec.lab",
    "patrec.lab.composing",
    "patrec.lab.scene.text",
    "patrec.plot",
    "patrec.tables",
    "patrec.tables.builtin",
    "patrec.theory.bounds",
)

INTERNAL = {
    # Checks, and shortcuts for input that has been checked.
    *("check_grid", "check_points", "log_density", "log_grid", "log_terms"),
    # How the lab divides long work.
    *("batch", "leaving_one_out"),
    # What the page needs.
    *("Lab.edit", "Lab.is_slider", "Lab.results", "Lab.sketch"),
    "Turn.is_level",
    *("composed", "decide", "rows_of", "rows_to_learn_from", "spaced", "stacked"),
}
"""Names without an underscore that only patrec itself uses. A bare one counts in every class."""


def is_listed(doc: Any) -> bool:
    """Whether a name that pdoc found has an entry."""
    if doc.name.startswith("_") or {doc.name, doc.qualname} & INTERNAL or doc.kind == "module":
        return False
    if doc.taken_from[0].partition(".")[0] != "patrec":  # inherited from Python's own classes
        return False
    if doc.kind != "variable":
        return True
    if "." not in doc.qualname or "ClassVar" in doc.annotation_str:  # constants, or for menus
        return False
    # A field with a default and no docstring is an argument, which the signature shows.
    return bool(doc.annotation_str and (doc.docstring or not doc.default_value_str))
