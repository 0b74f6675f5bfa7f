"""The rules that learn, and the samples that the Learning view lets them learn from."""

from dataclasses import dataclass, replace

from patrec.arrays import Matrix
from patrec.evaluation.draws import HELD_OUT, Source, rows_to_learn_from
from patrec.lab.data.samples import Data
from patrec.lab.results.error_rates import above_best, estimate
from patrec.lab.results.results import Results
from patrec.lab.results.trained import title_of
from patrec.lab.scenario.examples import OWN_LINE, USUAL
from patrec.lab.scenario.methods import RuleSpec
from patrec.lab.scene import palette
from patrec.lab.scene.blocks import Cell, Note
from patrec.numerals import percent, significant
from patrec.problem import is_zero_one

_LARGEST_SAMPLE = 20_000


@dataclass(frozen=True)
class Learner:
    spec: RuleSpec
    title: str
    style: palette.Style


def learners(results: Results) -> list[Learner]:
    """The scenario's rules as fitted to a sample, with the one in focus first; or the usual one."""
    found: dict[RuleSpec, Learner] = {}
    for entry in sorted(results.entries, key=lambda entry: entry is not results.focus):
        spec = replace(entry.spec, source="sample")
        if spec.kind.can_fit and spec.name != OWN_LINE.name:
            found.setdefault(spec, Learner(spec, title_of(spec, results.data), entry.style))
    return list(found.values()) or [learner(results, USUAL.name, [])]


def learner(results: Results, name: str, among: list[Learner]) -> Learner:
    """The first of these with this name, or else the classifier as it comes."""
    spec = RuleSpec(name)
    unticked = Learner(spec, spec.kind.title, palette.rule_line(len(results.entries) - 1))
    return next((each for each in among if each.spec.name == name), unticked)


def source_of(data: Data) -> Source:
    return data.problem or (data.training.X, data.training.y, data.names)


def affordable(size: int, data: Data) -> int:
    """`size`, or fewer points if the table has no more, or it is past the largest sample."""
    if data.problem is None:
        size = min(size, data.memo("rows to learn", lambda: rows_to_learn_from(data.training.y)))
    return min(size, _LARGEST_SAMPLE)


def loss_of(data: Data) -> Matrix | None:
    """The loss, unless risk is just error. Rules then seek the least risk, and are judged by it."""
    return None if is_zero_one(data.loss) else data.loss


def measure_of(data: Data) -> str:
    return "error" if loss_of(data) is None else "risk"


def written(results: Results, value: float, tolerance: float | None = None) -> Cell:
    """An error or a risk. With a tolerance, it is a true one where the truth is known."""
    risk = loss_of(results.data) is not None
    if tolerance is None or results.data.problem is None:
        return Cell(significant(value) if risk else percent(value))
    figure = above_best(results, estimate(value, tolerance, risk), risk)
    return Cell(figure.text, figure.detail)


def unseen_kind(data: Data) -> str:
    """What the error on unseen points is called."""
    return "true" if data.problem else "held-out"


def source_note(results: Results) -> tuple[Note, ...]:
    """Where the samples come from and how rules are judged, unless that is plain."""
    data, measure, texts = results.data, measure_of(results.data), []
    if measure == "risk":
        texts.append("Mistakes do not all cost 1, so rules are judged here by their risk.")
    if results.scenario.reject_cost is not None:
        texts.append("No rule rejects here.")
    if data.problem is None:
        texts.append(
            f"A table has no known truth, so held-out {measure} stands in for true {measure}: each "
            f"draw keeps {HELD_OUT:.0%} of the training rows aside. Draws share rows, so new data "
            "would vary more."
        )
    elif data.painted:
        texts.append(
            "Samples are drawn from the true classes, so your painted points play no part."
        )
    return (Note(" ".join(texts), "quiet"),) if texts else ()
