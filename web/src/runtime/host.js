/** The worker's side of python-worker.js. */

import { startPython } from "./start.js";

const NO_MEMORY = "It ran out of memory. Try fewer points, features or classifiers.";

/** @param {unknown} error */
function lose(error) {
  const text = error instanceof Error ? error.message : String(error);
  const cause =
    text
      .trim()
      .split("\n")
      .at(-1)
      ?.replace(/^patrec\.errors\.\w+: /, "") ?? "";
  const message = /MemoryError|out of memory/i.test(cause) ? NO_MEMORY : cause;
  postMessage({ status: { state: "lost", message } });
}

/** Hold a lock for life, where the browser offers locks, so that the page notices a death. */
function showLife() {
  const lock = `patrec worker ${Math.random()}`;
  const hold = () => new Promise(() => postMessage({ status: { state: "alive", lock } }));
  navigator.locks?.request(lock, hold).catch(() => {});
}

/**
 * Start Python, then give each message from the page to the handler that `setUp` returns.
 * An error that nothing catches, Pyodide's fatal ones included, ends the worker.
 * @param {(
 *   pyodide: import("pyodide").PyodideAPI,
 *   post: (data: unknown, transfer?: Transferable[]) => void,
 * ) => Promise<(data: any) => unknown>} setUp
 */
export async function host(setUp) {
  addEventListener("error", (event) => {
    event.preventDefault();
    console.error(event.error);
    lose(event.error ?? event.message);
  });
  addEventListener("unhandledrejection", (event) => lose(event.reason));
  performance.mark("Start the worker");
  showLife();
  try {
    const pyodide = await startPython((loaded, total) =>
      postMessage({ status: { state: "loading", loaded, total } }),
    );
    const starting = pyodide.runPython("__import__('shortcuts').starting()");
    let handle;
    starting.__enter__();
    try {
      handle = await setUp(pyodide, (message, transfer) => postMessage({ message }, { transfer }));
    } finally {
      starting.__exit__(undefined, undefined, undefined);
      starting.destroy();
    }
    performance.mark("Import NumPy and patrec");
    addEventListener("message", (event) => handle(event.data));
    postMessage({ status: { state: "ready" } });
  } catch (error) {
    console.error(error);
    lose(error);
  }
}
