/** What the page's address can say: a scenario, in its fragment, and that the page is embedded. */

const MARK = "#scenario=";
/** Firefox opens no longer address. */
const LONGEST_LINK = 1_000_000;

/** The panels that an embedded lab can do without. */
export const PANELS = {
  setup: "Setup",
  results: "Results",
  views: "View tabs",
  toolbar: "View options",
  caption: "Caption",
};

const query = new URLSearchParams(location.search);
export const embedded = query.has("embed");
export const hiddenPanels = query.get("hide")?.split(",") ?? [];

/** The fragment of this page's address, if that is a link to a scenario. */
export const linkInAddress = () => (location.hash.startsWith(MARK) ? location.hash : "");

/**
 * Whether text is a link to a scenario. Further down or along, a link is only a table's cell.
 * @param {string} text
 */
export const isLink = (text) => new RegExp(`^[^\\t\\n]*${MARK}`).test(text);

/**
 * Only letters and digits, because Markdown, mail and chat programs drop or change other signs.
 * `expand` in patrec/lab/document.py describes the form, and reads it.
 * @param {string} text a scenario
 * @returns {Promise<string>} its fragment, or nothing if it is too long for an address
 */
export async function fragmentOf(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  if (bytes.length > LONGEST_LINK) return "";
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
    .replace(/[z+/]/g, (sign) => `z${"z+/".indexOf(sign)}`)
    .replaceAll("=", "");
  return letters.length > LONGEST_LINK ? "" : `${MARK}2${letters}`;
}

/** @param {string} fragment */
export const linkTo = (fragment) => location.origin + location.pathname + fragment;

/**
 * @param {string} fragment
 * @param {string[]} hidden
 */
export function snippetFor(fragment, hidden) {
  const address = linkTo(`?embed${hidden.length ? `&amp;hide=${hidden}` : ""}${fragment}`);
  const frame = 'title="patrec lab" width="100%" height="600" style="border: 0" loading="lazy"';
  return `<iframe src="${address}" ${frame}></iframe>`;
}
