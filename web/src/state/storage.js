/**
 * JSON values in the browser's localStorage and sessionStorage. Either may be blocked, full or
 * damaged. An embedded lab is in someone else's page, and is given neither.
 */

import { embedded } from "./address.js";

/** @param {"localStorage" | "sessionStorage"} name */
function area(name) {
  /**
   * @template T
   * @param {(storage: Storage) => T} use
   */
  function attempt(use) {
    try {
      return embedded ? undefined : use(window[name]);
    } catch {
      return undefined;
    }
  }
  return {
    keys: () => attempt(Object.keys) ?? [],
    /** @type {(key: string) => any} undefined if there is nothing that can be read */
    read: (key) => attempt((storage) => JSON.parse(storage[key])) ?? undefined,
    /** @type {(key: string) => void} */
    remove: (key) => attempt((storage) => storage.removeItem(key)),
    /** @type {(key: string, value: unknown) => unknown} why it was not stored, if that failed */
    write(key, value) {
      try {
        if (!embedded) window[name].setItem(key, JSON.stringify(value));
        return undefined;
      } catch (error) {
        return error;
      }
    },
  };
}

/** Shared by all tabs. */
export const local = area("localStorage");
/** This tab's alone. It outlasts a reload, and a duplicated tab gets a copy. */
export const session = area("sessionStorage");

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
