/** The page's handle on a worker that runs Python. The worker's side is host.js. */

import { keepForOffline } from "./offline-copy.js";

/**
 * @typedef {{state: "loading", loaded: number, total: number} | {state: "ready"}
 *   | {state: "failed", message: string} | {state: "crashed", message: string}} Status
 */

/** Start-up has stalled when nothing is heard for this long. A slow download keeps reporting. */
const SILENCE_MS = 45_000;
/** A tab with no offline copy cannot get its files once a newer site has taken their place. */
const REMEDY = "Check the connection and try again. If the site has been updated, reload the page.";

export class PythonWorker {
  #url;
  #listeners;
  /** @type {Worker | undefined} */
  #worker;
  #ready = false;
  /** @type {[unknown, Transferable[]][]} */
  #queue = [];
  #watchdog = 0;

  /**
   * @param {string} entryName "worker" for web/src/worker.js
   * @param {{onStatus: (status: Status) => void, onMessage: (data: any) => void}} listeners
   */
  constructor(entryName, listeners) {
    this.#url = new URL(`assets/${WORKERS[entryName].script}`, document.baseURI);
    this.#listeners = listeners;
    this.restart();
  }

  /**
   * Send a message to the worker's handler, as soon as it is ready.
   * @param {unknown} data
   * @param {Transferable[]} transfer
   */
  post(data, transfer = []) {
    if (this.#ready) this.#worker?.postMessage(data, transfer);
    else this.#queue.push([data, transfer]);
  }

  /** Begin again with a fresh Python. Messages that were waiting are dropped. */
  restart() {
    this.#stop();
    this.#queue = [];
    const worker = new Worker(this.#url, { type: "module" });
    worker.onmessage = ({ data }) => {
      if (data.status) this.#report(data.status);
      else this.#listeners.onMessage(data.message);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      this.#lose(event.message || "Its script could not be downloaded.");
    };
    this.#worker = worker;
    this.#watch();
  }

  /** @param {Status | {state: "lost", message: string} | {state: "alive", lock: string}} status */
  #report(status) {
    if (status.state === "lost") {
      this.#lose(status.message);
      return;
    }
    if (status.state === "alive") {
      // A worker that is killed sends no event, but the browser releases its lock.
      const worker = this.#worker;
      navigator.locks.request(status.lock, () => {
        if (this.#worker === worker) this.#lose("The browser ended it.");
      });
      return;
    }
    if (status.state === "ready") {
      clearTimeout(this.#watchdog);
      this.#ready = true;
      for (const [data, transfer] of this.#queue.splice(0)) this.post(data, transfer);
      keepForOffline();
    } else this.#watch();
    this.#listeners.onStatus(status);
  }

  #watch() {
    clearTimeout(this.#watchdog);
    const stalled = () => this.#lose("The download stalled.");
    this.#watchdog = setTimeout(stalled, SILENCE_MS);
  }

  /** @param {string} cause */
  #lose(cause) {
    /** @type {Status} */
    const status = this.#ready
      ? { state: "crashed", message: `Python stopped. ${cause}` }
      : { state: "failed", message: `Python could not start. ${cause} ${REMEDY}` };
    this.#stop();
    this.#listeners.onStatus(status);
  }

  #stop() {
    clearTimeout(this.#watchdog);
    this.#ready = false;
    if (!this.#worker) return;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = undefined;
  }
}
