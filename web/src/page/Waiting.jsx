import { overdue } from "../state/waits.js";

/** Says what the page is waiting for. The oldest wait is the one that holds up the others. */
export function Waiting() {
  const [wait] = overdue.value;
  return (
    <div class="wait" role="status" aria-label="Activity">
      {wait && (
        <p>
          <progress aria-hidden="true" />
          {wait.words}
        </p>
      )}
    </div>
  );
}
