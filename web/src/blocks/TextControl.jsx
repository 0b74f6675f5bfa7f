import { Field, typing } from "./Field.jsx";
import { Range } from "./Range.jsx";
import { useDraft } from "./useDraft.js";

/**
 * A line of text, perhaps with a slider, or several lines.
 * @param {{control: import("../scene.js").Control}} props
 */
export function TextControl({ control }) {
  const draft = useDraft(control);
  const box = {
    ...typing(control, draft),
    value: draft.text,
    onInput: (/** @type {{currentTarget: {value: string}}} */ event) =>
      draft.type(event.currentTarget.value),
    onBlur: draft.finish,
  };
  return (
    <Field control={control} refusal={draft.refusal}>
      {control.slider && <Range control={control} slider={control.slider} draft={draft} />}
      {control.kind === "area" ? (
        <textarea {...box} wrap="off" rows={Math.min(draft.text.split("\n").length + 1, 7)} />
      ) : (
        <input type="text" {...box} />
      )}
    </Field>
  );
}
