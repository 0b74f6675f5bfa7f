"""The data that a scenario's source gives."""

from collections.abc import Hashable

import numpy as np

from patrec.lab.data.library import Library
from patrec.lab.data.samples import Data, PointSet, numbered
from patrec.lab.scenario.scenario import Scenario, Simulation, Tables


def key(scenario: Scenario) -> Hashable:
    """All that the data depends on."""
    return scenario.source, scenario.seed, scenario.steps


def doubt(scenario: Scenario, library: Library) -> str:
    """What the user must settle before the open files give data. Empty if nothing."""
    source = scenario.source
    return library.reading(source).doubt if isinstance(source, Tables) else ""


def data(scenario: Scenario, library: Library) -> Data:
    match source := scenario.source:
        case Simulation():
            return _simulated(source, scenario)
        case Tables():
            return library.reading(source).data(source.loss, scenario.steps)


def _simulated(source: Simulation, scenario: Scenario) -> Data:
    problem = source.problem
    if painting := source.painting:
        X = np.array(painting.points).reshape(-1, problem.dimension)
        training = PointSet(X, np.array(painting.labels, dtype=np.intp))
    else:
        training = PointSet(*problem.sample(source.training_size, scenario.seed))
    test = PointSet(*problem.sample(source.test_size, scenario.seed, stream=1))
    features = numbered(problem.dimension)
    return Data(
        problem.names,
        features,
        problem.loss,
        problem,
        training,
        test,
        scenario.steps,
        bool(painting),
    )
