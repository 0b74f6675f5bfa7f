import { useEffect, useRef, useState } from "preact/hooks";
import { browsing, fetchIndex, follow } from "./course.js";
import { progressOf, stepsDone } from "./progress.js";

/** The Lessons button, and the index that it opens. */
export function LessonIndex() {
  /** @param {boolean} shown */
  const show = (shown) => () => {
    browsing.value = shown;
  };
  return (
    <>
      <button type="button" aria-haspopup="dialog" onClick={show(true)}>
        Lessons
      </button>
      {browsing.value && <Contents onClose={show(false)} />}
    </>
  );
}

/** @param {{onClose: () => void}} props */
function Contents({ onClose }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const [listings, setListings] = useState(
    /** @type {import("./course.js").Listing[] | null | undefined} */ (undefined),
  );
  const load = () => fetchIndex().then(setListings, () => setListings(null));
  useEffect(() => {
    dialog.current?.showModal();
    load();
  }, []);
  const added = listings?.filter((each) => each.added) ?? [];
  const own = listings?.filter((each) => !each.added) ?? [];
  return (
    <dialog class="contents" ref={dialog} aria-label="Lessons" onClose={onClose}>
      <div class="heading">
        <h2>Lessons</h2>
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </div>
      {listings === undefined && <p role="status">Fetching the lessons…</p>}
      {listings === null && (
        <p role="alert">
          The lessons could not be fetched.{" "}
          <button type="button" onClick={load}>
            Try again
          </button>
        </p>
      )}
      {[added, own].map(
        (group, k) =>
          group.length > 0 && (
            <div key={k}>
              {added.length > 0 && <h3>{k ? "From patrec" : "For your course"}</h3>}
              <ol>
                {group.map((listing, place) => (
                  <Card key={listing.name} listing={listing} number={place + 1} />
                ))}
              </ol>
            </div>
          ),
      )}
    </dialog>
  );
}

/** @param {{listing: import("./course.js").Listing, number: number}} props */
function Card({ listing: { name, folder, title, summary, steps, pictured }, number }) {
  const done = stepsDone(name, steps).filter(Boolean).length;
  let standing = `${steps.length} ${steps.length > 1 ? "steps" : "step"}`;
  if (progressOf(name).seen.length) standing = `${done} of ${standing} done`;
  return (
    <li>
      <a href={`?lesson=${name}`} onClick={follow}>
        <picture>
          {pictured && (
            <>
              <source srcset={`lessons/${folder}/dark.webp`} media="(prefers-color-scheme: dark)" />
              <img src={`lessons/${folder}/light.webp`} alt="" loading="lazy" />
            </>
          )}
        </picture>
        <strong>
          {number}. {title}
        </strong>
        <span>{summary}</span>
        <small>{done === steps.length ? "✓ Finished" : standing}</small>
      </a>
    </li>
  );
}
