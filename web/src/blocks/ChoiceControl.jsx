import { useEffect, useRef } from "preact/hooks";
import { DropDown } from "./DropDown.jsx";
import { Field } from "./Field.jsx";
import { useDraft } from "./useDraft.js";

/**
 * One of a few values: a drop-down menu, or all of them side by side as segments or tabs.
 * @param {{control: import("../scene.js").Control}} props
 */
export function ChoiceControl({ control }) {
  const draft = useDraft(control);
  const row = useRef(/** @type {HTMLDivElement | null} */ (null));
  // On a phone the tabs scroll sideways, and a lesson may choose one that is out of sight.
  useEffect(() => {
    const chosen = row.current?.querySelector("label:has(:checked)");
    if (control.kind !== "tabs" || !row.current || !(chosen instanceof HTMLElement)) return;
    row.current.scrollLeft = chosen.offsetLeft - (row.current.clientWidth - chosen.offsetWidth) / 2;
  }, [control.kind, draft.text]);
  return (
    <Field control={control} refusal={draft.refusal}>
      {control.kind === "menu" ? (
        <DropDown
          aria-label={control.name}
          value={draft.text}
          disabled={control.disabled}
          onChange={(event) => draft.choose(event.currentTarget.value)}
        >
          {control.choices.map(([value, title]) => (
            <option key={value} value={value} hidden={value === ""}>
              {title}
            </option>
          ))}
        </DropDown>
      ) : (
        <div class="choices" ref={row} role="radiogroup" aria-label={control.name}>
          {control.choices.map(([value, title]) => (
            <label key={value}>
              <input
                type="radio"
                name={control.id}
                checked={value === draft.text}
                disabled={control.disabled}
                onChange={() => draft.choose(value)}
              />
              <span>{title}</span>
            </label>
          ))}
        </div>
      )}
    </Field>
  );
}
