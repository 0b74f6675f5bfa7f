"""How large a scenario may be. Each limit is declared once, for controls and for files alike."""

from collections.abc import Iterable, Sized

from patrec.errors import PatrecError
from patrec.notation import write_number
from patrec.options import Option

MOST_CLASSES = 8
MOST_COMPONENTS = 16
MOST_RULES = 24
MOST_STEPS = 6
MOST_POINTS = 5_000
"""Painted by hand."""
MOST_PAINTED_NUMBERS = 50_000
"""So that a painting always fits in a scenario's file."""
LONGEST_NAME = 60
LARGEST_NUMBER = 1e30
"""Squares and products of the numbers in a scenario must stay far from overflow."""
LONGEST_DOCUMENT = 2_001_000
"""In characters of compact JSON, without the contents of files. Version 1 allowed 2,000,000, and
its scenarios grow a little when they are migrated."""
LONGEST_FILE = 210_000_000
"""A scenario with the contents of its files: all that the page can open, in base 64."""
LONGEST_LINK = 8_000_000
"""What a link may expand to."""
DEEPEST_NESTING = 20

DIMENSION = Option("dimension", "Features", "integer", "The dimension of x.", low=1, high=50)
TRAINING_SIZE = Option(
    "training_size",
    "Training points",
    "integer",
    "How many points to learn from, in all. Class counts follow the priors.",
    low=1,
    high=200_000,
    span=(4, 5000),
    logarithmic=True,
)
TEST_SIZE = Option(
    "test_size",
    "Test points",
    "integer",
    "How many fresh points to measure the test error on.",
    low=1,
    high=200_000,
    span=(10, 20_000),
    logarithmic=True,
)
SEED = Option("seed", "Seed", "integer", "The same seed draws the same points.", 0, 2**31 - 1)
REJECT_COST = Option(
    "reject_cost",
    "Cost of rejecting",
    "number",
    "A rule with posteriors declines to decide where every decision is expected to cost more.",
    low=0,
    high=LARGEST_NUMBER,
    automatic=True,
    span=(0, 0.5),
)


def check_count(items: Sized, what: str, most: int, least: int = 1) -> None:
    if not least <= len(items) <= most:
        raise PatrecError(f"There can be {least} to {most:,} {what}, not {len(items):,}.")


def check_sizes(rows: Iterable[Iterable[float]]) -> None:
    for value in (value for row in rows for value in row if abs(value) > LARGEST_NUMBER):
        raise PatrecError(f"{write_number(value)} is too large: the lab goes up to 1e30.")
