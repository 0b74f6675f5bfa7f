import { useEffect, useState } from "preact/hooks";
import { Field } from "./Field.jsx";
import { Range } from "./Range.jsx";
import { useDraft } from "./useDraft.js";

/** A run takes about this long, within the bounds on one step. */
const RUN_MS = 12_000;
const [FASTEST_MS, SLOWEST_MS] = [40, 600];

/**
 * Play, pause, step and scrub through whole numbers.
 * @param {{control: import("../scene.js").Control}} props
 */
export function PlayerControl({ control }) {
  const draft = useDraft(control);
  const [playing, setPlaying] = useState(false);
  const slider = /** @type {import("../scene.js").Slider} */ (control.slider);
  const { low, high, value } = slider;
  const { disabled } = control;

  function pause() {
    setPlaying(false);
    draft.finish();
  }

  // Each step waits for the picture of the one before.
  useEffect(() => {
    if (!playing || Number(draft.text) !== value) return;
    if (value >= high) return pause();
    const delay = Math.min(Math.max(RUN_MS / (high - low), FASTEST_MS), SLOWEST_MS);
    const timer = setTimeout(() => draft.slide(String(value + 1)), delay);
    return () => clearTimeout(timer);
  }, [playing, value, high, draft.text]);

  /** @param {number} by */
  function step(by) {
    setPlaying(false);
    draft.choose(String(Math.min(Math.max(Number(draft.text) + by, low), high)));
  }

  function play() {
    if (value >= high) draft.slide(String(low));
    setPlaying(true);
  }

  return (
    <Field control={control} refusal={draft.refusal}>
      <button type="button" class="play" disabled={disabled} onClick={playing ? pause : play}>
        {playing ? "Pause" : "Play"}
      </button>
      <button type="button" aria-label="Step back" disabled={disabled} onClick={() => step(-1)}>
        ‹
      </button>
      <button type="button" aria-label="Step forward" disabled={disabled} onClick={() => step(1)}>
        ›
      </button>
      <Range control={control} slider={slider} draft={draft} />
      <span class="count">
        {draft.text} of {high}
      </span>
    </Field>
  );
}
