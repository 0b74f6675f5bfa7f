"""The page: frames while dragging, the main thread's longest task, and memory over a long drag.

The baseline is what the desktop needs for the same picture with scikit-learn and matplotlib.
"""

import io
import json
import re
import secrets
import time
from contextlib import suppress
from dataclasses import replace
from statistics import median, quantiles

import numpy as np
from matplotlib.figure import Figure
from playwright.sync_api import expect, sync_playwright
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.mixture import GaussianMixture
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KernelDensity, KNeighborsClassifier, NearestCentroid

from patrec.lab import dumps
from patrec.lab.scenario.examples import EXAMPLES, example
from patrec.lab.scenario.methods import RuleSpec
from tests.benchmarks._report import Row, report
from tests.browser import driving
from tests.browser.hosting import built_site, hosted, launch, open_lab, until
from tests.browser.python_tab import Tab
from tests.scenarios import varied

SEED = secrets.randbelow(2**31)
THREE = varied(example("three-classes"), training_size=1500, seed=SEED)

WATCH = """() => {
    window.seen = {measure: [], longtask: []};
    window.watcher?.disconnect();
    window.watcher = new PerformanceObserver(list => {
        for (const entry of list.getEntries()) seen[entry.entryType].push(entry.duration);
    });
    watcher.observe({entryTypes: ["measure", "longtask"]});
}"""
# One move at each animation frame, as a real pointer gives them, around a circle.
CIRCLE = """async ([target, x, y, moves]) => {
    for (let k = 1; k <= moves; k++) {
        await new Promise(requestAnimationFrame);
        const at = {clientX: x + 60 * Math.sin(k / 19), clientY: y + 60 * Math.cos(k / 19) - 60};
        target.dispatchEvent(new PointerEvent("pointermove", {...at, pointerId: 1, bubbles: true}));
    }
}"""
# The same for a slider: a notch at each frame, from end to end and back.
SLIDE = """async ([slider, moves]) => {
    const most = Number(slider.max);
    for (let k = 1; k <= moves; k++) {
        await new Promise(requestAnimationFrame);
        slider.value = most - Math.abs((k % (2 * most)) - most);
        slider.dispatchEvent(new Event("input", {bubbles: true}));
    }
    slider.dispatchEvent(new Event("change", {bubbles: true}));
}"""
# Put in front of the worker's script, to get hold of its WebAssembly memory.
SPY = b"""{
    const {get} = Object.getOwnPropertyDescriptor(WebAssembly.Memory.prototype, "buffer");
    Object.defineProperty(WebAssembly.Memory.prototype, "buffer", {
        get() { globalThis.watched = this; return get.call(this); },
    });
}"""
BAYES_ERRORS = """
import json, time, numpy as np, patrec as pr
def timed(d, stream):
    A, B = (stream.child(k).normal(3 * d, d) for k in "AB")
    classes = [pr.Gaussian(M[0] / d**0.5, M.T @ M / (3 * d)) for M in (A, B)]
    start = time.perf_counter()
    assert pr.bayes_error(pr.Problem(classes)).tolerance <= 1e-6
    return 1000 * (time.perf_counter() - start)
print(json.dumps({d: [timed(d, pr.Stream(%d, k)) for k in range(21)] for d in (2, 10, 50)}))
"""


class DensityBayes(ClassifierMixin, BaseEstimator):
    """scikit-learn has the densities, but no classifier on them."""

    def __init__(self, density):
        self.density = density

    def fit(self, X, y):
        self.classes_, counts = np.unique(y, return_counts=True)
        self.parts_ = [
            (np.log(n), clone(self.density).fit(X[y == k])) for k, n in enumerate(counts)
        ]
        return self

    def predict(self, X):
        return np.argmax([prior + p.score_samples(X) for prior, p in self.parts_], axis=0)


RIVALS = {
    "lda": (LinearDiscriminantAnalysis(), 0.25),
    "qda": (QuadraticDiscriminantAnalysis(tol=0), 0.25),
    "naive-bayes": (GaussianNB(var_smoothing=0), 0.25),
    "euclidean": (NearestCentroid(), 0.25),
    "least-squares": (RidgeClassifier(alpha=0), 0.25),
    "logistic": (LogisticRegression(C=np.inf), 0.6),
    "knn": (KNeighborsClassifier(5), 0.6),
    "parzen": (DensityBayes(KernelDensity(bandwidth="scott", rtol=1e-4)), 0.6),
    "mixture-bayes": (DensityBayes(GaussianMixture(2)), 0.6),
}


def desktop_redraw(model):
    start = time.perf_counter()
    X, y = THREE.source.problem.sample(1500, SEED)
    axes = Figure().add_subplot()
    DecisionBoundaryDisplay.from_estimator(
        model.fit(X, y), X, grid_resolution=160, response_method="predict", ax=axes, alpha=0.2
    )
    axes.scatter(*X.T, c=y, s=8)
    axes.figure.savefig(io.BytesIO(), format="png")
    return 1000 * (time.perf_counter() - start)


def load(page, scenario):
    file = {"name": "s.json", "mimeType": "application/json", "buffer": dumps(scenario).encode()}
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open data").click()
    chooser.value.set_files(file)
    page.wait_for_timeout(200)


def watched(page, script, arguments):
    """The frames' and the long tasks' durations, and the frames drawn in a second."""
    page.evaluate(WATCH)
    start = time.perf_counter()
    page.evaluate(script, arguments)
    seconds, seen = time.perf_counter() - start, page.evaluate("seen")
    return seen["measure"], seen["longtask"], len(seen["measure"]) / seconds


def dragged(page, moves, handle="Mean of class 1"):
    target = driving.handle(page, handle) if handle else page.get_by_role("img").first
    x, y = driving.centre(target)
    x, y = (x, y) if handle else (x - 120, y - 120)
    page.mouse.move(x, y)
    page.mouse.down()
    figures = watched(page, CIRCLE, [target.element_handle(), x, y, moves])
    page.mouse.up()
    return figures


def drags(page):
    for name, (rival, target) in RIVALS.items():
        baseline = median(desktop_redraw(rival) for _ in range(7))
        load(page, replace(THREE, rules=(RuleSpec("bayes"), RuleSpec(name))))
        driving.settle(page)
        title = RuleSpec(name).kind.title
        if name not in ("parzen", "mixture-bayes"):  # whose bandwidths and starts differ
            X, y = THREE.source.problem.sample(1000, SEED, stream=1)
            shown = driving.cell(page, "Errors", title, "Test").inner_text().split()[1]
            slack = {"logistic": 1, "knn": 5}.get(name, 0)  # for when to stop, and for tied votes
            assert abs(int(shown) - (rival.predict(X) != y).sum()) <= slack, name
        frames, _, rate = dragged(page, 240)
        path = (
            f"{title}: {rate:.0f} frames a second, 95% within {quantiles(frames, n=20)[-1]:.0f} ms"
        )
        yield Row(path, median(frames), baseline, at_most=target)


def views(page):
    cases = [("loss", "densities", "Mean of class 1"), ("mahalanobis", "space", "")]
    cases += [("opening", "map", ""), ("moons", "map", "Mean of component 1 of class 1")]
    cases += [("criteria", "projection", name) for name in ("Direction V", "Turn V", "Threshold")]
    cases += [("opening", "roc", "Operating point of LDA")]
    for name, view, handle in cases:
        load(page, replace(example(name), view=view, seed=SEED))
        driving.settle(page)
        frames, _, rate = dragged(page, 180, handle)
        path = f"{view}, example {name}, {handle or 'background'}: {rate:.0f} frames a second"
        yield Row(path, median(frames), at_most=16.7)
    load(page, replace(THREE, rules=(RuleSpec("bayes"), RuleSpec("perceptron")), focus=1))
    driving.settle(page)
    frames, _, rate = dragged(page, 180)
    path = f"map, perceptron, 1,500 points: {rate:.0f} frames a second"
    yield Row(path, median(frames), at_most=16.7)


def sliders(page):
    knn = replace(THREE, rules=(RuleSpec("bayes"), RuleSpec("knn")))
    cases = [("Training points", THREE), ("k of k-NN", varied(knn, training_size=300))]
    for name, scenario in (*cases, ("k of k-NN", knn)):
        load(page, scenario)
        driving.settle(page)
        slider = page.get_by_role("slider", name=f"{name}, slider").element_handle()
        frames, _, rate = watched(page, SLIDE, [slider, 200])
        among = (
            "4 to 5,000" if scenario is THREE else f"among {scenario.source.training_size:,} points"
        )
        yield Row(f"{name}, {among}: {rate:.0f} frames a second", median(frames), at_most=16.7)


def main_thread(page):
    """Chromium reports only tasks over 50 ms, so 0 stands for none."""
    page.evaluate(WATCH)
    page.evaluate("setTimeout(() => { for (const t = Date.now(); Date.now() < t + 80; ); })")
    until(page, "seen.longtask.length > 0", 5)  # The watcher does see a long task.
    load(page, varied(THREE, training_size=100_000))
    driving.settle(page)
    frames, tasks, _ = dragged(page, 240)
    path = f"Longest task, dragging 100,000 points (median frame {median(frames):.0f} ms)"
    yield Row(path, max(tasks, default=0), at_most=50)
    page.evaluate(WATCH)
    load(page, varied(THREE, training_size=100_000, view="learning"))
    page.wait_for_timeout(5000)
    yield Row(
        "Longest task, learning curves", max(page.evaluate("seen.longtask"), default=0), at_most=50
    )


def heaps(page):
    load(page, THREE)
    driving.settle(page)
    session = page.context.new_cdp_session(page)

    def sizes(moves):
        while moves > 0:
            drawn = len(dragged(page, 500)[0])
            assert drawn
            moves -= drawn
        driving.settle(page)
        session.send("HeapProfiler.collectGarbage")
        wasm = page.workers[0].evaluate("watched.buffer.byteLength")
        return np.array([wasm, session.send("Runtime.getHeapUsage")["usedSize"]]) / 1e6

    before = sizes(500)
    for name, was, now in zip(("wasm", "page's JS"), before, sizes(2000), strict=True):
        yield Row(
            f"Growth of the {name} heap ({was:.0f} MB) over 2,000 frames",
            now - was,
            at_most=1,
            unit="MB",
        )


def tour(page):
    """Each view is left after a second, finished or not, as a student leaves it."""
    tabs = page.get_by_role("radiogroup", name="View").get_by_role("radio")
    for count in range(1, 5):
        for name in EXAMPLES:
            load(page, example(name))
            driving.settle(page)
            for tab in tabs.all():
                tab.check()
                with suppress(AssertionError):
                    expect(page.locator("main")).to_have_attribute("aria-busy", "true", timeout=100)
                with suppress(AssertionError):
                    expect(page.locator("main")).to_have_attribute(
                        "aria-busy", "false", timeout=900
                    )
        heap = page.workers[0].evaluate("watched.buffer.byteLength") / 1e6
        yield Row(f"The wasm heap after pass {count}", heap, at_most=200, unit="MB")


def bayes_errors(page):
    tab = Tab(page)
    tab.run(BAYES_ERRORS % SEED, '"50": [')
    for d, times in json.loads(re.search("{.*}", tab.output.inner_text())[0]).items():
        yield Row(f"Two classes, {d} dimensions", median(times), at_most=16.7)


def main():
    with sync_playwright() as playwright, hosted(built_site()) as host:
        worker = host.asset("worker")
        host.files[worker] = SPY + host.files[worker]
        size = {"width": 1440, "height": 900}
        page = launch(playwright).new_page(viewport=size, service_workers="block")
        open_lab(page, host.url)
        report("Dragging a mean: 1,500 points, three classes; the median frame", drags(page))
        report("Dragging in other views; the median frame", views(page))
        report("Dragging a slider from end to end; the median frame", sliders(page))
        report("The main thread", main_thread(page))
        open_lab(page, host.url)
        report("Memory", heaps(page))
        open_lab(page, host.url)
        report("Every example in every view", tour(page))
        report("The Bayes error to 1e-6, in the page's Python", bayes_errors(page))


if __name__ == "__main__":
    main()
