/**
 * The student's named programs, in the browser's storage.
 *
 * A tab writes to a program only while that holds what the tab last saw in it. Otherwise it begins
 * a copy, so no tab can overwrite another's work. Nothing is deleted but by the student.
 */

import { signal } from "@preact/signals";
import { local, newId, session } from "../state/storage.js";
import starter from "./starter.txt";

/**
 * `key` is its place in storage, and is empty until it is stored.
 * @typedef {{key: string, name: string, source: string}} Program
 */

/** Several labs may share an origin. */
const PREFIX = `patrec python ${new URL(".", document.baseURI).pathname} `;
/** @type {Program} */
export const EXAMPLE = { key: "", name: "The example", source: starter };

/** Programs that storage would not take, or all of them in an embedded lab. They last for the visit. */
const inMemory = /** @type {Map<string, Program & {time: number}>} */ (new Map());
/** Whether a program could not be stored. */
export const unsaved = signal(false);
/** Counts the programs that have been put on screen. */
export const opened = signal(0);
export const shown = signal(restored());

addEventListener("beforeunload", (event) => unsaved.value && event.preventDefault());

/** @returns {(Program & {time: number})[]} newest first */
export function programs() {
  const stored = local
    .keys()
    .filter((key) => key.startsWith(PREFIX) && !inMemory.has(key))
    .map((key) => ({ ...local.read(key), key }))
    .filter(({ source }) => typeof source === "string");
  const all = [...stored, ...inMemory.values()].sort((a, b) => a.time - b.time);
  // The first release stored programs without names.
  for (const program of all.filter(({ name }) => !name)) {
    const { key, source, time } = Object.assign(program, { name: freeName("", all) });
    local.write(key, { name: program.name, source, time });
  }
  return all.reverse();
}

/** @param {Program} program */
export function open(program) {
  show(program);
  opened.value++;
}

export const openNew = () => open({ key: "", name: freeName("", programs()), source: "" });

/**
 * @param {string} source
 * @param {boolean} whole whether it replaced all of the text, and so is another program
 */
export function edit(source, whole) {
  const { key, name } = shown.value;
  if (key && whole) save({ key: "", name: "", source });
  else save({ key, name: !key && name === EXAMPLE.name ? "" : name, source });
}

/** @param {string} name */
export function rename(name) {
  save({ ...shown.value, name: name.trim() || shown.value.name });
}

/** Delete the program on screen, and open the newest that is left. */
export function discard() {
  if (isOurs(shown.value.key)) {
    local.remove(shown.value.key);
    inMemory.delete(shown.value.key);
  }
  unsaved.value &&= inMemory.size > 0;
  open(programs()[0] ?? EXAMPLE);
}

/**
 * Whether a stored program is still as this tab shows it.
 * @param {string} key
 */
function isOurs(key) {
  return (inMemory.get(key) ?? local.read(key))?.source === shown.value.source;
}

/** @param {Program} program the one on screen, changed */
function save({ key: old, name: wanted, source }) {
  const key = old && isOurs(old) ? old : PREFIX + newId();
  const others = () => programs().filter((program) => program.key !== key);
  const name = key === old && wanted === shown.value.name ? wanted : freeName(wanted, others());
  const entry = { name, source, time: Date.now() };
  // Text that has only been cleared is no program yet.
  if (key !== old && !wanted && !source) return show({ key: "", name, source });
  const failed = local.write(key, entry);
  if (failed || !local.read(key)) inMemory.set(key, { key, ...entry });
  else inMemory.delete(key);
  unsaved.value = (Boolean(failed) || unsaved.value) && inMemory.size > 0;
  show({ key, name, source });
}

/** @param {Program} program */
function show({ key, name, source }) {
  shown.value = { key, name, source };
  session.write(PREFIX, { own: key, name, source });
}

/** @returns {Program} this tab's from before a reload, or else the newest of any tab */
function restored() {
  const [all, { own, name, source }] = [programs(), session.read(PREFIX) ?? {}];
  if (typeof source !== "string") return all[0] ?? EXAMPLE;
  const same = [...all, EXAMPLE].filter((program) => program.source === source);
  const found = same.find(({ key }) => key === own) ?? (name ? undefined : same[0]);
  return found ?? { key: "", name: name ?? freeName("", all), source };
}

/**
 * The name itself, or with a number if it is taken. No name gives "Program 1", "Program 2"…
 * @param {string} name
 * @param {Program[]} others
 */
function freeName(name, others) {
  const taken = new Set(others.map((program) => program.name));
  let free = name || "Program 1";
  for (let k = 2; taken.has(free); k++) free = name ? `${name} (${k})` : `Program ${k}`;
  return free;
}
