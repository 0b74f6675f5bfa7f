/** Scenarios that come from outside: a link, a file, recent work, or this tab before a reload. */

import { openingScene } from "../opening.js";
import { embedded, linkInAddress } from "./address.js";
import { announce, frame, notice, openFrom, redraw, replay, restore } from "./store.js";
import { before, heading } from "./tab.js";
import { filesOf, newWork, shelve } from "./work.js";

/** Python holds the real limit. This one spares the tab from reading a film into memory first. */
const MOST_BYTES = 210e6;

/** @param {import("./work.js").Work} work */
export function resume(work) {
  return openFrom({ scenario: work.scenario }, work);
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
  const request = { scenario: "", source: new Uint8Array(bytes) };
  const work = { ...newWork(), origin: file.name };
  const answer = await openFrom(request, work, `Opening ${file.name}…`);
  return answer.refusal ? { refusal: `${file.name} was not opened. ${answer.refusal}` } : answer;
}

/**
 * @param {string} source a link, or its fragment
 * @param {Promise<import("./channel.js").Answer>} [opened] its answer, if it has been asked for
 * @returns {Promise<string>} why it was refused, if it was
 */
export async function openLink(source, opened) {
  const work = { ...newWork(), origin: "A link" };
  const { refusal } = await (opened ??
    openFrom({ scenario: "", source }, work, "Opening the link…"));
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
  const [link, { work: last, edits }] = [linkInAddress(), before];
  if (link || last || heading) showOnly(link ? "Opening the link…" : "Opening your work…");
  // The tab may have been left before its last edit reached the shelf, or even Python.
  if (link && last && !edits) filesOf(last).then((files) => shelve(last, files));
  const resumed = last && (edits || !link) ? restore(last) : undefined;
  const answers = edits ? replay(edits, last) : [];
  if (!link && !last && !heading) return;
  const asked = edits?.actions.findLastIndex((edit) => "open" in edit && edit.open.source === link);
  const refusals = link ? [await openLink(link, answers[asked ?? -1])] : [];
  if (refusals[0] === "") return;
  if (embedded) return showOnly(refusals.join(""));
  if (last) {
    const { refusal } = await (resumed ?? resume(last));
    if (refusal) refusals.push(`The work in this tab was not opened. ${refusal}`);
  }
  if (!frame.value.live) await redraw();
  if (refusals.length) notice.value = refusals.join(" ");
}
