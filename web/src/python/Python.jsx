/** All that the page loads of the Python tab until it is asked for. */

import { signal } from "@preact/signals";
import { notice } from "../state/store.js";
import { during } from "../state/waits.js";

const shown = signal(false);
const loaded = signal(/** @type {typeof import("./Console.jsx") | null} */ (null));

async function toggle() {
  try {
    loaded.value ??= await during("Fetching the Python tab…", import("./Console.jsx"));
    shown.value = !shown.value;
  } catch {
    notice.value = "The Python tab could not be downloaded. Check the connection and reload.";
  }
}

export function PythonButton() {
  return (
    <button type="button" class="python-button" aria-pressed={shown.value} onClick={toggle}>
      Python
    </button>
  );
}

/** Once opened it is only hidden, so that a program runs on while the student is in the lab. */
export function PythonTab() {
  const Console = loaded.value?.Console;
  return Console ? <Console hidden={!shown.value} /> : null;
}
