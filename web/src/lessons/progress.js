/** How far the student has come. It lasts for the visit even where the browser will store nothing. */

import { signal } from "@preact/signals";
import { local } from "../state/storage.js";

/** @typedef {{step: number, seen: number[], answers: Record<string, string>}} Progress */

/** Two courses on one host keep apart. */
const PREFIX = `patrec:lesson:${new URL(".", location.href).pathname}:`;

/** What storage would not take. */
const unsaved = /** @type {Map<string, Progress>} */ (new Map());
const changes = signal(0);
addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && changes.value++);

/**
 * Read afresh each time, so that two tabs add to each other's answers.
 * @param {string} name
 * @returns {Progress}
 */
export function progressOf(name) {
  changes.value;
  const { step, seen, answers } = unsaved.get(name) ?? local.read(PREFIX + name) ?? {};
  const readable = Number.isInteger(step) && step >= 0 && Array.isArray(seen);
  return readable ? { step, seen, answers: { ...answers } } : { step: 0, seen: [], answers: {} };
}

/**
 * @param {string} name
 * @param {(old: Progress) => Partial<Progress>} change
 */
export function record(name, change) {
  const old = progressOf(name);
  const progress = { ...old, ...change(old) };
  if (local.write(PREFIX + name, progress)) unsaved.set(name, progress);
  else unsaved.delete(name);
  changes.value++;
}

/**
 * Take over the progress that is stored under a lesson's former address.
 * @param {string} name
 * @param {string} former
 */
export function inherit(name, former) {
  const old = progressOf(former);
  if (!old.seen.length) return;
  if (!progressOf(name).seen.length) record(name, () => old);
  if (!unsaved.has(name)) forget(former);
}

/** @param {string} name */
export function forget(name) {
  local.remove(PREFIX + name);
  unsaved.delete(name);
  changes.value++;
}

/**
 * Whether each step has been seen and has all its questions answered.
 * @param {string} name
 * @param {string[][]} steps the ids of each step's questions
 */
export function stepsDone(name, steps) {
  const { seen, answers } = progressOf(name);
  return steps.map((ids, step) => seen.includes(step) && ids.every((id) => id in answers));
}
