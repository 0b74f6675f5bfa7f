import { h } from "preact";
import { FormulaBlock } from "../blocks/FormulaBlock.jsx";
import { follow } from "./course.js";

const TAGS = "p em strong s code pre ul ol li blockquote br hr table thead tbody tr th td data";
const KNOWN = new Set(TAGS.split(" "));

/**
 * A lesson's text. It comes as a tree and is never parsed as HTML.
 * @param {{nodes: import("./course.js").Node[]}} props
 * @returns {import("preact").VNode}
 */
export function Prose({ nodes }) {
  return <>{nodes.map(element)}</>;
}

/**
 * @param {import("./course.js").Node} node
 * @param {number} key
 */
function element(node, key) {
  if (typeof node === "string") return node;
  if ("tex" in node) {
    const formula = <FormulaBlock tex={node.tex} inline={!node.display} />;
    return h("span", { key, class: "unbroken" }, formula, node.after);
  }
  const { tag, href, start } = node;
  const inside = node.children.length ? <Prose nodes={node.children} /> : null;
  if (href?.startsWith("?")) return h("a", { key, href, onClick: follow }, inside);
  if (href) return h("a", { key, href, target: "_blank", rel: "noreferrer" }, inside);
  return h(KNOWN.has(tag) ? tag : "h4", { key, start }, inside);
}
