import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { download } from "../state/download.js";
import { discard, drafts, EXAMPLE, leaveFor, restore, save, unsaved } from "./drafts.js";
import { createEditor } from "./editor.js";
import { Output } from "./Output.jsx";
import { run, running, status, stop } from "./runner.js";

/**
 * The Python tab: a program, and what it shows. Only the student's own hand runs it.
 * @param {{hidden: boolean}} props
 */
export function Console({ hidden }) {
  const frame = useRef(/** @type {HTMLDivElement | null} */ (null));
  const editor = useRef(/** @type {ReturnType<typeof createEditor> | null} */ (null));
  const source = () => editor.current?.source() ?? "";
  const start = () => run(source());
  useLayoutEffect(() => {
    if (!frame.current) return;
    editor.current = createEditor(frame.current, restore(), { onEdit: save, onRun: start });
  }, []);

  /** @param {string} text */
  function open(text) {
    editor.current?.open(text);
    leaveFor(text);
  }

  function remove() {
    if (!confirm("Delete this program from the browser?")) return;
    discard(source());
    open((drafts()[0] ?? EXAMPLE).source);
  }

  return (
    <section class="python" aria-label="Python" hidden={hidden}>
      <div class="python-bar">
        <button type="button" class="run" onClick={running.value ? stop : start}>
          {running.value ? "Stop" : "Run"}
        </button>
        <span role="status">{status}</span>
        <Programs onOpen={open} onDelete={remove} />
        <button type="button" onClick={() => download("program.py", source())}>
          Download
        </button>
      </div>
      <div class="python-program">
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

/** @param {{onOpen: (source: string) => void, onDelete: () => void}} props */
function Programs({ onOpen, onDelete }) {
  const [stored, setStored] = useState(drafts);
  const refresh = () => setStored(drafts());
  return (
    <select
      aria-label="Open a program"
      onFocus={refresh}
      onPointerDown={refresh}
      onChange={({ currentTarget: menu }) => {
        const chosen = [EXAMPLE, ...drafts()].find(({ key }) => key === menu.value);
        if (chosen) onOpen(chosen.source);
        if (menu.value !== "delete") return;
        onDelete();
        menu.value = "";
        refresh();
      }}
      onBlur={({ currentTarget: menu }) => {
        menu.value = "";
      }}
    >
      <option value="">Open…</option>
      <option value={EXAMPLE.key}>The example</option>
      {stored.map(({ key, source, time }) => (
        <option key={key} value={key}>
          {new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}:{" "}
          {source.trim().split("\n").at(-1)?.slice(0, 40)}
        </option>
      ))}
      <option value="delete">Delete the program on screen…</option>
    </select>
  );
}
