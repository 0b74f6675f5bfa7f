/**
 * Keeps the user's work. A *work* is one line of edits: opening anything begins another, and leaves
 * the last on the shelf. An example, a link or a lesson's step is shelved only once it is edited.
 * Every work has an entry of its own, even while another holds the same scenario.
 */

import { signal } from "@preact/signals";
import { embedded } from "./address.js";
import * as shelf from "./shelf.js";
import { newId } from "./storage.js";
import { noteTab } from "./tab.js";

/**
 * `own`: whether it belongs on the shelf. `shelved`: its scenario as this tab last saw it there.
 * @typedef {import("./shelf.js").Entry & {own: boolean, shelved?: string}} Work
 */

/** Between writes, so that a drag is not stored sixty times a second. */
const PAUSE_MS = 250;
const PATIENCE_MS = 10_000;

/** Why work is not being stored, if it is not. */
export const storageFault = signal("");

/**
 * Works that the shelf has yet to take, with their files.
 * @type {Map<Work, import("./shelf.js").Files>}
 */
const waiting = new Map();
/** @type {{work: Work, files: import("./shelf.js").Files} | undefined} what is on screen */
let current;
let writing = Promise.resolve();
let timer = 0;

/** Tabs announce each entry that they change. Another that shows it then stores its own copy. */
const otherTabs = new BroadcastChannel("patrec:shelf");
otherTabs.onmessage = ({ data: id }) => {
  if (current && current.work.id === id) shelve(current.work, current.files);
};

/** @returns {Work} */
export function newWork(own = false) {
  return { id: newId(), scenario: "", title: "", time: 0, own };
}

/**
 * Note that a work is on screen, as it now is.
 * @param {Work} work
 * @param {import("./shelf.js").Files} files
 */
export function keep(work, files) {
  if (embedded) return;
  current = { work, files };
  noteCurrent();
  shelve(work, files);
}

/**
 * @param {Work} work
 * @param {import("./shelf.js").Files} files all that are at hand
 */
export function shelve(work, files) {
  if (embedded || !work.own) return;
  waiting.set(work, new Map([...files].filter(([digest]) => work.scenario.includes(digest))));
  timer ||= setTimeout(flush, PAUSE_MS);
}

/**
 * @param {Work} work
 * @returns {Promise<import("./shelf.js").Files>}
 */
export async function filesOf(work) {
  return waiting.get(work) ?? shelf.filesOf(work.scenario).catch(() => new Map());
}

/** @returns {Promise<Work[]>} newest first, with what could not be stored but is still in memory */
export async function recent() {
  await flush();
  const stored = await shelf.entries().catch(() => []);
  const works = stored.map((entry) => ({ ...entry, own: true, shelved: entry.scenario }));
  const byId = new Map([...works, ...waiting.keys()].map((work) => [work.id, work]));
  const all = [...byId.values()].sort((a, b) => b.time - a.time);
  // The same file, opened twice, is listed once.
  return all.filter((work) => work === all.find(({ scenario }) => scenario === work.scenario));
}

/** @param {Work} work */
export const isOnScreen = (work) => work.scenario === current?.work.scenario;

/** @param {Work} work */
export async function discard(work) {
  for (const each of waiting.keys()) if (each.scenario === work.scenario) waiting.delete(each);
  await flush();
  await shelf.remove(work.scenario).catch(() => {});
  await flush();
}

/** Wait for the shelf to take what is waiting; but not for ever, as storage may never answer. */
export function shelved() {
  return Promise.race([flush(), new Promise((done) => setTimeout(done, PATIENCE_MS))]);
}

function noteCurrent() {
  const error = noteTab({ work: current?.work });
  if (error) complain(error);
}

function flush() {
  clearTimeout(timer);
  timer = 0;
  writing = writing.then(writeAll);
  return writing;
}

async function writeAll() {
  if (!waiting.size) return;
  let fault;
  for (const [work, files] of [...waiting]) {
    try {
      await write(work, files);
      if (waiting.get(work) === files) waiting.delete(work);
    } catch (error) {
      fault = { error };
    }
  }
  if (fault) return complain(fault.error);
  storageFault.value = "";
  if (current) noteCurrent();
}

/**
 * @param {Work} work
 * @param {import("./shelf.js").Files} files
 */
async function write(work, files) {
  const { own, shelved, ...entry } = work;
  const put = () => shelf.put({ ...entry, id: work.id }, files, shelved);
  if (!(await put())) {
    work.id = newId(); // Another tab has taken this work further, so the two part here.
    await put();
  }
  work.shelved = entry.scenario;
  if (shelved && shelved !== entry.scenario) otherTabs.postMessage(work.id);
}

/** @param {unknown} error */
function complain(error) {
  const full = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = full ? "This browser's storage is full" : "This browser blocks storage";
  const remedy = full ? ", or remove something from Recent work" : "";
  storageFault.value = `${cause}, so your work lasts only while this tab is open. Use File > Save scenario to keep it${remedy}.`;
}

addEventListener("visibilitychange", flush);
addEventListener("beforeunload", (event) => {
  const unstored = [...waiting].some(([work, files]) => files.size && !work.shelved);
  if (unstored || (storageFault.value && waiting.size)) event.preventDefault();
  flush();
});
