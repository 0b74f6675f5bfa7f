"""The types of arrays. A table has a row for each point."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]


Vector: TypeAlias = NDArray[np.float64]


Matrix: TypeAlias = NDArray[np.float64]


Labels: TypeAlias = NDArray[np.intp]
