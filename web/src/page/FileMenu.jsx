import { useRef } from "preact/hooks";
import { FilePicker } from "../blocks/FilePicker.jsx";
import { download } from "../state/download.js";
import { announce, busy, channel, exported, frame, hasFiles } from "../state/store.js";
import { during } from "../state/waits.js";
import { Menu } from "./Menu.jsx";
import { RecentWork } from "./RecentWork.jsx";

/**
 * @param {Parameters<typeof exported>[0]} form
 * @param {string} name
 */
async function save(form, name) {
  const answer = await exported(form);
  if (answer.exported) download(name, answer.exported);
  announce(answer);
}

async function saveData() {
  const answer = await exported("data");
  /** @type {[string, string][]} */
  const files = Object.entries(JSON.parse(answer.exported ?? "{}"));
  for (const [name, digest] of files) download(name, channel.files.get(digest)?.slice() ?? "");
  announce(answer);
}

/** @param {"png" | "svg"} format */
async function savePicture(format) {
  const { picture } = frame.value.scene;
  try {
    const made = import("../export/figure.js").then(async (figures) => figures[format](picture));
    download(`patrec-figure.${format}`, await during("Making the picture…", made));
  } catch {
    announce({ refusal: "The picture could not be exported. Reload the page, and try again." });
  }
}

/** Scenario files, exports and recent work. */
export function FileMenu() {
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  return (
    <>
      <Menu name="File">
        {(close) => <Commands close={close} choose={() => picker.current?.click()} />}
      </Menu>
      <FilePicker id="data.open" picker={picker} />
    </>
  );
}

/** @param {{close: () => void, choose: () => void}} props */
function Commands({ close, choose }) {
  const unready = busy.value || !frame.value.scene.picture.plots.length;
  /** @type {(name: string, run: () => unknown, disabled?: boolean) => import("preact").VNode} */
  const command = (name, run, disabled = false) => (
    <button
      type="button"
      class="command"
      disabled={disabled}
      onClick={() => {
        close();
        run();
      }}
    >
      {name}
    </button>
  );
  return (
    <>
      {command("Open scenario or data…", choose)}
      {command("Save scenario", () => save("file", "patrec-scenario.json"))}
      <h2>Export</h2>
      {command("Picture as PNG", () => savePicture("png"), unready)}
      {command("Picture as SVG", () => savePicture("svg"), unready)}
      {busy.value && <p>The picture can be exported once it is finished.</p>}
      {command("Python script", () => save("script", "patrec_scenario.py"))}
      {command("Jupyter notebook", () => save("notebook", "patrec-scenario.ipynb"))}
      {hasFiles.value && command("Data files", saveData)}
      <RecentWork close={close} />
    </>
  );
}
