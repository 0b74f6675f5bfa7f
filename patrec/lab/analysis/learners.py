"""The rules that learn, and the samples that the Learning view lets them learn from."""

from dataclasses import dataclass, replace

from patrec.evaluation.draws import HELD_OUT, Source, rows_to_learn_from
from patrec.lab.scenes import palette
from patrec.lab.scenes.blocks import Note
from patrec.lab.state.scenario import RuleSpec
from patrec.lab.studies.study import Study
from patrec.lab.studies.trained import model_of, title_of
from patrec.lab.worlds.world import World

_MOST_FITTING = 2e8
"""Operations in one fit. A fit cannot be paused, and a curve takes hundreds."""
_LARGEST_SAMPLE = 20_000


@dataclass(frozen=True)
class Learner:
    spec: RuleSpec
    title: str
    style: palette.Style


def learners(study: Study) -> list[Learner]:
    """The scenario's rules as fitted to a sample, with the one in focus first; if none, LDA."""
    found: dict[RuleSpec, Learner] = {}
    for entry in sorted(study.entries, key=lambda entry: entry is not study.focus):
        spec = replace(entry.spec, source="sample")
        if spec.kind.can_fit and spec.name != "linear":
            found.setdefault(spec, Learner(spec, title_of(spec, study.world), entry.style))
    return list(found.values()) or [learner(study, "lda", [])]


def learner(study: Study, name: str, among: list[Learner]) -> Learner:
    """The first of these with this name, or else the classifier as it comes."""
    spec = RuleSpec(name)
    unticked = Learner(spec, spec.kind.title, palette.rule_line(len(study.entries) - 1))
    return next((each for each in among if each.spec.name == name), unticked)


def source_of(world: World) -> Source:
    return world.problem or (world.training.X, world.training.y, world.names)


def affordable(size: int, world: World, specs: list[RuleSpec], features: int = 0) -> int:
    """`size`, or fewer points if the table has no more or a fit would hold up the page."""
    if world.problem is None:
        size = min(size, world.memo("rows to learn", lambda: rows_to_learn_from(world.training.y)))
    size, shape = min(size, _LARGEST_SAMPLE), (features or world.dimension, len(world.names))
    for spec in specs:
        while size > 100 and model_of(spec, world).cost(size, *shape, 0) > _MOST_FITTING:
            size //= 2
    return size


def unseen_kind(world: World) -> str:
    """What the error on unseen points is called."""
    return "true" if world.problem else "held-out"


def source_note(study: Study) -> tuple[Note, ...]:
    """Where the samples come from, unless that is simply the problem."""
    if study.world.problem:
        text = "Samples are drawn from the true classes, so your painted points play no part."
        return (Note(text, "quiet"),) if study.world.painted else ()
    text = (
        "A table has no known truth, so held-out error stands in for true error: each draw keeps "
        f"{HELD_OUT:.0%} of the training rows aside. Draws share rows, so new data would vary more."
    )
    return (Note(text, "quiet"),)
