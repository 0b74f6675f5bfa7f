import { scaleLinear, scaleLog } from "d3-scale";

const NOTCHES = 200;

/**
 * The slider of a numeric control.
 * @param {{control: import("../scene.js").Control, slider: import("../scene.js").Slider,
 *   draft: ReturnType<typeof import("./useDraft.js").useDraft>}} props
 */
export function Range({ control, slider: { low, high, value, whole, logarithmic }, draft }) {
  const notches = whole && !logarithmic ? high - low : NOTCHES;
  const scale = (logarithmic ? scaleLog() : scaleLinear()).domain([low, high]).range([0, notches]);
  const shown = draft.drafted && Number(draft.text) >= low ? Number(draft.text) : value;

  /** @param {number} notch */
  function valueAt(notch) {
    const exact = scale.invert(notch);
    const round = Number(exact.toPrecision(logarithmic ? 2 : 3));
    if (!whole) return round;
    // Several notches may round to one whole number; an arrow key must still get to the next.
    const next = Math.round(logarithmic ? round : exact);
    const nudge = Math.abs(notch - scale(shown)) < 1.5 ? Math.sign(notch - scale(shown)) : 0;
    return next === shown ? Math.min(Math.max(shown + nudge, low), high) : next;
  }

  return (
    <input
      type="range"
      aria-label={`${control.name}, slider`}
      disabled={control.disabled}
      aria-valuetext={draft.text}
      min={0}
      max={notches}
      value={Math.round(scale(Math.max(shown, low)))}
      onInput={(event) => draft.slide(String(valueAt(event.currentTarget.valueAsNumber)))}
      onChange={draft.finish}
    />
  );
}
