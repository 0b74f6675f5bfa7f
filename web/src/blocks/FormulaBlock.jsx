import { useEffect, useRef } from "preact/hooks";
import { during } from "../state/waits.js";

/**
 * TeX as MathML. The typesetter is fetched after the first picture, which need not wait for it.
 * @param {{tex: string, inline?: boolean}} props
 */
export function FormulaBlock({ tex, inline = false }) {
  const place = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    during("Fetching the formulas…", import("temml")).then(
      ({ default: temml }) =>
        place.current && temml.render(tex, place.current, { displayMode: !inline }),
      () => place.current?.replaceChildren(tex),
    );
  }, [tex, inline]);
  if (inline) return <span ref={place} />;
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide formula is scrolled with the keys
  return <span class="formula" tabIndex={0} ref={place} />;
}
