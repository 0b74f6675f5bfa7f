import { useEffect, useState } from "preact/hooks";
import "../../styles/offline.css";
import { offlineCopy } from "../runtime/offline-copy.js";

const NEWS_MS = 8000;
const READY = "The offline copy is ready: this browser can open the lab with no connection.";
const STATES = {
  coming: "The offline copy is not ready yet. Stay connected.",
  new: READY,
  kept: READY,
  none: "There is no offline copy in this browser, so the lab needs a connection.",
};

/** Whether the lab can be used with no connection. */
export function OfflineState() {
  return <p>{STATES[offlineCopy.value]}</p>;
}

/** Says for a few seconds that the first copy has been made. */
export function OfflineNews() {
  const [told, setTold] = useState(false);
  const made = offlineCopy.value === "new";
  useEffect(() => {
    if (made) setTimeout(() => setTold(true), NEWS_MS);
  }, [made]);
  return (
    <p class="offline-news" aria-live="polite">
      {made && !told && "The offline copy is ready."}
    </p>
  );
}
