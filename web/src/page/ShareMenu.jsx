import { useEffect, useRef, useState } from "preact/hooks";
import { fragmentOf, linkTo, PANELS, snippetFor } from "../state/address.js";
import { exported, hasFiles, scenario } from "../state/store.js";
import { Menu } from "./Menu.jsx";
import { OfflineState } from "./OfflineCopy.jsx";

/** Longer links are cut by some mail and chat programs. */
const SAFE_LENGTH = 4000;
const TOO_LONG = "This is too much for a link. Save a scenario file and send that.";

export function ShareMenu() {
  // A new key for each scenario: neither a link nor a consent outlives what it was for.
  return <Menu name="Share">{() => <Sharing key={scenario.value} />}</Menu>;
}

function Sharing() {
  const [consent, setConsent] = useState(false);
  const [{ fragment, refusal }, setLink] = useState({ fragment: "", refusal: "" });
  const allowed = consent || !hasFiles.value;
  useEffect(() => {
    if (!allowed) return;
    exported("link").then(async (answer) => {
      const fragment = answer.exported ? await fragmentOf(answer.exported) : "";
      setLink({ fragment, refusal: fragment ? "" : (answer.refusal ?? TOO_LONG) });
    });
  }, [allowed]);
  return (
    <>
      <h2>Link</h2>
      {hasFiles.value && (
        <>
          <label>
            <input type="checkbox" checked={consent} onChange={() => setConsent(!consent)} />
            Put my data in the link
          </label>
          <p>
            This picture needs your files. Anyone who gets such a link can read all of them, unused
            columns too.
          </p>
        </>
      )}
      {allowed && !fragment && <p role="status">{refusal || "Making the link…"}</p>}
      {allowed && fragment && <Links fragment={fragment} />}
      <h2>Offline use</h2>
      <OfflineState />
    </>
  );
}

/** @param {{fragment: string}} props */
function Links({ fragment }) {
  const [hidden, setHidden] = useState(["setup", "caption"]);
  /** @param {string} panel */
  const toggle = (panel) =>
    setHidden(hidden.includes(panel) ? hidden.filter((p) => p !== panel) : [...hidden, panel]);
  return (
    <>
      <Copy name="link" text={linkTo(fragment)} />
      <p>
        It opens this picture, with the same numbers.
        {fragment.length > SAFE_LENGTH && " Some programs cut a link this long: a file is safer."}
        {/^(localhost|127\.0\.0\.1)$/.test(location.hostname) && " It works on this computer only."}
      </p>
      <h2>Embed in slides or a course page</h2>
      <fieldset aria-label="Panels to show">
        {Object.entries(PANELS).map(([panel, title]) => (
          <label key={panel}>
            <input
              type="checkbox"
              checked={!hidden.includes(panel)}
              onChange={() => toggle(panel)}
            />
            {title}
          </label>
        ))}
      </fieldset>
      <Copy name="embed code" text={snippetFor(fragment, hidden)} />
    </>
  );
}

/** @param {{name: string, text: string}} props */
function Copy({ name, text }) {
  const box = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [outcome, setOutcome] = useState({ text: "", word: "" });
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, word: "Copied" });
    } catch {
      // Plain http has no clipboard, and a browser may withhold it.
      box.current?.select();
      setOutcome({ text, word: "Selected" });
    }
  }
  return (
    <div class="copy">
      <input
        ref={box}
        type="text"
        readOnly
        aria-label={`The ${name}`}
        value={text}
        onFocus={() => box.current?.select()}
      />
      <button type="button" aria-label={`Copy the ${name}`} onClick={copy}>
        <span aria-live="polite">{outcome.text === text ? outcome.word : "Copy"}</span>
      </button>
    </div>
  );
}
