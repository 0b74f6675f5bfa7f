/** A classic script in old syntax, to explain in plain words when the lab cannot run at all. */

import { OLDEST } from "./browsers.js";

const PATIENCE_MS = 45_000;

function obstacle() {
  if (location.protocol === "file:") {
    return (
      "A browser will not run patrec from a file on disk. Run “patrec serve” and open the " +
      "address that it prints, or put this folder on any web host."
    );
  }
  if (window.origin === "null") {
    return (
      "patrec cannot run in this frame, because its sandbox lacks “allow-same-origin”. The owner " +
      `of the page can add that to the iframe. Or open the lab in a tab of its own: ${location.href}`
    );
  }
  // Popovers came last of all that the lab needs, so they stand for the rest.
  if (!("popover" in HTMLElement.prototype)) {
    const versions = Object.entries(OLDEST).map((browser) => browser.join(" "));
    return (
      "This browser is too old for patrec. Please use one of these, or a later version: " +
      `${versions.join(", ")}. An iPhone or iPad needs iOS ${OLDEST.Safari}.`
    );
  }
  if (!("WebAssembly" in window)) {
    return (
      "This browser cannot run patrec, because WebAssembly is switched off in it. A security " +
      "setting, such as Lockdown Mode, can do that."
    );
  }
  return "";
}

/** @param {string} message */
function explain(message) {
  const notice = document.createElement("p");
  notice.setAttribute("role", "alert");
  notice.style.cssText = "max-width: 36em; margin: 3em auto; padding: 0 1em; font-size: 1.2em";
  notice.style.overflowWrap = "break-word";
  notice.textContent = message;
  return notice;
}

/** The page's own script replaces this, if it does come in the end. */
function offerReload() {
  const app = document.getElementById("app");
  if (!app || app.firstChild) return;
  const notice = app.appendChild(
    explain("Part of the page did not arrive. Check the connection. "),
  );
  const button = notice.appendChild(document.createElement("button"));
  button.textContent = "Try again";
  button.onclick = () => location.reload();
}

document.getElementById("blocked")?.remove();
const message = obstacle();
if (message) {
  // The page's own script needs the data in the body. Without that it stops, and downloads nothing.
  document.body.textContent = "";
  document.body.appendChild(explain(message));
} else {
  addEventListener("load", offerReload);
  setTimeout(offerReload, PATIENCE_MS);
}
