import { useRef } from "preact/hooks";
import { act, announce } from "../state/store.js";
import { FilePicker } from "./FilePicker.jsx";

/**
 * A button that acts at once or, for a file control, asks for files first.
 * @param {{control: import("../scene.js").Control}} props
 */
export function ButtonControl({ control }) {
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  const { id, name, caption, text } = control;
  return (
    <>
      <button
        type="button"
        class={caption?.length === 1 ? "icon" : undefined}
        aria-label={name}
        aria-pressed={text ? text === "true" : undefined}
        title={control.help || (caption ? name : undefined)}
        disabled={control.disabled}
        onClick={() => (picker.current ? picker.current.click() : act({ id }).then(announce))}
      >
        {caption ?? name}
      </button>
      {control.kind === "file" && <FilePicker id={id} picker={picker} />}
    </>
  );
}
