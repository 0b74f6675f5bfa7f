import { isScenario, openFile } from "./arrival.js";
import { act, channel, future, past, scenario } from "./store.js";
import { during } from "./waits.js";

/** Python holds the real limit. This one spares the tab from reading a film into memory first. */
const MOST_BYTES = 100e6;
/** How much of the files that are no longer open is kept, so that Undo can bring them back. */
const MOST_KEPT_BYTES = 100e6;

/**
 * Give files to a control.
 * @param {string} id
 * @param {File[]} chosen
 * @returns {Promise<import("./channel.js").Answer>}
 */
export function upload(id, chosen) {
  const what = chosen.length > 1 ? `${chosen.length} files` : chosen[0]?.name;
  return during(`Reading ${what}…`, give(id, chosen));
}

/**
 * @param {string} id
 * @param {File[]} chosen
 */
async function give(id, chosen) {
  for (const file of id === "data.open" ? chosen : []) {
    if (!(await isScenario(file))) continue;
    if (chosen.length > 1) return { refusal: `${file.name} is a scenario. Open it by itself.` };
    return openFile(file).finally(forgetOldFiles);
  }
  const size = chosen.reduce((sum, file) => sum + file.size, 0);
  if (size > MOST_BYTES) {
    const what = chosen.length > 1 ? "These files are" : `${chosen[0]?.name} is`;
    return { refusal: `${what} ${Math.round(size / 1e6)} MB: too large to open. Save a part.` };
  }
  const files = [];
  for (const file of chosen) {
    try {
      files.push({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
    } catch {
      return {
        refusal: `${file.name} could not be read. If it is a folder, open the files in it.`,
      };
    }
  }
  const answer = files.length ? await act({ id }, { files }) : {};
  forgetOldFiles();
  return answer;
}

/** Drop the files that Undo cannot reach, and the oldest steps of Undo if they hold too much. */
function forgetOldFiles() {
  /** @type {(history: {scenario: string}[], digest: string) => number} */
  const lastUse = (history, digest) =>
    history.findLastIndex((moment) => moment.scenario.includes(digest));
  const closed = [...channel.files]
    .filter(([digest]) => lastUse([{ scenario: scenario.value }, ...future.value], digest) < 0)
    .map(([digest, { length }]) => ({ digest, length, last: lastUse(past.value, digest) }))
    .sort((a, b) => b.last - a.last);
  let [kept, cut] = [0, -1];
  for (const { digest, length, last } of closed) {
    kept += length;
    if (last >= 0 && kept <= MOST_KEPT_BYTES) continue;
    channel.files.delete(digest);
    cut = Math.max(cut, last);
  }
  past.value = past.value.slice(cut + 1);
}
