/** Scenarios that come from outside: a link, a file, recent work, or this tab before a reload. */

import { openingScene } from "../opening.js";
import { embedded, linkInAddress } from "./address.js";
import { announce, channel, frame, notice, openFrom, redraw } from "./store.js";
import { filesOf, lastInTab, newWork, shelve } from "./work.js";

/** Python holds the real limit. This one spares the tab from reading a film into memory first. */
const MOST_BYTES = 210e6;

/** @param {import("./work.js").Work} work */
export function resume(work) {
  return openFrom(async () => {
    for (const [digest, bytes] of await filesOf(work)) channel.files.set(digest, bytes);
    return { scenario: work.scenario };
  }, work);
}

/** @param {File} file */
export async function isScenario(file) {
  const start = await file
    .slice(0, 200)
    .text()
    .catch(() => "");
  return /\.json$/i.test(file.name) || /^\s*\{\s*"version"/.test(start);
}

/**
 * @param {File} file
 * @returns {Promise<import("./channel.js").Answer>}
 */
export async function openFile(file) {
  if (file.size > MOST_BYTES) return { refusal: `${file.name} is too large to be a scenario.` };
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return { refusal: `${file.name} could not be read.` };
  const answer = await openFrom(() => ({ scenario: "", source: new Uint8Array(bytes) }), newWork());
  return answer.refusal ? { refusal: `${file.name} was not opened. ${answer.refusal}` } : answer;
}

/**
 * @param {string} source a link, or its fragment
 * @returns {Promise<string>} why it was refused, if it was
 */
export async function openLink(source) {
  const { refusal } = await openFrom(() => ({ scenario: "", source }), newWork());
  if (refusal) return `The link was not opened. ${refusal}`;
  // Left there, it would soon describe something else than the screen, and come back on a reload.
  const stale = !embedded && linkInAddress() === source;
  if (stale) history.replaceState(history.state, "", location.pathname + location.search);
  return "";
}

/**
 * An empty lab, so that the opening example is not taken for what is on its way.
 * @param {string} text
 */
export function showOnly(text) {
  const caption = [{ type: /** @type {const} */ ("Note"), text, tone: "waiting" }];
  const picture = { plots: [], caption, columns: null, hint: "", progress: null };
  const empty = { setup: [], views: [], toolbar: [], results: [] };
  frame.value = { scene: { ...openingScene, ...empty, picture }, live: false };
}

/** Called once, before the page is first drawn. */
export async function arrive() {
  addEventListener("hashchange", async () => {
    if (linkInAddress()) announce({ refusal: await openLink(linkInAddress()) });
  });
  const [link, last] = [linkInAddress(), lastInTab()];
  if (!link && !last) return;
  showOnly(link ? "Opening the link…" : "Opening your work…");
  // The tab may have been left before its last edit reached the shelf.
  if (link && last) filesOf(last).then((files) => shelve(last, files));
  const refusals = link ? [await openLink(link)] : [];
  if (refusals[0] === "") return;
  if (embedded) return showOnly(refusals.join(""));
  if (last) {
    const { refusal } = await resume(last);
    if (refusal) refusals.push(`The work in this tab was not opened. ${refusal}`);
  }
  if (!frame.value.live) await redraw();
  notice.value = refusals.join(" ");
}
