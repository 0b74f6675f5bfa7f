import { useRef } from "preact/hooks";
import { act, announce } from "../state/store.js";
import { FilePicker } from "./FilePicker.jsx";

const DOUBLE_CLICK_MS = 500;
/** Removing a thing moves the next one's button to the same place, so all such buttons share this. */
const removal = { pending: false, time: -Infinity };

/**
 * Remove one thing for a double click or a double tap, or for presses while the lab is still busy.
 * @param {string} id
 * @param {MouseEvent} click its `detail` counts the clicks, and is 0 for a key
 */
async function removeOnce(id, { detail, timeStamp }) {
  const double = detail > 1 || (detail === 1 && timeStamp - removal.time < DOUBLE_CLICK_MS);
  if (double || removal.pending) return;
  Object.assign(removal, { pending: true, time: timeStamp });
  announce(await act({ id }));
  removal.pending = false;
}

/**
 * A button that acts at once or, for a file control, asks for files first.
 * @param {{control: import("../scene.js").Control}} props
 */
export function ButtonControl({ control }) {
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  const { id, name, caption, text } = control;
  const removes = id.endsWith(".remove");

  /** @param {MouseEvent} click */
  function press(click) {
    if (picker.current) picker.current.click();
    else if (removes) removeOnce(id, click);
    else act({ id }).then(announce);
  }

  return (
    <>
      <button
        type="button"
        class={caption?.length === 1 ? "icon" : undefined}
        aria-label={name}
        aria-pressed={text ? text === "true" : undefined}
        title={control.help || (caption ? name : undefined)}
        disabled={control.disabled}
        onClick={press}
        onKeyDown={(event) =>
          removes && event.repeat && event.key === "Enter" && event.preventDefault()
        }
      >
        {caption ?? name}
      </button>
      {control.kind === "file" && <FilePicker id={id} picker={picker} />}
    </>
  );
}
