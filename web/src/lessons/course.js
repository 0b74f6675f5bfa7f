/**
 * Which lesson is open, and at which step. The address names the lesson, and the build made its
 * files. The step is read from the work in the lab, so its text cannot be beside another step's lab.
 */

import { computed, effect, signal, untracked } from "@preact/signals";
import { part } from "../page/room.js";
import { embedded, linkInAddress } from "../state/address.js";
import { showOnly } from "../state/arrival.js";
import {
  announce,
  channel,
  expectFiles,
  live,
  notice,
  openFrom,
  stepOnScreen,
} from "../state/store.js";
import { before, heading } from "../state/tab.js";
import { during } from "../state/waits.js";
import { newWork } from "../state/work.js";
import { forget, inherit, progressOf, record } from "./progress.js";

/**
 * @typedef {string | {tex: string, display: boolean, after: string} |
 *   {tag: string, children: Node[], href?: string, start?: number}} Node
 * @typedef {{id: string, ask: Node[], options: Node[][], hints: Node[][], then: Node[],
 *   key: {kind: "number" | "share" | "choice" | "goal", text: string}, solution: string}} Question
 * @typedef {{id: string, title: string, scenario: string, body: Node[],
 *   questions: Question[]}} Step its id changes with its place and its scenario
 * @typedef {{name: string, title: string, summary: string, steps: Step[],
 *   tables: {digest: string}[]}} Lesson
 * @typedef {{name: string, title: string, summary: string, steps: string[][], pictured: boolean,
 *   added: boolean, folder: string, alias: string}} Listing `alias`: an address that it once had
 * @typedef {{lesson: Lesson, step: number}} Place
 */

/** Where the student last was, or null if no lesson is open. */
const place = signal(/** @type {Place | null} */ (null));
/** Every step of the lessons that have been fetched, by id. */
const places = /** @type {Map<string | undefined, Place>} */ (new Map());

/**
 * The step to show. `astray`: the lab holds other work, which did not begin as any step. Until
 * Python has started the lab is empty, and the student can read anywhere.
 */
export const current = computed(() => {
  if (!place.value) return null;
  const found = live.value ? places.get(stepOnScreen.value) : place.value;
  return { ...(found ?? place.value), astray: !found };
});
/** Counts resets, so that nothing typed before one outlives it. */
export const resets = signal(0);
export const browsing = signal(false);

/** The lesson last asked for: a slow download must not overtake a later choice. */
let wanted = "";
/** The lessons' own tables, by digest. The lab forgets files that it is not showing. */
const tables = /** @type {Map<string, Uint8Array>} */ (new Map());

/**
 * @param {string} path
 * @returns {Promise<any>} null if the site has no such file
 */
async function fetched(path) {
  const response = await fetch(`lessons/${path}`);
  if (response.status === 404) return null;
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

/** @returns {Promise<Listing[]>} */
export async function fetchIndex() {
  const listings = await fetched("index.json");
  for (const { name, alias } of listings) if (alias && alias !== name) inherit(name, alias);
  return listings;
}

/**
 * @param {Lesson} lesson
 * @param {string} folder
 */
async function fetchTables(lesson, folder) {
  for (const { digest } of lesson.tables.filter(({ digest }) => !tables.has(digest))) {
    const response = await fetch(`lessons/${folder}/${digest}.bin`);
    if (!response.ok) throw new Error(response.statusText);
    tables.set(digest, new Uint8Array(await response.arrayBuffer()));
  }
}

/** @param {string} scenario */
function giveTables(scenario) {
  for (const [digest, bytes] of tables) {
    if (scenario.includes(digest)) channel.files.set(digest, bytes);
  }
}

/**
 * @param {string} name
 * @returns {Promise<Lesson | null>}
 */
async function fetchLesson(name) {
  const named = (/** @type {Listing} */ each) => [each.name, each.alias].includes(name.normalize());
  const folder = name && (await fetchIndex()).find(named)?.folder;
  /** @type {Lesson | null} */
  const lesson = folder ? await fetched(`${folder}/lesson.json`) : null;
  if (!folder || !lesson) return null;
  await fetchTables(lesson, folder);
  for (const { scenario } of lesson.steps) giveTables(scenario);
  // The lesson may have been published again since it was last fetched.
  for (const [id, old] of places) if (old.lesson.name === lesson.name) places.delete(id);
  for (const [step, { id }] of lesson.steps.entries()) places.set(id, { lesson, step });
  return lesson;
}

/**
 * Set up the lab for a step. Its text follows.
 * @param {Place} to
 * @param {string} [scenario] one that reaches a goal of the step, in place of its beginning
 */
export async function go({ lesson, step }, scenario = lesson.steps[step].scenario) {
  giveTables(scenario);
  if (!live.value) {
    showOnly("The lab is starting. You can read on meanwhile.");
    place.value = { lesson, step };
  }
  const origin = `${lesson.title}, step ${step + 1}`;
  const work = { ...newWork(), origin, step: lesson.steps[step].id };
  announce(await openFrom({ scenario }, work, "Setting up the step…"));
}

/**
 * Open a lesson where the student left it.
 * @param {string} name
 * @param {(lesson: Lesson) => number | undefined} [kept] the step to show without setting it up
 */
export async function begin(name, kept) {
  wanted = name;
  browsing.value = false;
  try {
    const fetching = during("Fetching the lesson…", fetchLesson(name));
    expectFiles(fetching);
    const lesson = await fetching;
    if (wanted !== name) return;
    if (!lesson) {
      notice.value = `There is no lesson called “${name.slice(0, 60)}”. Press Lessons to see them all.`;
      return;
    }
    const step = kept?.(lesson);
    const to = { lesson, step: step ?? lastStep(lesson) };
    const ready = step === undefined && go(to);
    address(lesson.name); // Already, for a reload that comes before the step is set up.
    if (live.value) await ready;
    if (wanted !== name) return;
    place.value = to;
    part.value = "lesson";
  } catch {
    notice.value = "The lesson could not be fetched. Check the connection, and open it again.";
  }
}

/** @param {Lesson} lesson */
const lastStep = ({ name, steps }) => Math.min(progressOf(name).step, steps.length - 1);

/** @param {Lesson} lesson */
export async function reset(lesson) {
  await go({ lesson, step: 0 });
  forget(lesson.name);
  resets.value++;
}

export function close() {
  wanted = "";
  place.value = null;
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

// The address and the student's progress follow the step on screen, whatever brought it there.
effect(() => {
  resets.value;
  if (!current.value) return;
  const { lesson, step, astray } = current.value;
  untracked(() => {
    if (place.value?.lesson !== lesson || place.value.step !== step) place.value = { lesson, step };
    address(lesson.name);
    if (!astray) record(lesson.name, (old) => ({ step, seen: [...new Set([...old.seen, step])] }));
  });
});

/**
 * The step to show as the page loads, if the lab is to keep the work that is arriving in it.
 * @param {Lesson} lesson
 */
function arriving(lesson) {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const work = heading ?? before.work;
  if (linked || (work && !work.step && visit?.type === "reload")) return lastStep(lesson);
  const found = places.get(work?.step);
  return found?.lesson === lesson ? found.step : undefined;
}

const linked = linkInAddress();
const named = new URLSearchParams(location.search).get("lesson");
if (named && !embedded) begin(named, arriving);
