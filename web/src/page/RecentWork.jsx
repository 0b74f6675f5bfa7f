import { useEffect, useState } from "preact/hooks";
import { resume } from "../state/arrival.js";
import { announce, contrasted } from "../state/store.js";
import { during } from "../state/waits.js";
import { discard, isOnScreen, recent, storageFault } from "../state/work.js";

/** @typedef {import("../state/work.js").Work} Work */

/** Older work is kept too, behind a button. */
const SHOWN = 5;

/** @param {Work} work */
const nameOf = ({ origin, title }) => (origin ? `${origin} · ${title}` : title);

/**
 * For works of one name, what tells them apart.
 * @param {Work[]} works
 * @returns {Promise<Map<Work, string>>}
 */
async function contrasts(works) {
  const found = new Map();
  for (const name of new Set(works.map(nameOf))) {
    const alike = works.filter((work) => nameOf(work) === name);
    const words = alike.length > 1 ? await contrasted(alike.map((work) => work.scenario)) : [];
    for (const [k, work] of alike.entries()) found.set(work, words[k]);
  }
  return found;
}

/** @param {{close: () => void}} props */
export function RecentWork({ close }) {
  const [works, setWorks] = useState(/** @type {Work[] | null} */ (null));
  const [shown, setShown] = useState(SHOWN);
  const [details, setDetails] = useState(/** @type {Map<Work, string>} */ (new Map()));
  const refresh = () => void during("Listing your recent work…", recent()).then(setWorks);
  useEffect(refresh, []);
  useEffect(() => void contrasts(works?.slice(0, shown) ?? []).then(setDetails), [works, shown]);
  if (!works) return null;

  /** @param {Work} work */
  function row(work) {
    const when = new Date(work.time).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "medium",
    });
    const [detail, here] = [details.get(work), isOnScreen(work)];
    const name = [nameOf(work), detail, when].filter(Boolean).join(", ");
    function open() {
      close();
      if (!here) resume(work).then(announce);
    }
    function remove() {
      if (confirm(`Remove “${name}” from this browser for good?`)) discard(work).then(refresh);
    }
    return (
      <li key={work.id}>
        <button type="button" class="command" onClick={open}>
          {nameOf(work)}
          {detail && <small>{detail}</small>}
          <small>{here ? "On screen" : when}</small>
        </button>
        {!here && (
          <button type="button" aria-label={`Remove ${name}`} title="Remove" onClick={remove}>
            ×
          </button>
        )}
      </li>
    );
  }

  return (
    <>
      <h2>Recent work</h2>
      {works.length > 0 && <ul aria-label="Recent work">{works.slice(0, shown).map(row)}</ul>}
      {works.length > shown && (
        <button type="button" class="command" onClick={() => setShown(Infinity)}>
          Show {works.length - shown} more
        </button>
      )}
      <p>{storageFault.value || "Whatever you change is kept here, in this browser only."}</p>
    </>
  );
}
