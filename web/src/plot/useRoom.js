import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { frame, scenario } from "../state/store.js";

/** @typedef {{width: number, height: number}} Size in CSS pixels */

/** @type {Size} */
const NONE = { width: 0, height: 0 };

/** @type {(a: Size, b: Size) => boolean} */
const same = (a, b) => a.width === b.width && a.height === b.height;

/**
 * The size at which to draw a picture in an element; zero until that is on the page.
 *
 * A new size makes Python send new scenes, and a scene changes the size: its legend may need
 * another line, or its text a scroll bar. So that this must end, a scene can only take room away.
 * Room is given back when something else resizes the element, when the view changes, and once for
 * each scenario, at its first final scene. This also keeps the plots still during a drag.
 * @param {{current: HTMLElement | null}} ref
 * @param {import("../scene.js").Picture} picture
 */
export function useRoom(ref, picture) {
  const [room, setRoom] = useState(NONE);
  const { current: last } = useRef({ size: NONE, room, view: "", finished: "" });

  function measure() {
    const { clientWidth = 0, clientHeight = 0 } = ref.current ?? {};
    last.size = { width: clientWidth, height: clientHeight };
    return last.size;
  }

  /** @param {Size} size */
  function take(size) {
    last.room = size;
    setRoom((old) => (same(old, size) ? old : size));
  }

  useLayoutEffect(() => {
    const { view, final } = frame.peek().scene;
    const finished = final ? scenario.peek() : last.finished;
    if (view !== last.view || finished !== last.finished) last.room = NONE;
    Object.assign(last, { view, finished });
    const { width, height } = measure();
    if (!width || !height) return;
    take({
      width: Math.min(width, last.room.width || width),
      height: Math.min(height, last.room.height || height),
    });
  }, [picture]);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => {
      const afterScene = last.size;
      if (!same(measure(), afterScene)) take(last.size);
    });
    observer.observe(/** @type {HTMLElement} */ (ref.current));
    return () => observer.disconnect();
  }, [ref]);
  return room;
}
