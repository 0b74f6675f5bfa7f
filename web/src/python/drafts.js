/**
 * The student's programs, in the browser's storage.
 *
 * A tab writes only to a draft that it began itself. Editing any other begins a new one, so no tab
 * can overwrite another's work. Nothing is deleted but by the student.
 */

import { signal } from "@preact/signals";
import starter from "./starter.txt";

/** @typedef {{key: string, source: string, time: number}} Draft */

/** Several labs may share an origin. */
const PREFIX = `patrec python ${new URL(".", document.baseURI).pathname} `;
/** @type {Draft} */
export const EXAMPLE = { key: "example", source: starter, time: 0 };

/** Whether the program on screen could not be stored. */
export const unsaved = signal(false);
/** The key of the draft that this tab may write to. */
let own = "";

addEventListener("beforeunload", (event) => unsaved.value && event.preventDefault());

/**
 * What `use` gives, or nothing where storage is blocked, full or damaged.
 * @template T
 * @param {() => T} use
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @returns {Draft[]} newest first */
export function drafts() {
  return (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => ({ ...attempt(() => JSON.parse(localStorage[key])), key }))
    .filter(({ source }) => typeof source === "string" && source.trim())
    .sort((a, b) => b.time - a.time);
}

/** This tab's program from before a reload, or else the newest of any tab. */
export function restore() {
  const before = attempt(() => JSON.parse(sessionStorage[PREFIX]));
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  // A duplicated tab inherits the session's storage, but must not inherit the draft.
  if (visit?.type === "reload") own = before?.own ?? "";
  const source = String(before?.source ?? (drafts()[0] ?? EXAMPLE).source);
  keepForReload(source);
  return source;
}

/** @param {string} source a program that is already stored, and is now on screen */
export function leaveFor(source) {
  own = "";
  keepForReload(source);
}

/** @param {string} source */
export function save(source) {
  own ||= PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
  unsaved.value = !attempt(() => {
    if (source.trim()) localStorage.setItem(own, JSON.stringify({ source, time: Date.now() }));
    else localStorage.removeItem(own);
    return true;
  });
  keepForReload(source);
}

/** @param {string} source a program to delete, with every exact copy of it */
export function discard(source) {
  for (const draft of drafts()) if (draft.source === source) localStorage.removeItem(draft.key);
  unsaved.value = false;
}

/** @param {string} source */
function keepForReload(source) {
  attempt(() => sessionStorage.setItem(PREFIX, JSON.stringify({ own, source })));
}
