/** What a reload of this tab brings back: its work, and the edits that Python has not answered. */

import { session } from "./storage.js";

/**
 * An edit is an action for Python, an Undo or Redo, or an opening.
 * @typedef {{open: import("./channel.js").Request, work: import("./work.js").Work,
 *   undoable: boolean}} Opening
 * @typedef {import("./channel.js").Action | {travel: "undo" | "redo"} | Opening} Edit
 * @typedef {{scenario: string, work: import("./work.js").Work}} Moment
 *
 * @typedef {object} Edits
 * @property {Edit[]} actions in the order in which they were asked for
 * @property {string} [base] what the first applies to, if its gesture has changed the scenario
 * @property {Moment[]} [past] as much of the history as their Undos can reach
 * @property {Moment[]} [future] the same for their Redos
 *
 * @typedef {{work?: import("./work.js").Work, edits?: Edits}} Tab
 */

const KEY = "patrec:tab";

const { edits, ...work } = session.read(KEY) ?? {};
/** @type {Tab} as it was when the page was loaded */
export const before = { work: work.scenario ? work : undefined, edits };
const now = { ...before };
/** The work that the tab was about to open, if there was one. */
export const heading = before.edits?.actions.findLast((edit) => "open" in edit)?.work;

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
