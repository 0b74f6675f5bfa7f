import { useState } from "preact/hooks";
import { DropDown } from "../blocks/DropDown.jsx";
import { discard, EXAMPLE, open, openNew, programs, rename, shown } from "./programs.js";

/** The name of the program on screen, and the ways to another. */
export function ProgramBar() {
  const { key, name } = shown.value;
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const [listed, setListed] = useState(() => ({ name, all: programs() }));
  const refresh = () => setListed({ name, all: programs() });
  if (listed.name !== name) refresh();

  function commit() {
    if (typed !== null) rename(typed);
    setTyped(null);
  }

  return (
    <div class="python-names">
      <input
        type="text"
        aria-label="Name"
        maxLength={60}
        value={typed ?? name}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={commit}
      />
      <button type="button" onClick={openNew}>
        New
      </button>
      <DropDown
        aria-label="Open a program"
        onFocus={refresh}
        onPointerDown={refresh}
        onChange={({ currentTarget: menu }) => {
          const chosen = programs().find((program) => program.key === menu.value);
          if (chosen || menu.value === "example") open(chosen ?? EXAMPLE);
          menu.value = "";
        }}
      >
        <option value="" hidden>
          Open…
        </option>
        <option value="example">{EXAMPLE.name}</option>
        {listed.all.map(({ key, name, source, time }) => (
          <option key={key} value={key}>
            {name}, {new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
            : {source.trim().split("\n").at(-1)?.slice(0, 30)}
          </option>
        ))}
      </DropDown>
      <button
        type="button"
        disabled={!key}
        onClick={() => confirm(`Delete “${name}” from this browser for good?`) && discard()}
      >
        Delete
      </button>
    </div>
  );
}
