import { useEffect, useState } from "preact/hooks";
import { isLink } from "../state/address.js";
import { openLink } from "../state/arrival.js";
import { announce } from "../state/store.js";
import { upload } from "../state/upload.js";

const NO_SCENARIO =
  "That is a web address, not a table or a link from Share. If it leads to a table, download " +
  "the file and open it here.";

/** Opens files that are dropped anywhere on the page, and tables and links that are pasted on it. */
export function DropZone() {
  const [over, setOver] = useState(false);
  useEffect(() => {
    /** @param {DragEvent} event */
    function follow(event) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover" || (event.type === "dragleave" && !!event.relatedTarget));
      if (event.type === "drop") upload("data.open", [...event.dataTransfer.files]).then(announce);
    }
    const done = new AbortController();
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
      addEventListener(type, follow, { signal: done.signal });
    }
    addEventListener("paste", paste, { signal: done.signal });
    return () => done.abort();
  }, []);
  return over ? (
    <div class="drop-zone">Drop to open. The file never leaves this device.</div>
  ) : null;
}

/**
 * Cells copied from a spreadsheet come as text and as a picture; the text is the table.
 * @param {ClipboardEvent} event
 */
async function paste({ target, clipboardData }) {
  const typing = "input[type=text], textarea, [contenteditable]";
  if (!clipboardData || (target instanceof Element && target.closest(typing))) return;
  const text = clipboardData.getData("text/plain");
  const files = [...clipboardData.files].filter((file) => !file.type.startsWith("image/"));
  const words = text.trim();
  if (files.length) announce(await upload("data.open", files));
  else if (isLink(words)) announce({ refusal: await openLink(words) });
  else if (/^https?:\/\/\S+$/.test(words)) announce({ refusal: NO_SCENARIO });
  else if (words) announce(await upload("data.open", [new File([text], "pasted table")]));
}
