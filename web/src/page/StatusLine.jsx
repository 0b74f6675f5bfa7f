import { useEffect, useState } from "preact/hooks";
import { busy, channel, redraw, scenario, stop, stopped } from "../state/store.js";
import { PATIENCE_MS } from "../state/waits.js";

const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);

/** Whether the lab has been at work on one scenario for long. A drag keeps changing the scenario. */
function useSlowness() {
  const [late, setLate] = useState("");
  const computing = busy.value ? scenario.value : "";
  useEffect(() => {
    if (!computing) return setLate("");
    const timer = setTimeout(() => setLate(computing), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [computing]);
  return computing !== "" && computing === late;
}

/**
 * One line under the plot: how far Python or a long job has come, or else what to try.
 * @param {{picture: import("../scene.js").Picture}} props
 */
export function StatusLine({ picture: { hint, progress } }) {
  const status = channel.status.value;
  const slow = useSlowness();
  if (status.state === "loading") {
    const { loaded, total } = status;
    return (
      <div class="status-line">
        <progress aria-label="Loading Python" max={total || 1} value={loaded} />
        {loaded < total
          ? `Loading Python: ${megabytes(loaded)} of ${megabytes(total)} MB.`
          : "Starting Python."}{" "}
        Your edits are kept.
      </div>
    );
  }
  if (progress !== null) {
    // A share of exactly 0 means that the job cannot tell how far it has come.
    const share = `${Math.floor(100 * progress)}%`;
    const [going, halted] = progress
      ? [`Computing: ${share}`, `Stopped at ${share}`]
      : ["Computing…", "Stopped."];
    return (
      <div class="status-line">
        <progress aria-label="Progress" value={progress || undefined} />
        {stopped.value ? halted : going}
        <button type="button" onClick={stopped.value ? redraw : stop}>
          {stopped.value ? "Continue" : "Stop"}
        </button>
      </div>
    );
  }
  if (slow) {
    return (
      <div class="status-line">
        <progress aria-label="Progress" />
        Computing…
      </div>
    );
  }
  return (
    <p class="status-line hint" title={hint}>
      <span>{hint}</span>
    </p>
  );
}
