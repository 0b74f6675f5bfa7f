import { useLayoutEffect, useRef } from "preact/hooks";
import { Swatch } from "../blocks/Swatch.jsx";
import { resize } from "../state/store.js";
import { arrange, legendOf } from "./grid.js";
import { PlotView } from "./PlotView.jsx";
import { useRoom } from "./useRoom.js";

/** The size for which the lab's own picture was drawn, even while that is out of sight. */
export const drawnFor = { width: 760, height: 560 };

/**
 * A picture's plots, as large as there is room for, and their legend.
 * @param {{picture: import("../scene.js").Picture, still?: boolean}} props
 *   `still` if it is not the lab's own picture, and so has no say in how that is drawn
 */
export function Plots({ picture, still }) {
  const area = useRef(/** @type {HTMLDivElement | null} */ (null));
  const { width, height } = useRoom(area, picture);
  useLayoutEffect(() => {
    if (still || !width || !height) return;
    Object.assign(drawnFor, { width, height });
    resize(width / height);
  }, [width, height]);
  const cell = arrange(picture, width, height);
  const tiny = picture.plots.length > 4 && Math.min(cell.width, cell.height) < 140;
  return (
    <>
      <div class="plots" ref={area}>
        <div style={{ gridTemplateColumns: `repeat(${cell.columns}, auto)` }}>
          {cell.width > 40 &&
            cell.height > 40 &&
            picture.plots.map((plot, k) => (
              <PlotView
                key={k}
                plot={tiny ? unlabelled(plot) : plot}
                width={cell.width}
                height={cell.height}
              />
            ))}
        </div>
      </div>
      <ul class="legend" aria-label="Legend">
        {legendOf(picture).map(([label, style]) => (
          <li key={label}>
            <Swatch style={style} />
            {label}
          </li>
        ))}
      </ul>
      {!still && (
        <div hidden>
          <p id="handle-help">Drag it, or move it with the arrow keys. Shift takes larger steps.</p>
          <p id="window-help">The arrow keys pan.</p>
          <p id="turn-help">The arrow keys turn it.</p>
        </div>
      )}
    </>
  );
}

/**
 * Among many tiny panels with titles, the axes' labels would leave no room for the points.
 * @param {import("../scene.js").Plot} plot
 */
function unlabelled(plot) {
  if (!plot.title) return plot;
  return { ...plot, x: { ...plot.x, label: "" }, y: { ...plot.y, label: "" } };
}
