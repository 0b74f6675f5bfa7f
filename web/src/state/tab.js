/** What a reload of this tab brings back: its work, and the edits that Python has not answered. */

import { session } from "./storage.js";

/**
 * `base`: the scenario that the first action applies to, if its gesture has already changed that.
 * @typedef {{actions: import("./channel.js").Action[], base?: string}} Edits
 * @typedef {{work?: import("./work.js").Work, edits?: Edits}} Tab
 */

const KEY = "patrec:tab";

const { edits, ...work } = session.read(KEY) ?? {};
/** @type {Tab} as it was when the page was loaded */
export const before = { work: work.scenario ? work : undefined, edits };
const now = { ...before };

/**
 * @param {Tab} change
 * @returns {unknown} why it was not stored, if it was not
 */
export function noteTab(change) {
  Object.assign(now, change);
  return session.write(KEY, { ...now.work, edits: now.edits });
}

// Back can restore a page from memory, after another page of the lab has used this tab's storage.
addEventListener("pageshow", ({ persisted }) => persisted && noteTab({}));
