/**
 * Work in the browser's IndexedDB, which all tabs share. A scenario is stored as opaque text, so
 * that one from a newer release is listed, refused by Python, and left as it is.
 */

import * as db from "idb-keyval";

/**
 * `origin` says where the work began, in words. `step` is the id of the lesson's step, if it was one.
 * @typedef {{id: string, scenario: string, title: string, time: number, origin?: string,
 *   step?: string}} Entry
 * @typedef {Map<string, Uint8Array>} Files by digest
 */

const store = db.createStore("patrec", "shelf");

/** @param {"work" | "file"} kind */
async function names(kind) {
  const keys = (await db.keys(store)).map(String);
  return keys.filter((key) => key.startsWith(`${kind}:`)).map((key) => key.slice(kind.length + 1));
}

/** @returns {Promise<Entry[]>} */
export async function entries() {
  const keys = (await names("work")).map((id) => `work:${id}`);
  return (await db.getMany(keys, store)).filter(Boolean);
}

/**
 * @param {string} scenario
 * @returns {Promise<Files>} the stored files that it names
 */
export async function filesOf(scenario) {
  const files = new Map();
  for (const digest of await names("file")) {
    if (scenario.includes(digest)) files.set(digest, await db.get(`file:${digest}`, store));
  }
  return files;
}

/**
 * Store an entry, after its files, unless another tab has changed it.
 * @param {Entry} entry
 * @param {Files} files
 * @param {string | undefined} expected the scenario that this tab last saw under the entry's id
 * @returns {Promise<boolean>} whether it is stored
 */
export async function put(entry, files, expected) {
  const present = files.size ? await names("file") : [];
  const absent = [...files].filter(([digest]) => !present.includes(digest));
  for (const [digest, bytes] of absent) await db.set(`file:${digest}`, bytes, store);
  let ours = true;
  /** @param {Entry | undefined} old */
  function newer(old) {
    if (old?.scenario === entry.scenario) return old;
    ours = !old || old.scenario === expected;
    return old && !ours ? old : entry;
  }
  await db.update(`work:${entry.id}`, newer, store);
  return ours;
}

/**
 * Delete every entry that holds a scenario, and the files that nothing else names.
 * @param {string} scenario
 */
export async function remove(scenario) {
  const copies = (await entries()).filter((entry) => entry.scenario === scenario);
  await db.delMany(
    copies.map(({ id }) => `work:${id}`),
    store,
  );
  const [files, rest] = [await names("file"), JSON.stringify(await entries())];
  const unused = files.filter((digest) => !rest.includes(digest)).map((digest) => `file:${digest}`);
  await db.delMany(unused, store);
}
