"""What a table of results is about, for a reader who does not have the page in front of them."""

from patrec.lab.panels.confusion import CONFUSION
from patrec.lab.scenes.blocks import Table
from patrec.lab.state.scenario import StepSpec
from patrec.lab.studies import validation
from patrec.lab.studies.study import Entry, Study
from patrec.lab.studies.trained import origin_of
from patrec.notation import write_matrix, write_number
from patrec.problem import is_zero_one

_TRUTH = "the true distributions"


def facts(study: Study, table: Table, entry: Entry | None) -> dict[str, str]:
    """`entry` is the rule that the table is for, unless it is for all or for none."""
    scenario, world = study.scenario, study.world
    entries = () if table.name == "Bounds" else (entry,) if entry else study.entries
    found = {
        "Rule": "; ".join(_rule(study, each) for each in entries) or "none",
        "Rows": _rows(study, table.name),
        "Data": _data(study),
        "Seed": _seed(study),
        "Steps": ", then ".join(map(_step, scenario.steps)) or "none",
    }
    if not is_zero_one(world.loss):
        found["Loss"] = "[" + write_matrix(world.loss, " ").replace("\n", "; ") + "]"
    if scenario.reject_cost is not None:
        found["Cost of rejecting"] = write_number(scenario.reject_cost)
    return found


def _rule(study: Study, entry: Entry) -> str:
    return f"{entry.title}, {origin_of(entry.spec, study.world)}"


def _rows(study: Study, table: str) -> str:
    world = study.world
    painted = ", placed by hand" * world.painted
    sources = {"training": f"the {len(world.training):,} training rows{painted}"}
    if world.problem and world.test:
        sources |= {"test": f"the {len(world.test):,} test rows", "true": _TRUTH}
    elif validation.applies(study):
        rows, split = validation.experiment(study)
        tested = int((split.fold >= 0).sum())
        sources["test"] = f"{tested:,} of the {len(rows):,} rows, tested by {split.title}"
    match table:
        case "Errors":
            return ". ".join(f"{name.capitalize()}: {text}" for name, text in sources.items())
        case "Confusion matrix":
            return sources.get(CONFUSION.of(study.scenario), sources["test"])
        case "Comparison" | "Each class":
            return sources["test"]
    return sources.get("true", sources["training"])


def _data(study: Study) -> str:
    data, world = study.scenario.data, study.world
    if data is None:
        source = "simulated"
    else:
        source = f"{data.builtin}, built in" if data.builtin else ""
        source += ", ".join(file.name for file in data.files)
        source += f"; test file {data.test.name}" if data.test else ""
    return f"{source}; classes {', '.join(world.names)}; features {', '.join(world.features)}"


def _seed(study: Study) -> str:
    scenario = study.scenario
    if scenario.data is None:
        return str(scenario.seed)
    shuffled = scenario.data.test is None and scenario.validation.method != "leave-one-out"
    return str(scenario.validation.seed) if shuffled else "none"


def _step(spec: StepSpec) -> str:
    values = spec.unfitted().get_params()
    settings = ", ".join(
        f"{each.name} {each.write(values[each.name])}" for each in spec.kind.options
    )
    return f"{spec.kind.title} ({settings})" if settings else spec.kind.title
