/** Runs each program in a fresh worker, and collects what it shows. */

import { signal } from "@preact/signals";
import { PythonWorker } from "../runtime/python-worker.js";
import { busy, channel, redraw, scenario } from "../state/store.js";

/** @typedef {{kind: string, content: any}} Item */

/** @type {{wheels: object[], mirror: string, copy: string}} */
const listing = JSON.parse(document.getElementById("wheels")?.textContent ?? "");
export const mirrorHost = new URL(listing.mirror).host;
/** The address of matplotlib's wheels. It is another origin's only once the student says so. */
let folder = listing.copy && new URL(listing.copy, document.baseURI).href;

export const items = signal(/** @type {Item[]} */ ([]));
export const status = signal("");
/** The run in progress, if there is one. */
export const running = signal(/** @type {object | null} */ (null));

/** @type {Item[]} */
let gathered = [];
let frame = 0;
let lost = false;
/** The slow libraries that the last program imported. */
let modules = "";

const worker = new PythonWorker("console-worker", {
  onStatus(report) {
    if (report.state !== "failed" && report.state !== "crashed") return;
    lost = true;
    if (!running.value) return;
    add({ kind: "error", content: report.message });
    finish("Run again to restart Python.");
  },
  onMessage(/** @type {Item} */ item) {
    if (!running.value) return;
    if (item.kind === "status") status.value = item.content;
    else if (item.kind !== "done") add(item);
    else {
      modules = item.content;
      renew();
      finish(gathered.some(({ kind }) => kind === "error") ? "Ended with an error." : "Done.");
    }
  },
});

/** @param {string} source */
export async function run(source) {
  if (running.value) return;
  const mine = {};
  running.value = mine;
  items.value = gathered = [];
  status.value = "Starting Python…";
  if (lost) worker.restart();
  lost = false;
  if (busy.value) await redraw(); // An edit made a moment ago may not be in the scenario yet.
  if (running.value !== mine) return;
  worker.post({ source, ...setting() });
}

/** What a program is run on. */
function setting() {
  const text = scenario.value;
  const files = [...channel.files].filter(([digest]) => text.includes(digest));
  return { scenario: text, files: files.map(([, bytes]) => bytes), wheels: listing.wheels, folder };
}

/** A program can change anything in its Python. The next one starts while its output is read. */
function renew() {
  worker.restart();
  worker.post({ modules, ...setting() });
}

/** A busy worker reads no messages, so the only way to stop it is to replace it. */
export function stop() {
  renew();
  finish("Stopped.");
}

export function allowMirror() {
  folder = listing.mirror;
}

/** @param {Item} item */
function add(item) {
  const last = gathered.at(-1);
  const tail = item.kind === "tail" && gathered.find(({ kind }) => kind === "tail");
  if (tail) tail.content = item.content;
  else if (item.kind === "text" && last?.kind === "text") last.content += item.content;
  else gathered.push(item);
  if (!frame) frame = requestAnimationFrame(publish);
}

function publish() {
  frame = 0;
  items.value = [...gathered];
}

/** @param {string} message */
function finish(message) {
  publish();
  running.value = null;
  status.value = message;
}
