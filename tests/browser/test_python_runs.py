"""What a program in the Python tab starts with."""

from playwright.sync_api import expect

from tests.browser.python_tab import Tab

MEDDLING = """
import builtins, math, os, random, statistics
np.set_printoptions(precision=1)
np.random.seed(0); random.seed(0)
math.tau = statistics.mean = pr.LDA.fit = builtins.sum = None
os.environ["LEFT"] = "behind"
open("left.txt", "w").close()
"meddled"
"""
LOOKING = """
import math, os, random, statistics
left = {
    "print options": str(np.array([0.125])) != "[0.125]",
    "NumPy's seed": np.random.rand() == np.random.RandomState(0).rand(),
    "Python's seed": random.random() == random.Random(0).random(),
    "patches": None in (math.tau, statistics.mean, pr.LDA.fit, sum),
    "environment": "LEFT" in os.environ,
    "files": os.path.exists("left.txt"),
}
print("left behind:", [what for what in left if left[what]])
"""
IMPORTING = """
standard = (
    "argparse base64 bisect cmath collections copy csv dataclasses datetime decimal doctest enum "
    "fractions functools hashlib heapq io itertools json logging math operator os pathlib pickle "
    "pprint pydoc random re statistics string struct textwrap time timeit typing unittest zipfile"
)
parts = [*np.__numpy_submodules__, "matlib", "lib.recfunctions", "lib.stride_tricks"]
failed = {}
for name in ["numpy", "patrec", *(f"numpy.{part}" for part in parts), *standard.split()]:
    try:
        if name != "numpy.test":
            exec(f"from {name} import *", {})
    except Exception as error:
        failed[name] = error
print("failed to import:", failed)
"""


def test_a_run_leaves_nothing_behind_and_every_usual_module_can_be_imported(lab):
    tab = Tab(lab)
    tab.run(MEDDLING, "'meddled'")
    expect(tab.status).to_have_text("Done.")
    tab.run(LOOKING + IMPORTING, "failed to import:")
    expect(tab.output).to_contain_text("left behind: []")
    expect(tab.output).to_contain_text("failed to import: {}")
