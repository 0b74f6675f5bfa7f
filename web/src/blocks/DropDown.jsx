/** On Windows and Linux these keys, and letters, choose from a closed menu at once. */
const CHOOSING_KEY = /^(Arrow\w+|Page\w+|Home|End|\S)$/u;

/** @param {KeyboardEvent & {currentTarget: HTMLSelectElement}} event */
function openInstead(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || !CHOOSING_KEY.test(event.key)) return;
  event.preventDefault();
  try {
    event.currentTarget.showPicker();
  } catch {
    // Safari cannot do this, nor can a frame in another site. The space bar opens the menu there.
  }
}

/**
 * A menu whose choice can replace the user's work, so nothing is chosen until it has been opened.
 * @param {import("preact").JSX.IntrinsicElements["select"]} props
 */
export function DropDown(props) {
  return <select {...props} onKeyDown={openInstead} />;
}
