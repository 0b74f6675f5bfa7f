import { useId, useState } from "preact/hooks";
import { mark } from "../state/store.js";
import { go } from "./course.js";
import { Prose } from "./Prose.jsx";
import { progressOf, record } from "./progress.js";

/**
 * One question. Python marks it; each wrong answer brings a hint, and after the last, the answer.
 * @param {{place: import("./course.js").Place, number: number,
 *   question: import("./course.js").Question}} props
 */
export function Question({ place, number, question }) {
  const lesson = place.lesson.name;
  const { id, options, hints, key, solution } = question;
  const given = progressOf(lesson).answers[id];
  const solved = given !== undefined;
  const [draft, setDraft] = useState("");
  const [message, setMessage] = useState("");
  const [misses, setMisses] = useState(0);
  const [checking, setChecking] = useState(false);
  const label = useId();
  const reply = given ?? draft;

  /** @param {Event} event */
  async function check(event) {
    event.preventDefault();
    if (checking || solved) return;
    if (options.length && !reply) return setMessage("Choose an answer first.");
    setChecking(true);
    const { verdict, refusal } = await mark(`{"key":${key.text},"reply":${JSON.stringify(reply)}}`);
    setChecking(false);
    setMessage(verdict?.right ? "" : (verdict?.message ?? refusal ?? ""));
    if (verdict?.right) record(lesson, (old) => ({ answers: { ...old.answers, [id]: reply } }));
    if (verdict?.right === false) setMisses(misses + 1);
  }

  function reveal() {
    setMessage("Look at it, then press Check.");
    if (key.kind === "goal") go(place, solution);
    else setDraft(solution);
  }

  /** @param {Event} event */
  function edit(event) {
    setDraft(/** @type {HTMLInputElement} */ (event.currentTarget).value);
    setMessage("");
  }

  return (
    <form
      class={`question ${solved ? "solved" : ""}`}
      aria-label={`Question ${number}`}
      onSubmit={check}
    >
      <p id={label}>
        <b>{key.kind === "goal" ? "Try it." : "Question."}</b> <Prose nodes={question.ask} />
      </p>
      {options.length > 0 && (
        <div class="options" role="radiogroup" aria-labelledby={label}>
          {options.map((option, k) => (
            <label key={k}>
              <input
                type="radio"
                name={label}
                value={k}
                checked={reply === `${k}`}
                disabled={solved}
                onChange={edit}
              />
              <span>
                <Prose nodes={option} />
              </span>
            </label>
          ))}
        </div>
      )}
      <div class="reply">
        {(key.kind === "number" || key.kind === "share") && (
          <input
            type="text"
            aria-label={`Answer to question ${number}`}
            placeholder={key.kind === "share" ? "a percentage" : "a number"}
            autocomplete="off"
            value={reply}
            readOnly={solved}
            onInput={edit}
          />
        )}
        <button type="submit" class="primary" aria-disabled={solved || checking}>
          {solved ? "✓ Right" : "Check"}
        </button>
        {!solved && misses < hints.length && (
          <button type="button" onClick={() => setMisses(misses + 1)}>
            Hint
          </button>
        )}
        {!solved && misses >= Math.max(hints.length, 1) && (
          <button type="button" onClick={reveal}>
            Show me
          </button>
        )}
      </div>
      <div class="feedback" role="status">
        {solved ? (
          <p>
            <span class="unseen">Right. </span>
            <Prose nodes={question.then} />
          </p>
        ) : (
          <>
            {(checking || message) && <p class="verdict">{checking ? "Checking…" : message}</p>}
            {hints.slice(0, misses).map((hint, k) => (
              <p key={k}>
                <i>Hint.</i> <Prose nodes={hint} />
              </p>
            ))}
          </>
        )}
      </div>
    </form>
  );
}
