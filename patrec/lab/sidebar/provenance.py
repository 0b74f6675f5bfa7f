"""What a table of results is about, for a reader who does not have the page in front of them."""

from patrec.lab.results import validation
from patrec.lab.results.results import Entry, Results
from patrec.lab.results.trained import origin_of
from patrec.lab.scenario.methods import StepSpec
from patrec.lab.scene.blocks import Table
from patrec.lab.sidebar.confusion import CONFUSION
from patrec.notation import write_matrix, write_number
from patrec.problem import is_zero_one

_TRUTH = "the true distributions"


def facts(results: Results, table: Table, entry: Entry | None) -> dict[str, str]:
    """`entry` is the rule that the table is for, unless it is for all or for none."""
    scenario, data = results.scenario, results.data
    entries = () if table.name == "Bounds" else (entry,) if entry else results.entries
    found = {
        "Rule": "; ".join(_rule(results, each) for each in entries) or "none",
        "Rows": _rows(results, table.name),
        "Data": _data(results),
        "Seed": _seed(results),
        "Steps": ", then ".join(map(_step, scenario.steps)) or "none",
    }
    if not is_zero_one(data.loss):
        found["Loss"] = "[" + write_matrix(data.loss, " ").replace("\n", "; ") + "]"
    if scenario.reject_cost is not None:
        found["Cost of rejecting"] = write_number(scenario.reject_cost)
    return found


def _rule(results: Results, entry: Entry) -> str:
    return f"{entry.title}, {origin_of(entry.spec, results.data)}"


def _rows(results: Results, table: str) -> str:
    data = results.data
    painted = ", placed by hand" * data.painted
    sources = {"training": f"the {len(data.training):,} training rows{painted}"}
    if data.problem and data.test:
        sources |= {"test": f"the {len(data.test):,} test rows", "true": _TRUTH}
    elif validation.applies(results):
        rows, split = validation.experiment(results)
        tested = int((split.fold >= 0).sum())
        sources["test"] = f"{tested:,} of the {len(rows):,} rows, tested by {split.title}"
    match table:
        case "Errors":
            return ". ".join(f"{name.capitalize()}: {text}" for name, text in sources.items())
        case "Confusion matrix":
            return sources.get(CONFUSION.of(results.scenario), sources["test"])
        case "Comparison" | "Each class":
            return sources["test"]
    return sources.get("true", sources["training"])


def _data(results: Results) -> str:
    source, data = results.scenario.source.origin, results.data
    return (
        f"{source}; classes {', '.join(data.names) or 'none'}; features {', '.join(data.features)}"
    )


def _seed(results: Results) -> str:
    scenario = results.scenario
    if results.data.problem:
        return str(scenario.seed)
    shuffled = results.data.test is None and scenario.validation.method != "leave-one-out"
    return str(scenario.validation.seed) if shuffled else "none"


def _step(spec: StepSpec) -> str:
    values = spec.unfitted().get_params()
    settings = ", ".join(
        f"{each.name} {each.write(values[each.name])}" for each in spec.kind.options
    )
    return f"{spec.kind.title} ({settings})" if settings else spec.kind.title
