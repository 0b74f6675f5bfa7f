/** Which lesson is open and at which step. The address says so, and the build made its files. */

import { signal } from "@preact/signals";
import { part } from "../page/room.js";
import { embedded, linkInAddress } from "../state/address.js";
import { showOnly } from "../state/arrival.js";
import { announce, channel, frame, notice, open } from "../state/store.js";
import { lastInTab } from "../state/work.js";
import { forget, progressOf, record } from "./progress.js";

/**
 * @typedef {string | {tex: string, display: boolean, after: string} |
 *   {tag: string, children: Node[], href?: string, start?: number}} Node
 * @typedef {{id: string, ask: Node[], options: Node[][], hints: Node[][], then: Node[],
 *   key: {kind: "number" | "share" | "choice" | "goal", text: string}, solution: string}} Question
 * @typedef {{title: string, scenario: string, body: Node[], questions: Question[]}} Step
 * @typedef {{name: string, title: string, summary: string, steps: Step[],
 *   tables: {digest: string}[]}} Lesson
 * @typedef {{name: string, title: string, summary: string, steps: string[][], pictured: boolean,
 *   added: boolean}} Listing
 */

/** `run` counts resets, so that nothing typed before one outlives it. */
export const current = signal(
  /** @type {{lesson: Lesson, step: number, run: number} | null} */ (null),
);
export const browsing = signal(false);

/** The lesson last asked for: a slow download must not overtake a later choice. */
let wanted = "";
/** The lessons' own tables, by digest. The lab forgets files that it is not showing. */
const tables = /** @type {Map<string, Uint8Array>} */ (new Map());

/**
 * @param {string} path
 * @returns {Promise<any>} null if the site has no such file
 */
export async function fetched(path) {
  const response = await fetch(`lessons/${path}`);
  if (response.status === 404) return null;
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

/** @param {Lesson} lesson */
async function fetchTables(lesson) {
  for (const { digest } of lesson.tables.filter(({ digest }) => !tables.has(digest))) {
    const response = await fetch(`lessons/${lesson.name}/${digest}.bin`);
    if (!response.ok) throw new Error(response.statusText);
    tables.set(digest, new Uint8Array(await response.arrayBuffer()));
  }
}

/** @param {string} scenario a step's, or one that reaches a goal */
export function setUp(scenario) {
  for (const [digest, bytes] of tables) {
    if (scenario.includes(digest)) channel.files.set(digest, bytes);
  }
  open(scenario).then(announce);
}

/**
 * Open a lesson where the student left it.
 * @param {string} name
 * @param {boolean} [keepLab] leave the lab as it is, and not as the step begins
 */
export async function begin(name, keepLab = false) {
  wanted = name;
  browsing.value = false;
  try {
    const lesson = /^[a-z0-9-]+$/.test(name) ? await fetched(`${name}/lesson.json`) : null;
    if (lesson) await fetchTables(lesson);
    if (wanted !== name) return;
    if (!lesson) {
      notice.value = `There is no lesson called “${name.slice(0, 60)}”. Press Lessons to see them all.`;
      return;
    }
    const step = Math.min(progressOf(name).step, lesson.steps.length - 1);
    current.value = { lesson, step, run: 0 };
    part.value = "lesson";
    address(name);
    if (keepLab) markSeen(name, step);
    else go(step);
  } catch {
    notice.value = "The lesson could not be fetched. Check the connection, and open it again.";
  }
}

/** @param {number} step */
export function go(step) {
  if (!current.value) return;
  const { lesson } = current.value;
  current.value = { ...current.value, step };
  markSeen(lesson.name, step);
  if (!frame.value.live) showOnly("The lab is starting. You can read on meanwhile.");
  setUp(lesson.steps[step].scenario);
}

/**
 * @param {string} name
 * @param {number} step
 */
function markSeen(name, step) {
  record(name, (old) => ({ step, seen: [...new Set([...old.seen, step])] }));
}

export function reset() {
  if (!current.value) return;
  forget(current.value.lesson.name);
  current.value = { ...current.value, run: current.value.run + 1 };
  go(0);
}

export function close() {
  wanted = "";
  current.value = null;
  address("");
}

/** @param {string} name */
function address(name) {
  const url = new URL(location.href);
  if (name) url.searchParams.set("lesson", name);
  else url.searchParams.delete("lesson");
  history.replaceState(history.state, "", url);
}

/**
 * For a link to a lesson: a plain click opens it here, without loading Python again.
 * @param {MouseEvent} event
 */
export function follow(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { search } = /** @type {HTMLAnchorElement} */ (event.currentTarget);
  begin(new URLSearchParams(search).get("lesson") ?? "");
}

const named = new URLSearchParams(location.search).get("lesson");
const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
// A link's scenario, or the work that a reload brings back, is not to be replaced by the step's.
const arriving = linkInAddress() || (visit?.type !== "navigate" && lastInTab());
if (named && !embedded) begin(named, Boolean(arriving));
