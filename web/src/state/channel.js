/** The line to the lab's worker: one request at a time, and a new worker if that one dies. */

import { signal } from "@preact/signals";
import { PythonWorker } from "../runtime/python-worker.js";

/**
 * @typedef {{id: string, text?: string, numbers?: number[], view?: string}} Action
 * @typedef {{name: string, bytes: Uint8Array}} Upload
 * @typedef {{scenario: string, action?: Action, files?: Upload[], known?: Uint8Array[],
 *   aspect?: number, moving?: boolean, stop?: boolean, attempt?: string, form?: string,
 *   source?: string | Uint8Array, scenarios?: string[]}} Request
 *   `source` is a link or a scenario file to open, and `scenarios` are to be told apart
 * @typedef {{scenario?: string, refusal?: string, download?: {name: string, text: string},
 *   files?: {name: string, digest: string}[], kept?: string[],
 *   verdict?: {right: boolean | null, message: string}, title?: string, exported?: string,
 *   change?: "look" | "edit" | "start", notice?: string, contents?: [string, Uint8Array][],
 *   origin?: string, contrasts?: string[]}} Answer
 * @typedef {{answer: Answer, scene?: ArrayBuffer}} Reply
 */

/** Restarts in a row after which the cause is taken to be lasting, and the user is asked. */
const MOST_RESTARTS = 2;

export class Channel {
  /** @type {import("@preact/signals").Signal<import("../runtime/python-worker.js").Status>} */
  status = signal({ state: "loading", loaded: 0, total: 0 });

  /**
   * The user's files by digest. The page keeps them, so that a new worker can be given them again.
   * @type {Map<string, Uint8Array>}
   */
  files = new Map();

  /**
   * The files that the worker has: only those of the scenario on screen.
   * @type {Set<string>}
   */
  #given = new Set();
  /**
   * A scene that the request overtook is still the newest if the request brings none.
   * @type {{request: Request, resolve: (reply: Reply) => void, overtaken?: ArrayBuffer} | null}
   */
  #flying = null;
  #restarts = 0;
  #worker;
  #onLost;

  /**
   * @param {(scene: ArrayBuffer) => void} onRefined a better scene for the last request
   * @param {(answer: Answer) => void} onLate a long download is ready, or has been refused
   * @param {() => void} onLost the worker was replaced, and any refinement with it
   */
  constructor(onRefined, onLate, onLost) {
    this.#onLost = onLost;
    this.#worker = new PythonWorker("worker", {
      onStatus: (status) => {
        if (status.state === "crashed" && this.#restarts++ < MOST_RESTARTS) this.restart();
        else this.status.value = status;
        // Asking yet again would shut out the Undo or the edit that takes the cause away.
        if (status === this.status.value && status.state === "crashed") {
          this.#land({ answer: { refusal: status.message } });
        }
      },
      onMessage: (/** @type {Partial<Reply> & {late?: Answer}} */ { answer, scene, late }) => {
        if (late) onLate(late);
        else if (answer) this.#land({ answer, scene });
        else if (this.#flying) this.#flying.overtaken = scene;
        else if (scene) onRefined(scene);
      },
    });
  }

  /**
   * @param {Request} request
   * @returns {Promise<Reply>}
   */
  ask(request) {
    return new Promise((resolve) => {
      this.#flying = { request, resolve };
      if (this.status.peek().state === "crashed") this.restart();
      else this.#post(request);
    });
  }

  /** Tell the channel that the worker has seen a job through, and so is healthy. */
  settled() {
    this.#restarts = 0;
  }

  restart() {
    this.status.value = { state: "loading", loaded: 0, total: 0 };
    this.#given.clear();
    this.#worker.restart();
    if (this.#flying) this.#post(this.#flying.request);
    else this.#onLost();
  }

  /** @param {Request} request */
  #post(request) {
    const unseen = [...this.files].filter(
      ([digest]) => !this.#given.has(digest) && request.scenario.includes(digest),
    );
    this.#worker.post({ ...request, known: unseen.map(([, bytes]) => bytes) });
  }

  /** @param {Reply} reply */
  #land(reply) {
    const flying = this.#flying;
    this.#flying = null;
    if (reply.answer.scenario) {
      reply.answer.files?.forEach(({ digest }, k) => {
        const upload = flying?.request.files?.[k];
        if (upload) this.files.set(digest, upload.bytes);
      });
    }
    for (const [digest, bytes] of reply.answer.contents ?? []) this.files.set(digest, bytes);
    if (reply.answer.kept) this.#given = new Set(reply.answer.kept);
    flying?.resolve({ ...reply, scene: reply.scene ?? flying.overtaken });
  }
}
