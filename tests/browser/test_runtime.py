"""Python in the browser: what it can import, and what happens when its files or worker fail."""

import json
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from patrec.site.export import export
from tests.browser.hosting import open_lab
from tools.steps import BUILD, ROOT, WEB

WORKER = """
import { host } from "./src/runtime/host.js";
host(async (pyodide, post) => (code) => post(pyodide.runPython(code)));
"""
PAGE = """
import { PythonWorker } from "./src/runtime/python-worker.js";
let answer;
const worker = new PythonWorker("probe", {
  onStatus: (status) => status.message && answer(status),
  onMessage: (value) => answer(value),
});
globalThis.restart = () => worker.restart();
globalThis.python = (code) => new Promise((resolve) => { answer = resolve; worker.post(code); });
"""
BUNDLER = """
import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";
const define = { RUNTIME: readFileSync(process.argv[2], "utf8"),
                 WORKERS: '{"probe": {"script": "probe.js"}}' };
buildSync({ stdin: { contents: process.argv[1], resolveDir: "." }, bundle: true, format: "esm",
            external: ["node:*", "ws"], define, outfile: process.argv[3] });
"""


@pytest.fixture(scope="module")
def probe(tmp_path_factory, site):
    """A page with nothing but a worker that runs any Python, on the site's own archives."""
    folder = tmp_path_factory.mktemp("probe")
    files = {"index.html": b'<link rel="icon" href="icon-64.png"><script src="page.js"></script>'}
    for name, source in (("page.js", PAGE), ("assets/probe.js", WORKER)):
        node = [shutil.which("node"), "--input-type=module", "-e", BUNDLER]
        subprocess.run([*node, source, BUILD / "runtime.json", folder / name], cwd=WEB, check=True)
        files[name] = (folder / name).read_bytes()
    return {**files, "service-worker.js": b""}


@pytest.fixture
def python(page, host, probe):
    host.files.update(probe)
    page.goto(host.url)
    return lambda code: page.evaluate("code => python(code)", code)


@pytest.mark.parametrize("name", ["test_worked_examples.py", "test_worked_errors.py"])
def test_the_worked_examples_hold_in_webassembly(python, name):
    source = (ROOT / "tests" / "unit" / name).read_text("utf-8")
    calls = "len([test() for name, test in list(globals().items()) if name.startswith('test_')])"
    assert python(f"{source}\n{calls}") == source.count("\ndef test_")


def test_what_start_up_left_out_is_imported_on_demand(python, host):
    assert python("import patrec.lab.worker.bridge; 1") == 1
    assert [name for name, _ in host.sent if name.endswith(".zip")] == []
    assert python("import numpy as np; int(np.random.default_rng(0).integers(5, 6))") == 5
    assert python("import statistics; statistics.median([1, 2, 9])") == 2
    assert python("b'\\xe1'.decode('cp1253')") == "α"
    assert python("import charset_normalizer as c; str(c.from_bytes(b'abc').best())") == "abc"
    assert python("import python_calamine as c; c.CalamineWorkbook.__name__") == "CalamineWorkbook"
    assert python("import importlib.util as u; u.find_spec('scipy') is None") is True
    source = python("import inspect, patrec.errors as e; inspect.getsource(e.PatrecError)")
    assert source.startswith("class PatrecError")
    assert python("import numpy.ma, numpy.polynomial, numpy.fft, numpy.testing, pydoc; 1") == 1
    assert python("import os; os.path.exists(np.lib.__path__[0] + '/__init__.py')") is False


def test_start_up_compiles_no_dataclass_that_the_build_has_compiled(python):
    python("import sys; seen = []; sys.addaudithook(lambda *event: seen.append(event)); 1")
    count = "sum(e == 'compile' and of[1] == '<string>' and b'def ' in of[0] for e, of in seen)"
    starting = "import dataclasses, shortcuts\nwith shortcuts.starting(): "
    assert python(f"{starting}import patrec.lab.worker.bridge\n{count}") == 0
    assert python(f"{starting}dataclasses.make_dataclass('New', ['novel'])\n{count}") == 1
    assert python("import gc; gc.isenabled() and 'exec' not in vars(dataclasses)") is True


@pytest.mark.faults
def test_an_import_that_cannot_be_downloaded_says_so_and_can_be_tried_again(python, host):
    attempt = "try:\n import statistics; said = 'ok'\nexcept Exception as e:\n said = str(e)\nsaid"
    python("1")
    host.down = True
    assert "statistics could not be downloaded" in python(attempt)
    host.down = False
    assert python(attempt) == "ok"


@pytest.mark.faults
@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("import os; os.abort()", "Python stopped"),
        ("import numpy; [numpy.empty(2**31 - 99, 'b') for _ in range(3)]", "out of memory"),
        ("import js; js.eval('postMessage = () => {}; close()')", "The browser ended it"),
    ],
)
def test_a_worker_that_dies_is_noticed_and_can_be_restarted(python, page, code, words):
    status = python(code)
    assert status["state"] == "crashed"
    assert words in status["message"]
    page.evaluate("restart()")
    assert python("6 * 7") == 42


def test_start_up_takes_under_nine_megabytes_from_a_host_that_does_not_compress(page, host):
    host.files["service-worker.js"] = b""  # the offline copy is made after start-up
    open_lab(page, host.url)
    assert 5e6 < sum(size for _, size in host.sent) < 9e6


def test_the_site_passes_on_the_licences_of_what_it_holds(site):
    text = site["licences.txt"].decode()
    assert "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2" in text
    assert "Mozilla Public License Version 2.0" in text
    for holder in ("Emscripten", "Rich Felker", "LLVM", "Stefan Krah", "Julian R Seward", "INRIA"):
        assert holder in text
    wheels = re.findall(r"^([\w-]+)==", (ROOT / "tools/wasm-wheels.lock").read_text(), re.MULTILINE)
    scripts = json.loads((WEB / "package.json").read_text())["dependencies"]
    headings = re.findall(r"^={80}\n(\S+)", text, re.MULTILINE)
    named = {re.sub(r"-\d.*", "", heading) for heading in headings}
    assert named >= {*scripts, *(name.replace("-", "_") for name in wheels)}


@pytest.mark.faults
def test_a_page_opened_from_disk_explains_itself(page, site, tmp_path):
    export(site, tmp_path)
    page.goto((tmp_path / "index.html").as_uri())
    expect(page.get_by_role("alert")).to_contain_text("patrec serve")


@pytest.mark.faults
def test_a_browser_without_webassembly_is_told_so(page, site_url):
    page.add_init_script("delete window.WebAssembly")
    page.goto(site_url)
    expect(page.get_by_role("alert")).to_contain_text("WebAssembly is switched off")


@pytest.mark.faults
def test_a_browser_without_popovers_gets_only_the_versions_that_the_manual_gives(page, host):
    page.add_init_script("delete HTMLElement.prototype.popover")
    page.goto(host.url)
    expect(page.get_by_role("button")).to_have_count(0)
    named = re.findall(r"(\w+) (\d+)", page.get_by_role("alert").inner_text())
    assert [browser for browser, _ in named] == ["Chrome", "Edge", "Firefox", "Safari", "iOS"]
    manual = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    for browser, version in named:
        assert re.search(rf"^\| [^|]*{browser}[^|]*\| {version} \|", manual, re.MULTILINE)
    assert page.workers == []


@pytest.mark.faults
def test_a_sandboxed_frame_names_the_permission_that_it_lacks(page, host):
    frames = (
        f'<iframe src=".?embed" sandbox="{given}"></iframe>' for given in ("allow-scripts", "")
    )
    host.files["course.html"] = "".join(frames).encode()
    page.goto(host.url + "course.html")
    expect(page.frames[1].get_by_role("alert")).to_contain_text("lacks “allow-same-origin”")
    assert "allow-scripts" in page.frames[2].locator("body").inner_text()

    # In such a frame WebKit takes the page's policy to forbid all of its files.
    host.files = {name: host.files[name] for name in ("course.html", "index.html")}
    page.reload()
    expect(page.frames[1].get_by_text("lacks “allow-same-origin”")).to_be_visible()


@pytest.mark.faults
def test_the_policy_stops_inline_scripts(page, host):
    inline = b"<script>document.title = 'ran'</script></body>"
    host.files["index.html"] = host.files["index.html"].replace(b"</body>", inline)
    page.goto(host.url)
    assert page.title().startswith("patrec")
