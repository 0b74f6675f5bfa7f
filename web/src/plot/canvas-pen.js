import { opening } from "../opening.js";
import { trace } from "./paint.js";

/** @typedef {import("../scene.js").Style} Style */

export const FONT = '-apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, Inter, sans-serif';
const MOST_SPRITES = 200;

/**
 * Copying a small picture is several times faster than filling a polygon for each point.
 * @type {Map<string, HTMLCanvasElement>}
 */
const sprites = new Map();

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import("../theme.js").Colours} colours
 * @param {number} density device pixels to a CSS pixel
 * @returns {import("./paint.js").Pen}
 */
export function canvasPen(context, colours, density) {
  return {
    path(xy, style) {
      context.beginPath();
      trace(xy, context);
      finish(context, style, colours[style.ink] ?? "");
    },
    markers(xy, style) {
      const picture = sprite(style, colours[style.ink] ?? "", density);
      // On whole pixels of the device a sprite is copied, not resampled: sharper, and much faster.
      const corner = (/** @type {number} */ at) => Math.round(at - picture.width / 2);
      const { e: left, f: top } = context.getTransform();
      context.save();
      context.resetTransform();
      for (let k = 0; k < xy.length; k += 2) {
        const [x, y] = [left + (xy[k] ?? NaN) * density, top + (xy[k + 1] ?? NaN) * density];
        context.drawImage(picture, corner(x), corner(y));
      }
      context.restore();
    },
    text(text, x, y, { ink, size, align = "center", upright, bold, halo, room }) {
      context.save();
      context.translate(x, y);
      if (upright) context.rotate(-Math.PI / 2);
      context.font = `${bold ? 600 : 400} ${size}px ${FONT}`;
      context.textAlign = align;
      context.textBaseline = "middle";
      context.fillStyle = colours[ink] ?? "";
      if (halo) {
        context.strokeStyle = colours.paper ?? "";
        context.lineWidth = 3.5;
        context.setLineDash([]);
        context.strokeText(text, 0, 0, room);
      }
      context.fillText(text, 0, 0, room);
      context.restore();
    },
    clipped({ left, top, right, bottom }, draw) {
      context.save();
      context.beginPath();
      context.rect(left, top, right - left, bottom - top);
      context.clip();
      draw();
      context.restore();
    },
  };
}

/**
 * Fill and stroke the context's current path.
 * @param {CanvasRenderingContext2D} context
 * @param {Style} style
 * @param {string} colour
 */
function finish(context, style, colour) {
  context.fillStyle = context.strokeStyle = colour;
  context.globalAlpha = style.fill;
  if (style.fill) context.fill();
  context.globalAlpha = style.opacity;
  context.lineWidth = style.width;
  context.lineJoin = "round";
  context.setLineDash(style.dash.map((length) => length * style.width));
  if (style.width) context.stroke();
  context.globalAlpha = 1;
}

/**
 * @param {Style} style
 * @param {string} colour
 * @param {number} density
 */
function sprite(style, colour, density) {
  const key = JSON.stringify([style, colour, density]);
  let canvas = sprites.get(key);
  if (canvas) return canvas;
  canvas = document.createElement("canvas");
  canvas.width = canvas.height = Math.ceil((3 * style.size + style.width + 1) * density);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(density, 0, 0, density, canvas.width / 2, canvas.height / 2);
  trace(outline(style), context);
  context.closePath();
  finish(context, style, colour);
  if (sprites.size >= MOST_SPRITES) sprites.clear();
  sprites.set(key, canvas);
  return canvas;
}

/**
 * A marker's corners around (0, 0), in pixels.
 * @param {Style} style
 */
export function outline({ shape, size }) {
  return (opening.shapes[shape] ?? []).flatMap(([x, y]) => [x * size, -y * size]);
}
