import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { act, latest } from "../state/store.js";

const TYPING_PAUSE_MS = 450;

/**
 * A control's text while it is the user's: being typed, on its way to the lab, or refused by it.
 * @param {import("../scene.js").Control} control
 */
export function useDraft(control) {
  const [draft, setDraft] = useState(/** @type {string | null} */ (null));
  const [refusal, setRefusal] = useState("");
  const { current: state } = useRef({
    /** @type {object | null} set from the first keystroke until the user is done */
    gesture: null,
    text: "",
    /** when the user last typed, or the text was sent */
    time: 0,
    timer: 0,
    /** @type {Promise<import("../state/channel.js").Answer> | null} null while `text` is unsent */
    answer: null,
  });

  function discard() {
    clearTimeout(state.timer);
    state.gesture = state.answer = null;
    setDraft(null);
    setRefusal("");
  }

  // The user's text gives way to what they do later: to anything that changes the value, and to
  // an opening or an undo. The box may still have the focus, since a touch does not take it away.
  useLayoutEffect(() => {
    if (latest.change > state.time) discard();
  }, [control.text, latest.turn]);

  // Text that is still waiting for a pause in the typing is an edit too, and outlasts a reload.
  useEffect(() => {
    if (draft === null) return;
    const hurry = () => send();
    addEventListener("pagehide", hurry);
    return () => removeEventListener("pagehide", hurry);
  }, [draft === null]);

  /** @param {boolean} [moving] */
  function send(moving) {
    clearTimeout(state.timer);
    if (state.answer || !state.gesture) return;
    const answer = act({ id: control.id, text: state.text }, { gesture: state.gesture, moving });
    Object.assign(state, { answer, time: performance.now() });
    answer.then((given) => state.answer === answer && setRefusal(given.refusal ?? ""));
  }

  /** @param {string} text */
  function type(text) {
    clearTimeout(state.timer);
    Object.assign(state, { gesture: state.gesture ?? {}, text, answer: null });
    state.time = performance.now();
    state.timer = setTimeout(send, TYPING_PAUSE_MS);
    setDraft(text);
  }

  /** The user is done: once the lab accepts the text, its own spelling of the value is shown. */
  async function finish() {
    send();
    state.gesture = null;
    const { answer } = state;
    if (answer && !(await answer).refusal && state.answer === answer) setDraft(null);
  }

  return {
    text: draft ?? control.text,
    drafted: draft !== null,
    refusal,
    type,
    finish,
    /** @param {string} text */
    slide(text) {
      type(text);
      send(true);
      return state.answer;
    },
    /** @param {string} text */
    async choose(text) {
      type(text);
      await finish();
      if (state.text === text) setDraft(null);
    },
    /** @param {KeyboardEvent} event */
    onKeyDown(event) {
      if (event.key === "Escape") discard();
      if (event.key === "Enter" && !(event.target instanceof HTMLTextAreaElement)) finish();
    },
  };
}
