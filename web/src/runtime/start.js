/** Starts Pyodide from the archives of tools/packs.py, all downloaded at once. */

import { unzipSync } from "fflate";
import { loadPyodide } from "pyodide";
import { download, downloadNow } from "./download.js";

const AT_START = ["wasm", "glue", "stdlib", "packages", "patrec"];
const REPORT_MS = 80;

/** @param {(loaded: number, total: number) => void} onProgress */
export async function startPython(onProgress) {
  const total = AT_START.reduce((sum, pack) => sum + RUNTIME.files[pack].size, 0);
  let loaded = 0;
  let timer = 0;
  /** @param {number} bytes */
  function count(bytes) {
    loaded += bytes;
    if (loaded === total) report();
    else timer ||= setTimeout(report, REPORT_MS);
  }
  function report() {
    clearTimeout(timer);
    timer = 0;
    onProgress(loaded, total);
  }
  const whole = (/** @type {Response} */ response) => response.arrayBuffer();
  const wasm = download("wasm", count, WebAssembly.compileStreaming);
  const [glue, stdlib, ...packages] = AT_START.slice(1).map((pack) => download(pack, count, whole));

  // Python boots as soon as its own three files are here, while the packages may still be coming.
  const [pyodide, archives] = await Promise.all([
    boot(wasm, glue, stdlib),
    Promise.all(packages),
    Promise.all([wasm, glue, stdlib]).then(() => performance.mark("Download and compile")),
  ]);
  performance.mark("Boot Python");

  const home = "/lib/python3.14/site-packages";
  for (const archive of archives) unpack(archive, pyodide.FS, home);
  const onDemand = pyodide.pyimport("on_demand");
  onDemand.install(JSON.stringify(RUNTIME.modules), downloadNow);
  onDemand.destroy();
  return pyodide;
}

/**
 * Pyodide fetches its files by fixed names, and hangs if one fails: so it is handed our copies.
 * @param {Promise<WebAssembly.Module>} wasm
 * @param {Promise<ArrayBuffer>} glue
 * @param {Promise<ArrayBuffer>} stdlib
 */
async function boot(wasm, glue, stdlib) {
  const real = { fetch, instantiateStreaming: WebAssembly.instantiateStreaming };
  globalThis.fetch = async (url) => new Response(String(url).endsWith(".zip") ? await stdlib : "");
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await wasm;
    // Pyodide would only log a failure here, such as a lack of memory, and then wait for ever.
    const instance = WebAssembly.instantiate(module, imports);
    instance.catch(reportError);
    return { module, instance: await instance };
  };
  try {
    return await loadPyodide({
      indexURL: new URL(".", location.href).href,
      lockFileContents: { info: RUNTIME.info, packages: {} },
      createPyodideModule: async (settings) => {
        const script = new Blob([await glue], { type: "text/javascript" });
        return (await import(URL.createObjectURL(script))).default(settings);
      },
    });
  } finally {
    globalThis.fetch = real.fetch;
    WebAssembly.instantiateStreaming = real.instantiateStreaming;
  }
}

/**
 * Pyodide's own unpackArchive would first have to import Python's zipfile and shutil.
 * @param {ArrayBuffer} zip
 * @param {import("pyodide").PyodideAPI["FS"]} FS
 * @param {string} home
 */
function unpack(zip, FS, home) {
  for (const [name, bytes] of Object.entries(unzipSync(new Uint8Array(zip)))) {
    const path = `${home}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes, { canOwn: true });
  }
}
