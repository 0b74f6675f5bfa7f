/** CodeMirror for Python. Tab is left to the browser, so it always moves the focus on. */

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--rule1)" },
  { tag: tags.comment, color: "var(--muted)" },
  { tag: tags.string, color: "var(--rule2)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--rule3)" },
  {
    tag: [tags.definition(tags.className), tags.function(tags.definition(tags.variableName))],
    color: "var(--accent)",
  },
]);

/**
 * @param {HTMLElement} parent
 * @param {string} doc
 * @param {{onEdit: (source: string) => void, onRun: () => void}} listeners
 */
export function createEditor(parent, doc, { onEdit, onRun }) {
  const run = () => {
    onRun();
    return true;
  };
  const view = new EditorView({
    parent,
    doc,
    extensions: [
      keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap]),
      lineNumbers(),
      history(),
      python(),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(COLOURS),
      EditorView.contentAttributes.of({
        "aria-label": "Program",
        "aria-describedby": "python-keys",
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (docChanged && !transactions[0].isUserEvent("open")) onEdit(state.doc.toString());
      }),
    ],
  });
  return {
    source: () => view.state.doc.toString(),
    /** @param {string} insert another program. Undo brings this one back. */
    open(insert) {
      const changes = { from: 0, to: view.state.doc.length, insert };
      view.dispatch({ changes, userEvent: "open", annotations: isolateHistory.of("full") });
    },
  };
}
