"""The methods of a scenario, each by its name in the registry and the options that are set."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from patrec.errors import PatrecError, quoted
from patrec.estimators.classifier import Classifier
from patrec.estimators.registry import Family, catalogue
from patrec.lab.scenario.codec import Settings
from patrec.options import Option, Value


def check_settings(settings: Settings, options: tuple[Option, ...], owner: str) -> None:
    known = {option.name: option for option in options}
    for name, value in settings.items():
        if name not in known:
            raise PatrecError(f"{owner} has no option {quoted(name)}.")
        known[name].check(value)


@dataclass(frozen=True)
class MethodSpec:
    """A method's family is imported only once one of its methods is used."""

    name: str
    options: Settings = field(default_factory=Settings, kw_only=True)

    folder: ClassVar[Family]
    noun: ClassVar[str]
    place: ClassVar[str]
    """The field of a scenario that lists methods of this family."""

    def __post_init__(self) -> None:
        if self.name not in catalogue(self.folder):
            raise PatrecError(f"There is no {self.noun} called {quoted(self.name)}.")
        check_settings(self.options, self.kind.options, self.kind.title)

    @property
    def kind(self) -> Any:
        return catalogue(self.folder)[self.name]

    def unfitted(self) -> Any:
        return self.kind(**self.options)

    def value(self, option: str) -> Value:
        """As it is set, or else the method's default."""
        value: Value = self.options.get(option, self.kind().get_params()[option])
        return value


@dataclass(frozen=True)
class RuleSpec(MethodSpec):
    folder, noun, place = "classifiers", "classifier", "rules"

    source: Literal["sample", "truth"] = "sample"
    """What to make it from, where the classifier can take both and the truth is known."""

    @property
    def kind(self) -> type[Classifier]:
        return catalogue()[self.name]


@dataclass(frozen=True)
class StepSpec(MethodSpec):
    folder, noun, place = "features", "feature step", "steps"


@dataclass(frozen=True)
class ClusteringSpec(MethodSpec):
    folder, noun, place = "clustering", "clustering method", "clustering"
