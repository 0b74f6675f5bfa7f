/** What the user is waiting for. A wait that ends quickly is never shown. */

import { signal } from "@preact/signals";

/** With the time to draw it, a message is on screen within half a second. */
export const PATIENCE_MS = 350;

/** The waits that have gone on for too long, oldest first. */
export const overdue = signal(/** @type {{words: string}[]} */ ([]));

/**
 * Say what is going on, if a promise takes long.
 * @template T
 * @param {string} words
 * @param {Promise<T>} promise
 * @returns {Promise<T>} the same promise
 */
export function during(words, promise) {
  const wait = { words };
  const timer = setTimeout(() => {
    overdue.value = [...overdue.value, wait];
  }, PATIENCE_MS);
  function end() {
    clearTimeout(timer);
    if (overdue.peek().includes(wait)) overdue.value = overdue.value.filter((w) => w !== wait);
  }
  promise.then(end, end);
  return promise;
}
