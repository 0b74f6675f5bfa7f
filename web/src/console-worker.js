/** The Python tab's worker. It is not the lab's, so a long program never holds the lab up. */

import { host } from "./runtime/host.js";

/**
 * A file's bytes, or nothing if it can't be had. It blocks, because Python's import cannot wait.
 * @param {string} url
 */
function download(url) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", url, false);
    request.responseType = "arraybuffer";
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}

host(async (pyodide, post) => {
  /**
   * @param {string} kind
   * @param {string | import("pyodide/ffi").PyProxy} content
   */
  function send(kind, content) {
    post({ kind, content: typeof content === "string" ? content : content.toJs().buffer });
  }
  const bridge = pyodide.pyimport("patrec.console.bridge").ConsoleBridge(send, download);

  // A message without a program prepares for the next one.
  return ({ source, modules, scenario, files, wheels, folder }) => {
    const setting = [scenario, JSON.stringify(wheels), folder];
    for (const bytes of files) bridge.store(bytes);
    if (source === undefined) {
      bridge.prepare(modules, ...setting);
      return;
    }
    send("status", "Running…");
    send("done", bridge.run(source, ...setting));
  };
});
