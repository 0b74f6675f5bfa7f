"""The scenario: the lab's whole state, and so a saved file, a link or a lesson's body."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, TypeAlias

from patrec.errors import PatrecError, quoted
from patrec.evaluation.splits import FOLDS, TEST_SHARE
from patrec.lab.scenario import limits
from patrec.lab.scenario.codec import Settings
from patrec.lab.scenario.families import DistributionSpec, Numbers, Rows, check_square
from patrec.lab.scenario.methods import ClusteringSpec, RuleSpec, StepSpec
from patrec.numerals import plural
from patrec.problem import Problem


@dataclass(frozen=True)
class File:
    """A user's file, named by the SHA-256 of its bytes. The bytes are kept outside the scenario."""

    name: str
    digest: str


@dataclass(frozen=True)
class ClassSpec:
    name: str
    prior: float
    distribution: DistributionSpec

    def __post_init__(self) -> None:
        limits.check_count(self.name.strip(), "letters in a name", limits.LONGEST_NAME)
        limits.check_sizes([[self.prior]])


@dataclass(frozen=True)
class Painting:
    """Points placed by hand, which stand in for the training sample."""

    points: Rows
    labels: tuple[int, ...]

    def __post_init__(self) -> None:
        limits.check_count(self.points, "painted points", limits.MOST_POINTS, least=0)
        limits.check_sizes(self.points)
        if len(self.labels) != len(self.points):
            raise PatrecError("Each painted point needs one label.")


@dataclass(frozen=True)
class Simulation:
    """Points drawn from classes whose true distributions are known."""

    classes: tuple[ClassSpec, ...]
    loss: Rows | None = None
    training_size: int = 300
    test_size: int = 1000
    painting: Painting | None = None
    kind: Literal["simulation"] = "simulation"

    def __post_init__(self) -> None:
        limits.check_count(self.classes, "classes", limits.MOST_CLASSES)
        limits.TRAINING_SIZE.check(self.training_size)
        limits.TEST_SIZE.check(self.test_size)
        if self.loss is not None:
            check_square(self.loss, len(self.classes), "The loss matrix")
        names = [each.name for each in self.classes]
        for name in (name for name in names if names.count(name) > 1):
            raise PatrecError(f"Two classes are called {quoted(name)}. Give each its own name.")
        if len({each.distribution.family == "bernoulli" for each in self.classes}) > 1:
            raise PatrecError("Either all classes have Bernoulli features, or none has.")
        dimension = self.problem.dimension
        if self.painting is not None:
            if any(len(point) != dimension for point in self.painting.points):
                raise PatrecError(f"Each painted point must have {dimension} numbers.")
            if not set(self.painting.labels) <= set(range(len(names))):
                raise PatrecError(f"Painted labels must be from 0 to {len(names) - 1}.")

    @cached_property
    def problem(self) -> Problem:
        return Problem(
            [each.distribution.distribution for each in self.classes],
            priors=[each.prior for each in self.classes],
            loss=self.loss,
            names=[each.name for each in self.classes],
        )

    @property
    def title(self) -> str:
        return f"{plural(len(self.classes), 'class', 'es')} in {self.problem.dimension}-D"

    @property
    def origin(self) -> str:
        return "simulated"

    @property
    def needed_files(self) -> tuple[File, ...]:
        return ()


@dataclass(frozen=True)
class LayoutSpec:
    """What the user says of the files' layout. Whatever is None is worked out from each file."""

    header: bool | None = None
    delimiter: Literal["comma", "semicolon", "tab", "space", "bar"] | None = None
    decimal: Literal["point", "comma"] | None = None
    samples: Literal["rows", "columns"] | None = None
    sheet: str | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class Tables:
    """Rows read from the user's files, or from a built-in data set."""

    files: tuple[File, ...] = ()
    """One table, or one for each class."""
    builtin: str | None = None
    """The name of a data set that comes with patrec, in place of files."""
    test: File | None = None
    layout: LayoutSpec = LayoutSpec()
    label: str | None = None
    """The column of classes. None: it is worked out. Empty: there is none."""
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    """Columns that are features although they would be set aside, as ids are."""
    loss: Rows | None = None
    kind: Literal["tables"] = "tables"

    def __post_init__(self) -> None:
        from patrec.tables.builtin import CATALOGUE
        from patrec.tables.limits import MOST_CLASSES, MOST_COLUMNS

        if bool(self.files) == (self.builtin is not None):
            raise PatrecError("Data needs either files or the name of a built-in data set.")
        if self.builtin is not None and self.builtin not in CATALOGUE:
            raise PatrecError(f"There is no built-in data set called {quoted(self.builtin)}.")
        limits.check_count(self.files, "files", MOST_CLASSES, least=0)
        limits.check_count(self.ignore + self.keep, "columns named", MOST_COLUMNS, least=0)
        for name in set(self.ignore) & set(self.keep):
            raise PatrecError(f"The column {quoted(name)} cannot be both ignored and kept.")
        limits.check_sizes(self.loss or ())

    @property
    def title(self) -> str:
        return self.builtin or ", ".join(file.name for file in self.files)

    @property
    def origin(self) -> str:
        test = f"; test file {self.test.name}" if self.test else ""
        return self.title + ", built in" * bool(self.builtin) + test

    @property
    def needed_files(self) -> tuple[File, ...]:
        return (*self.files, self.test) if self.test else self.files


Source: TypeAlias = Simulation | Tables
"""Where the points come from. Every kind has its own `loss`, a `title` for lists of work, an
`origin` for tables of results, and the `needed_files` that it cannot be shown without."""


@dataclass(frozen=True)
class Validation:
    """How the rows of a table are set aside for testing, when there is no test file."""

    method: Literal["k-fold", "leave-one-out", "hold-out"] = "k-fold"
    folds: int = 10
    test_share: float = 0.3
    seed: int = 0

    def __post_init__(self) -> None:
        for option in (FOLDS, TEST_SHARE, limits.SEED):
            option.check(getattr(self, option.name))


@dataclass(frozen=True)
class Scenario:
    source: Source
    set_aside: Simulation | None = None
    """The simulation to go back to, while the source is of another kind."""
    reject_cost: float | None = None
    seed: int = 0
    validation: Validation = Validation()
    steps: tuple[StepSpec, ...] = ()
    """Fitted, in this order, before every rule that is made from a sample."""
    rules: tuple[RuleSpec, ...] = ()
    focus: int = 0
    """Which of the rules has its regions shaded and its details shown."""
    clustering: tuple[ClusteringSpec, ...] = ()
    """The clustering methods whose options have been set."""
    probe: Numbers | None = None
    view: str = "map"
    settings: Settings = field(default_factory=Settings)
    """Of the views, which declare them."""

    def __post_init__(self) -> None:
        limits.check_count(self.rules, "classifiers", limits.MOST_RULES, least=0)
        limits.check_count(self.steps, "feature steps", limits.MOST_STEPS, least=0)
        limits.check_count(self.clustering, "clustering methods", limits.MOST_RULES, least=0)
        limits.check_sizes([self.probe or ()])
        limits.SEED.check(self.seed)
        limits.REJECT_COST.check(self.reject_cost)
        if self.set_aside and isinstance(self.source, Simulation):
            raise PatrecError("set_aside must be left out while the source is a simulation.")

    def using(self, source: Source) -> "Scenario":
        """With another source. A simulation that gives way to another kind is set aside."""
        latest = self.source if isinstance(self.source, Simulation) else self.set_aside
        set_aside = None if isinstance(source, Simulation) else latest
        return replace(self, source=source, set_aside=set_aside)

    def with_source(self, **fields: Any) -> "Scenario":
        """With these fields of its source changed."""
        return replace(self, source=replace(self.source, **fields))

    def with_rule(self, spec: RuleSpec) -> "Scenario":
        """With one more rule, which is in focus."""
        return replace(self, rules=(*self.rules, spec), focus=len(self.rules))

    def without_rules(self, places: Container[int]) -> "Scenario":
        """The focus stays on its rule or, if that goes, moves to the last."""
        kept = [index for index in range(len(self.rules)) if index not in places]
        focus = kept.index(self.focus) if self.focus in kept else max(len(kept) - 1, 0)
        return replace(self, rules=tuple(self.rules[index] for index in kept), focus=focus)

    @property
    def files(self) -> tuple[File, ...]:
        """The user's files that this scenario cannot be shown without."""
        return self.source.needed_files

    @property
    def simulation(self) -> Simulation:
        """The source, for an edit that only a simulation allows."""
        if not isinstance(self.source, Simulation):
            raise PatrecError("That can be done only in a simulation.")
        return self.source

    @property
    def tables(self) -> Tables:
        """The source, for an edit that only tables allow."""
        if not isinstance(self.source, Tables):
            raise PatrecError("That can be done only with a table.")
        return self.source
