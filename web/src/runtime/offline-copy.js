/** The page's side of the service worker: ask for an offline copy, and know how far it has come. */

import { signal } from "@preact/signals";

/** "new" is a copy that this visit made, and "kept" one from an earlier visit. */
export const offlineCopy = signal(/** @type {"coming" | "new" | "kept" | "none"} */ ("coming"));

/** Called once Python is ready, so that copying the site does not compete with start-up. */
export async function keepForOffline() {
  try {
    const registration = await navigator.serviceWorker.register("service-worker.js");
    const { active, installing, waiting, scope } = registration;
    if (active)
      registration.update().catch(() => {}); // There may be no connection.
    else await installed(installing ?? waiting);
    // A worker becomes active only with a whole copy, but other pages of the origin can delete that.
    const whole = registration.active && (await caches.match(`${scope}index.html`));
    offlineCopy.value = whole ? (active ? "kept" : "new") : "none";
  } catch {
    offlineCopy.value = "none"; // Plain http, blocked storage or no connection.
  }
}

/**
 * Wait until a worker is in charge, or has failed.
 * @param {ServiceWorker | null} worker
 */
async function installed(worker) {
  while (worker && worker.state !== "activated" && worker.state !== "redundant") {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}
