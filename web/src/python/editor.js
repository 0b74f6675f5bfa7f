/** CodeMirror for Python. Tab is left to the browser, so it always moves the focus on. */

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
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

/** The user events that put something else, or nothing, in place of the selection. */
const OVERWRITING = ["input.type", "input.paste", "delete.selection", "delete.cut"];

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
 * An editor for one program. `onEdit` is also told whether all of the text was replaced at once.
 * @param {HTMLElement} parent
 * @param {string} doc
 * @param {{onEdit: (source: string, whole: boolean) => void, onRun: () => void}} listeners
 */
export function createEditor(parent, doc, { onEdit, onRun }) {
  const run = () => {
    onRun();
    return true;
  };
  return new EditorView({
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
      EditorView.updateListener.of(({ docChanged, startState, state, transactions }) => {
        if (!docChanged) return;
        const { from, to } = startState.selection.main;
        const over = OVERWRITING.some((event) => transactions[0].isUserEvent(event));
        const whole = over && to > 0 && to - from === startState.doc.length;
        onEdit(state.doc.toString(), whole);
      }),
    ],
  });
}
