/** The lab's worker: answers each request with a first scene, then refines it until the next. */

import { host } from "./runtime/host.js";

/** While a pointer moves, the next request is near, and a refinement would only delay it. */
const REST_MS = 120;
/** How long to refine between looks at the mailbox. */
const STRIDE_SECONDS = 0.03;

/**
 * @param {import("pyodide/ffi").PyProxy | undefined} bytes
 * @returns {Uint8Array<ArrayBuffer> | undefined} a copy; Python's own is released
 */
function taken(bytes) {
  try {
    return bytes?.toJs();
  } finally {
    bytes?.destroy();
  }
}

host(async (pyodide, post) => {
  const bridge = pyodide.runPython("from patrec.lab.worker.bridge import Bridge; Bridge()");
  let timer = 0;
  let stopped = false;

  /**
   * @param {number} seconds
   * @returns {ArrayBuffer | undefined} the newest scene after so much work, if any work was left
   */
  const step = (seconds) => taken(bridge.step(seconds))?.buffer;

  function refine() {
    const scene = step(STRIDE_SECONDS);
    if (scene) post({ scene }, [scene]);
    const late = bridge.downloaded();
    if (late) post({ late: JSON.parse(late) });
    if (scene) timer = setTimeout(refine);
  }

  return (/** @type {import("./state/channel.js").Request} */ request) => {
    clearTimeout(timer);
    stopped ||= Boolean(request.stop);
    if (request.stop) return post({ answer: {} });
    for (const bytes of request.known ?? []) bridge.store(bytes);
    const files = request.files?.map(({ name, bytes }) => ({ name, digest: bridge.store(bytes) }));
    const action = request.action && JSON.stringify({ ...request.action, files });
    const { scenario, source, form, aspect, attempt, scenarios } = request;
    let reply;
    if (scenarios) reply = bridge.contrast(JSON.stringify(scenarios));
    else if (form) reply = bridge.export(scenario, form);
    else reply = source ? bridge.open(source, aspect) : bridge.request(scenario, action, aspect);
    const answer = JSON.parse(reply);
    if (attempt && answer.scenario) answer.verdict = JSON.parse(bridge.mark(attempt));
    const scene = answer.scenario ? step(0) : undefined;
    /** @type {string[]} */
    const kept = JSON.parse(bridge.tidy());
    if (source && answer.scenario) answer.contents = kept.map((d) => [d, taken(bridge.content(d))]);
    post({ answer: { ...answer, files, kept }, scene }, scene ? [scene] : []);
    stopped &&= !answer.scenario;
    if (!stopped) timer = setTimeout(refine, request.moving ? REST_MS : 0);
  };
});
