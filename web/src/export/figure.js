/** The picture on screen and its legend as an image file, on white paper whatever the theme. */

import { sampleOf } from "../blocks/Swatch.jsx";
import { canvasPen, FONT } from "../plot/canvas-pen.js";
import { arrange, legendOf } from "../plot/grid.js";
import { layOut } from "../plot/layout.js";
import { drawnFor } from "../plot/Plots.jsx";
import { paint } from "../plot/paint.js";
import { element, svgPen, widthOf } from "../plot/svg-pen.js";
import { coloursFor } from "../theme.js";

/**
 * @typedef {import("../scene.js").Picture} Picture
 * @typedef {import("../plot/paint.js").Pen} Pen
 */

const COLOURS = coloursFor(false);
const DENSITY = 2.5;
const LEAST_WIDTH = 760;
const MARGIN = 12;
const [KEY_SIZE, KEY_WIDTH, KEY_HEIGHT, KEY_GAP] = [12.5, 29, 20, 14];

/** @param {Picture} picture */
export function svg(picture) {
  const { width, height, draw } = sheetOf(picture);
  const size = { width, height, viewBox: `0 0 ${width} ${height}` };
  const root = element(null, "svg", { ...size, "font-family": FONT, "stroke-linejoin": "round" });
  element(root, "desc", {}, picture.plots.map((plot) => plot.summary).join(" "));
  element(root, "rect", { width, height, fill: COLOURS.paper });
  draw((x, y) => svgPen(element(root, "g", { transform: `translate(${x} ${y})` }), COLOURS));
  return new XMLSerializer().serializeToString(root);
}

/**
 * @param {Picture} picture
 * @returns {Promise<Blob>}
 */
export function png(picture) {
  const { width, height, draw } = sheetOf(picture);
  const canvas = new OffscreenCanvas(Math.ceil(width * DENSITY), Math.ceil(height * DENSITY));
  const context = /** @type {CanvasRenderingContext2D} */ (
    /** @type {unknown} */ (canvas.getContext("2d"))
  );
  context.fillStyle = COLOURS.paper ?? "";
  context.fillRect(0, 0, canvas.width, canvas.height);
  draw((x, y) => {
    context.setTransform(DENSITY, 0, 0, DENSITY, x * DENSITY, y * DENSITY);
    return canvasPen(context, COLOURS, DENSITY);
  });
  return canvas.convertToBlob();
}

/**
 * The plots keep the shape that they have on screen, since Python drew them for that shape.
 * @param {Picture} picture
 */
function sheetOf(picture) {
  const scale = Math.max(1, LEAST_WIDTH / drawnFor.width);
  const cell = arrange(picture, drawnFor.width * scale, drawnFor.height * scale);
  const across = cell.columns * cell.width;
  const down = Math.ceil(picture.plots.length / cell.columns) * cell.height;
  const rows = legendRows(picture, across);

  /** @param {(x: number, y: number) => Pen} penAt a pen with its origin there */
  function draw(penAt) {
    picture.plots.forEach((plot, k) => {
      const [column, row] = [k % cell.columns, Math.floor(k / cell.columns)];
      const pen = penAt(MARGIN + column * cell.width, MARGIN + row * cell.height);
      const layout = layOut(plot, cell.width, cell.height);
      paint(pen, plot, layout);
      paintHandles(pen, plot, layout);
    });
    rows.forEach(({ keys, width }, row) => {
      for (const { label, style, left } of keys) {
        const x = MARGIN + (across - width) / 2 + left + KEY_WIDTH / 2;
        const pen = penAt(x, MARGIN + down + (row + 0.7) * KEY_HEIGHT);
        const sample = sampleOf(style);
        pen.path(sample.corners, sample.style);
        const room = across - KEY_WIDTH;
        pen.text(label, sample.half + 4, 0, { ink: "ink", size: KEY_SIZE, align: "left", room });
      }
    });
  }
  return { width: across + 2 * MARGIN, height: down + rows.length * KEY_HEIGHT + 2 * MARGIN, draw };
}

/**
 * @param {Picture} picture
 * @param {number} room
 */
function legendRows(picture, room) {
  /** @type {{keys: {label: string, style: import("../scene.js").Style, left: number}[], width: number}[]} */
  const rows = [];
  for (const [label, style] of legendOf(picture)) {
    const width = Math.min(KEY_WIDTH + widthOf(label, KEY_SIZE) + KEY_GAP, room);
    let row = rows.at(-1);
    if (!row || row.width + width > room) {
      row = { keys: [], width: 0 };
      rows.push(row);
    }
    row.keys.push({ label, style, left: row.width });
    row.width += width;
  }
  return rows;
}

/**
 * On the page these are buttons. A knob means nothing on paper, but a mean and the probe do.
 * @param {Pen} pen
 * @param {import("../scene.js").Plot} plot
 * @param {import("../plot/layout.js").Layout} layout
 */
function paintHandles(pen, plot, { box, x, y }) {
  pen.clipped(box, () => {
    for (const mark of plot.marks) {
      if (mark.type !== "Handle" || mark.look === "knob") continue;
      const shape = mark.look === "probe" ? "diamond" : "circle";
      const style = { ink: mark.ink, shape, size: 6, fill: 1, width: 0, opacity: 1, dash: [] };
      pen.markers([x(mark.x), y(mark.y)], { ...style, ink: "paper", size: 8 });
      pen.markers([x(mark.x), y(mark.y)], style);
    }
  });
}
