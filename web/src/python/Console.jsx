import { useLayoutEffect, useRef } from "preact/hooks";
import { download } from "../state/download.js";
import { createEditor } from "./editor.js";
import { Output } from "./Output.jsx";
import { ProgramBar } from "./ProgramBar.jsx";
import { edit, opened, shown, unsaved } from "./programs.js";
import { run, running, status, stop } from "./runner.js";

const start = () => run(shown.value.source);
const save = () => download(`${shown.value.name.replace(/\.py$/, "")}.py`, shown.value.source);

/**
 * The Python tab: a program, and what it shows. Only the student's own hand runs it.
 * @param {{hidden: boolean}} props
 */
export function Console({ hidden }) {
  const frame = useRef(/** @type {HTMLDivElement | null} */ (null));
  // Each program gets a new editor, so that Ctrl+Z cannot put the last one's text into it.
  useLayoutEffect(() => {
    if (!frame.current) return;
    const editor = createEditor(frame.current, shown.value.source, { onEdit: edit, onRun: start });
    return () => editor.destroy();
  }, [opened.value]);

  return (
    <section class="python" aria-label="Python" hidden={hidden}>
      <div class="python-bar">
        <button type="button" class="run" onClick={running.value ? stop : start}>
          {running.value ? "Stop" : "Run"}
        </button>
        <span role="status">{status}</span>
        <a href="reference/patrec.html" target="_blank" rel="noopener">
          API reference
        </a>
        <button type="button" onClick={save}>
          Download
        </button>
      </div>
      <div class="python-program">
        <ProgramBar />
        {unsaved.value && (
          <p class="note refusal" role="alert">
            This browser is not letting the page store your program. Download it to keep it.
          </p>
        )}
        <div class="python-editor" ref={frame} />
        <p class="note quiet" id="python-keys">
          Ctrl+Enter runs. Ctrl+] and Ctrl+[ indent. On a Mac, use ⌘.
        </p>
      </div>
      <Output onRun={start} />
    </section>
  );
}
