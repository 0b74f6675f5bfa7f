"""The data that a scenario's source gives."""

from collections.abc import Hashable

import numpy as np

from patrec.lab.data.library import Library
from patrec.lab.data.samples import Data, PointSet, numbered
from patrec.lab.scenario.scenario import Scenario


def key(s: Scenario) -> Hashable:
    """All that the data depends on."""
    if s.data:
        return s.data, s.steps
    return s.classes, s.loss, s.training_size, s.test_size, s.seed, s.painting, s.steps


def doubt(scenario: Scenario, library: Library) -> str:
    """What the user must settle before the open files give data. Empty if nothing."""
    return library.reading(scenario.data).doubt if scenario.data else ""


def data(scenario: Scenario, library: Library) -> Data:
    if tables := scenario.data:
        return library.reading(tables).data(tables.loss, scenario.steps)
    return _simulated(scenario)


def _simulated(scenario: Scenario) -> Data:
    problem = scenario.problem
    if painting := scenario.painting:
        X = np.array(painting.points).reshape(-1, problem.dimension)
        training = PointSet(X, np.array(painting.labels, dtype=np.intp))
    else:
        training = PointSet(*problem.sample(scenario.training_size, scenario.seed))
    test = PointSet(*problem.sample(scenario.test_size, scenario.seed, stream=1))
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
