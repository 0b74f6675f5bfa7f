import { useRef } from "preact/hooks";
import { arrow, useGesture } from "./useGesture.js";

const KEY_STEP_PIXELS = 6;

/**
 * A point of the plot that the mouse, a finger or the arrow keys can move.
 * @param {{handle: import("../scene.js").Handle, layout: import("./layout.js").Layout}} props
 */
export function HandleButton({ handle, layout: { box, x, y } }) {
  const gesture = useGesture(handle.id);
  const grip = useRef(/** @type {[number, number] | null} */ (null));

  /** @returns {[number, number]} */
  function position() {
    const [across = handle.x, up = handle.y] = gesture.newest() ?? [];
    return [x(across), y(up)];
  }

  /**
   * @param {number} left
   * @param {number} top
   */
  function moveTo(left, top) {
    const across = x.invert(Math.min(Math.max(left, box.left), box.right));
    const up = y.invert(Math.min(Math.max(top, box.top), box.bottom));
    gesture.send([handle.moves === "y" ? handle.x : across, handle.moves === "x" ? handle.y : up]);
  }

  const [left, top] = position();
  const margin = 3;
  const inside =
    Math.min(left - box.left, box.right - left, top - box.top, box.bottom - top) > -margin;
  return (
    <button
      type="button"
      class={`handle ${handle.look} moves-${handle.moves}`}
      aria-label={handle.name}
      aria-describedby="handle-help"
      title={handle.name}
      hidden={!inside && !grip.current}
      style={{
        translate: `${Math.round(left)}px ${Math.round(top)}px`,
        color: `var(--${handle.ink})`,
      }}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        grip.current = [left - event.clientX, top - event.clientY];
        gesture.begin();
      }}
      onPointerMove={(event) => {
        if (grip.current) moveTo(event.clientX + grip.current[0], event.clientY + grip.current[1]);
      }}
      onLostPointerCapture={() => {
        grip.current = null;
      }}
      onKeyDown={(event) => {
        const direction = arrow(event);
        if (!direction) return;
        event.preventDefault();
        const [left, top] = position();
        gesture.resume();
        moveTo(left + direction[0] * KEY_STEP_PIXELS, top - direction[1] * KEY_STEP_PIXELS);
      }}
    />
  );
}
