/** A scene as the page receives it. The files in patrec/lab/scenes say what each field means. */

/**
 * @typedef {{ink: string, width: number, opacity: number, fill: number, dash: number[],
 *   shape: string, size: number}} Style
 * @typedef {{type: "Points" | "Path", xy: Float64Array, style: Style, label: string}} Shape
 * @typedef {{type: "Text", x: number, y: number, text: string, ink: string,
 *   align: "left" | "center" | "right", offset: [number, number]}} Text
 * @typedef {{type: "Handle", id: string, name: string, x: number, y: number, ink: string,
 *   look: string, moves: string}} Handle
 * @typedef {Shape | Text | Handle} Mark
 * @typedef {{label: string, low: number, high: number,
 *   scale: "linear" | "log" | "percent" | "none", ticks: [number, string][]}} Axis
 * @typedef {{x: Axis, y: Axis, marks: Mark[], summary: string, title: string,
 *   aspect: "free" | "equal" | "fill", gesture: "" | "window" | "turn" | "stroke"}} Plot
 *
 * @typedef {{low: number, high: number, value: number, whole: boolean,
 *   logarithmic: boolean}} Slider
 * @typedef {{type: "Control", id: string, kind: "text" | "grid" | "area" | "player" | "switch" |
 *   "menu" | "segments" | "tabs" | "button" | "file", name: string, text: string,
 *   caption: string | null, help: string, choices: [string, string][], slider: Slider | null,
 *   symmetric: boolean, disabled: boolean}} Control
 * @typedef {{text: string, detail: string, swatch: Style | null, strong: boolean, shade: number,
 *   control: Control | null}} Cell
 * @typedef {{type: "Table", name: string, header: Cell[], rows: Cell[][], footer: Cell[],
 *   selected: number | null}} Table
 * @typedef {{type: "Note", text: string, tone: string}} Note
 * @typedef {{type: "Formula", tex: string}} Formula
 * @typedef {{type: "Group", id: string, kind: "section" | "card" | "fold" | "row" | "stack",
 *   blocks: Block[], title: string, swatch: Style | null, open: boolean}} Group
 * @typedef {Control | Table | Note | Formula | Group} Block
 *
 * @typedef {{plots: Plot[], caption: Block[], columns: number | null, hint: string,
 *   progress: number | null}} Picture
 * @typedef {{view: string, picture: Picture, menu: Block[], setup: Block[], views: Block[],
 *   toolbar: Block[], results: Block[], final: boolean}} Scene
 */

/**
 * Read what patrec/lab/worker/wire.py packed. Coordinates stay in the buffer and are not copied.
 * @param {ArrayBuffer} buffer
 * @param {Scene} [before] gives the rest of the scene, if only new plots were sent
 * @returns {Scene}
 */
export function unpack(buffer, before) {
  const length = new DataView(buffer).getUint32(0, true);
  const sent = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 8, length)));
  /** @type {Scene} */
  const scene = sent.plots
    ? { ...before, picture: { ...before?.picture, plots: sent.plots }, final: false }
    : sent;
  const numbers = new Float64Array(buffer, 8 + length);
  for (const mark of scene.picture.plots.flatMap((plot) => plot.marks)) {
    if ("xy" in mark) mark.xy = numbers.subarray(mark.xy[0], mark.xy[1]);
  }
  return scene;
}
