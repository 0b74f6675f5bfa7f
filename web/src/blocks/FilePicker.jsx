import { announce } from "../state/store.js";
import { upload } from "../state/upload.js";

/**
 * The browser's file dialog, which `picker.current.click()` opens. The files go to the control `id`.
 * @param {{id: string, picker: import("preact").RefObject<HTMLInputElement | null>}} props
 */
export function FilePicker({ id, picker }) {
  return (
    <input
      ref={picker}
      type="file"
      multiple
      hidden
      onChange={({ currentTarget: input }) => {
        upload(id, [...(input.files ?? [])]).then(announce);
        input.value = "";
      }}
    />
  );
}
